-- A dump of a store that glotforge 0.1.0 made. Never make it again with later code.
PRAGMA application_id = 1735159668;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE judgements (
        submission INTEGER NOT NULL REFERENCES submissions, sentence TEXT NOT NULL REFERENCES sentences,
        rank INTEGER NOT NULL, rating REAL NOT NULL CHECK (rating BETWEEN 1 AND 6),
        PRIMARY KEY (submission, sentence));
INSERT INTO "judgements" VALUES(1,'61b7398226bd213e',1,1.0);
INSERT INTO "judgements" VALUES(1,'669a5e3d19bcf7da',2,2.0);
INSERT INTO "judgements" VALUES(1,'28385425b1904ec8',3,3.0);
INSERT INTO "judgements" VALUES(2,'61b7398226bd213e',1,2.0);
INSERT INTO "judgements" VALUES(2,'669a5e3d19bcf7da',2,4.0);
INSERT INTO "judgements" VALUES(2,'28385425b1904ec8',3,6.0);
INSERT INTO "judgements" VALUES(3,'d9209b2ba8a7642f',1,5.0);
CREATE TABLE sentences (
        id TEXT PRIMARY KEY, language TEXT NOT NULL, text TEXT NOT NULL, context TEXT NOT NULL);
INSERT INTO "sentences" VALUES('61b7398226bd213e','ms','Saya tinggal di rumah ini.','');
INSERT INTO "sentences" VALUES('669a5e3d19bcf7da','ms','Mereka makan nasi dengan ikan.','');
INSERT INTO "sentences" VALUES('28385425b1904ec8','ms','Dia membaca buku itu setiap hari.','');
INSERT INTO "sentences" VALUES('d9209b2ba8a7642f','en','Another study.','');
CREATE TABLE submissions (
        id INTEGER PRIMARY KEY, rater TEXT NOT NULL,
        time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')));
INSERT INTO "submissions" VALUES(1,'ann','2026-12-29T11:54:25Z');
INSERT INTO "submissions" VALUES(2,'bo','2026-12-29T11:54:25Z');
INSERT INTO "submissions" VALUES(3,'ann','2026-12-29T11:54:25Z');
COMMIT;
