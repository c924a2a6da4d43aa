import pytest

from glotforge.config.corpora import CORPORA
from glotforge.download.catalogue import DATASETS
from glotforge.languages import get_language
from glotforge.tasks.simplification.sources import source_of
from glotforge.util.errors import ConfigError, InputError
from tests.support.pairs import open_workspace, read


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def sides(rows):
    return [(row["complex"], row["simple"]) for row in rows]


def test_multisim_layout_gathers_references_and_keeps_test_sentences_out_of_training(tmp_path):
    write(
        tmp_path / "simplification/multisim",
        {
            "French/CLEAR Corpus_train.csv": "original,simple\nUn.,1\nDeux.,2\nUn.,I\nTrois .,3\nQuatre.,\n",
            "French/CLEAR Corpus_test.csv": 'original,simple,simple1,simple2\n"a,\nb",x,,z\n',
            "French/WikiLargeFR Corpus_test.csv": "original,simple\ntrois.,3\n",
        },
    )
    rows, drops, notes = read(open_workspace(tmp_path, 'corpora = ["clear", "wikilarge-fr"]'))

    assert sides(rows) == [("Un.", ["1", "I"]), ("Deux.", ["2"]), ("a, b", ["x", "z"]), ("trois.", ["3"])]
    assert [row["split"] for row in rows] == ["train", "train", "test", "test"]
    assert {(row["language"], row["licence"]) for row in rows} == {("fr", "Not confirmed")}
    assert drops == {"clear: also_in_test": 1, "clear: blank": 1}
    assert "CLEAR Corpus_val.csv" in notes[0]


@pytest.mark.parametrize(
    ("corpus", "files", "expected"),
    [
        ("geolino", {"geolino.test.src": "A\nB", "geolino.test.tgt": "a\r\nb\r\n\r\n"}, {"A": "a", "B": "b"}),
        (
            "simplifyur",
            {"Complex.txt": "\ufeffA\n--\nB\n--", "Simplified.txt": "\ufeffa\nc\n--\nb\n"},
            {"A": "ac", "B": "b"},
        ),
        ("slots", {"testna.json": '{"kompleksni": "Č", "enostavni": "č"}\n'}, {"Č": "č"}),
        ("rsse", {"public_test_sents.csv": ",INPUT:source,OUTPUT:output\n0,Я,я\n1,Я,ю\n"}, {"Я": "яю"}),
        ("textcomplexityde", {"parallel_corpus.csv": "Original_Sentence,Simplification\nÄ,ä\n"}, {"Ä": "ä"}),
        (
            "simpitiki",
            {
                "simpitiki-v2.xml": "<r><simplification><before>pu&lt;del&gt;&#xF2;&lt;/del&gt;</before>"
                "<after><ins>p</ins></after></simplification></r>"
            },
            {"può": "p"},
        ),
    ],
)
def test_original_formats(tmp_path, corpus, files, expected):
    write(tmp_path / "simplification" / corpus, files)
    rows, _, _ = read(open_workspace(tmp_path, f'corpora = ["{corpus}"]'))
    assert sides(rows) == [(source, list(letters)) for source, letters in expected.items()]


@pytest.mark.parametrize(
    ("corpus", "files", "message"),
    [
        ("geolino", {"geolino/geolino.test.src": "A\nB", "geolino/geolino.test.tgt": "a"}, "tgt has 1 lines"),
        ("geolino", {"geolino/geolino.test.src": "A"}, r"no simplification/geolino/geolino\.test\.tgt"),
        ("simpitiki", {"simpitiki/simpitiki-v2.xml": "<r><simplification>"}, "not valid XML"),
        ("simpitiki", {"simpitiki/simpitiki-v2.xml": '<!DOCTYPE r [<!ENTITY a "b">]><r/>'}, "DOCTYPE"),
        ("asset", {"multisim/English/ASSET_test.csv": "version https://git-lfs.github.com/"}, "git lfs pull"),
        ("asset", {"multisim/English/ASSET_test.csv": "source,target\na,b\n"}, "no column named original"),
    ],
)
def test_damaged_corpora_are_refused(tmp_path, corpus, files, message):
    write(tmp_path / "simplification", files)
    with pytest.raises(InputError, match=message):
        read(open_workspace(tmp_path, f'corpora = ["{corpus}"]'))


def test_a_corpus_on_request_is_named_until_the_user_supplies_it(tmp_path):
    rows, _, [note] = read(open_workspace(tmp_path, 'corpora = ["newsela-es"]'))
    assert not rows and "on request" in note and "[simplification.folders.newsela-es]" in note

    files = {
        "Newsela ES_test.csv": "Original;Simple\nA;a\n",
        "dev.jsonl": '{"original":"B","simple":["b","c"]}',
    }
    write(tmp_path / "mine", files | {"._x_test.csv": b"\0", "latest.csv": "other"})
    rows, _, notes = read(open_workspace(tmp_path, 'folders.newsela-es = { path = "mine" }'))
    assert [(row["split"], row["language"], row["simple"]) for row in rows] == [
        ("test", "es", ["a"]),
        ("validation", "es", ["b", "c"]),
    ]
    assert not notes


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('corpora = ["aset"]', "Choose from adminit, asset"),
        ('folders.x = { path = "x" }', "needs a language"),
    ],
)
def test_mistakes_in_the_settings_are_named(tmp_path, setting, message):
    with pytest.raises(ConfigError, match=message):
        open_workspace(tmp_path, setting)


def test_the_layout_that_is_here_comes_before_the_preferred_one_and_before_a_download(tmp_path):
    def layouts(preferred):
        workspace = open_workspace(tmp_path, f'layout = "{preferred}"', 'dir = "."')
        return [source_of(workspace, name).layout for name in ("rsse", "geolino")]

    assert layouts("multisim") == ["multisim", "multisim"]
    assert layouts("original") == ["original", "multisim"]  # Only MultiSim's GEOLino can be downloaded.
    write(tmp_path, {"simplification/rsse/public_test_sents.csv": "x"})
    assert layouts("multisim") == ["original", "multisim"]


def test_downloads_land_where_the_corpora_are_looked_for(tmp_path):
    workspace = open_workspace(tmp_path, data='dir = "."')
    sources = [source_of(workspace, name) for name, corpus in CORPORA.items() if corpus.access == "open"]
    assert "simplifyur" in [source.name for source in sources]
    for source in sources:
        dataset = DATASETS[source.dataset]
        assert dataset.paths(tmp_path) == [tmp_path / file.folder / file.stem for file in source.files]
        licence = source.corpus.licence
        if source.name in ("simpitiki", "textcomplexityde"):
            licence = f"CC BY-SA for the text, which is from Wikipedia; {licence} for the corpus"
        assert dataset.licence == licence
    assert len({get_language(corpus.language).code for corpus in CORPORA.values()}) == 12
