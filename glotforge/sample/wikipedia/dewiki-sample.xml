<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="de">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>dewiki</dbname>
    <base>https://de.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Diskussion</namespace>
      <namespace key="6" case="first-letter">Datei</namespace>
      <namespace key="10" case="first-letter">Vorlage</namespace>
      <namespace key="14" case="first-letter">Kategorie</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Der Uhrmacher von Tannau</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="596" sha1="29r1qeamzgb4scsu63j7d7pb5c6is99" xml:space="preserve">{{Infobox Film
| Originaltitel = Der Uhrmacher von Tannau
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1997
}}
'''''Der Uhrmacher von Tannau''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1997.

== Handlung ==
Der [[Uhrmacher]] Emil Roth soll die Turmuhr von Tannau reparieren. Im Uhrwerk findet er einen alten Liebesbrief. Er sucht wochenlang nach der Empfängerin. Schließlich liest er ihr den Brief im Altersheim vor.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Der Uhrmacher von Tannau'', 1997.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1997]]</text>
      <sha1>29r1qeamzgb4scsu63j7d7pb5c6is99</sha1>
    </revision>
  </page>
  <page>
    <title>Nebel über dem Moor</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="610" sha1="c0h1mu33gi88cyx2h71yhaxt2b7paaf" xml:space="preserve">{{Infobox Film
| Originaltitel = Nebel über dem Moor
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 2000
}}
'''''Nebel über dem Moor''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 2000.

== Handlung ==
Eine Ärztin verirrt sich nachts im [[Moor]]. Ein fremder Hund führt sie zu einer Hütte. Dort rettet sie einem kranken Torfstecher das Leben.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/de/2 |title=Nebel über dem Moor}}&lt;/ref&gt;

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Nebel über dem Moor'', 2000.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 2000]]</text>
      <sha1>c0h1mu33gi88cyx2h71yhaxt2b7paaf</sha1>
    </revision>
  </page>
  <page>
    <title>Der Uhrmacher von Tannau (Helga Tannwald)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Der Uhrmacher von Tannau" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="43" sha1="83rsxurw3c8xdkf6u88n0zbkzc8r9t8" xml:space="preserve">#WEITERLEITUNG [[Der Uhrmacher von Tannau]]</text>
      <sha1>83rsxurw3c8xdkf6u88n0zbkzc8r9t8</sha1>
    </revision>
  </page>
  <page>
    <title>Die letzte Schicht (1958)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="607" sha1="somej0ebdv8y1sliwxr9kjpirz20rbf" xml:space="preserve">{{Infobox Film
| Originaltitel = Die letzte Schicht
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1958
}}
'''''Die letzte Schicht''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1958.

== Handlung ==
[[Datei:Sample still 3.jpg|mini|Eine Szene ([[1958]])]]
Die Glasfabrik in Oberlind wird am 3. Mai geschlossen. Daraufhin besetzen die Arbeiter die Halle. Sie stellen heimlich Christbaumkugeln her. Vom Erlös kaufen sie im Winter die Fabrik.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Die letzte Schicht'', 1958.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1958]]</text>
      <sha1>somej0ebdv8y1sliwxr9kjpirz20rbf</sha1>
    </revision>
  </page>
  <page>
    <title>Ein Koffer voller Äpfel</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="563" sha1="qthskbyblbpqd4ernwospiaak6t8k6l" xml:space="preserve">{{Infobox Buch
| Originaltitel = Ein Koffer voller Äpfel
| Autor = [[Helga Tannwald]]
| Erscheinungsjahr = 1994
}}
'''''Ein Koffer voller Äpfel''''' ist ein Roman von [[Helga Tannwald]] aus dem Jahr 1994.

== Handlung ==
Greta verwechselt am Bahnhof ihren Koffer. Zu Hause findet sie darin nur Äpfel und eine Adresse. Sie fährt hin und lernt einen Obstbauern kennen. Zur nächsten Ernte zieht sie zu ihm.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Ein Koffer voller Äpfel'', 1994.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Roman, Epik]]</text>
      <sha1>qthskbyblbpqd4ernwospiaak6t8k6l</sha1>
    </revision>
  </page>
  <page>
    <title>Helga Tannwald</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="264" sha1="2frnralxj5lfopaboh5elagvnind7wv" xml:space="preserve">{{Personendaten
| Originaltitel = Helga Tannwald
}}
== Leben ==
'''Helga Tannwald''' ist eine Regisseurin. Sie wuchs am Meer auf. Später zog sie in die Hauptstadt.

== Handlung ==
Die Kritik lobte das Ende. [[Der Uhrmacher von Tannau]]

[[Kategorie:Geboren 1931]]</text>
      <sha1>2frnralxj5lfopaboh5elagvnind7wv</sha1>
    </revision>
  </page>
  <page>
    <title>Das Dorf im See</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="655" sha1="q6tlwn62n3enz3t54qxzjeusjde1402" xml:space="preserve">{{Infobox Film
| Originaltitel = Das Dorf im See
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1999
}}
'''''Das Dorf im See''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1999.

== Handlung ==
&lt;!-- Keep this summary short. --&gt;
Ein Dorf muss einem [[Stausee]] weichen. Fünfzig Jahre später legt eine Dürre die Häuser frei. Die alten Bewohner kehren für ein Fest zurück. Dann beginnt es zu regnen.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/de/5 |title=Das Dorf im See}}&lt;/ref&gt;

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Das Dorf im See'', 1999.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1999]]</text>
      <sha1>q6tlwn62n3enz3t54qxzjeusjde1402</sha1>
    </revision>
  </page>
  <page>
    <title>Die verlorene Rolle</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="349" sha1="qqibx6tjqwsqxlw5aq4v37fiioj0mdt" xml:space="preserve">{{Infobox Film
| Originaltitel = Die verlorene Rolle
| Regie = [[Jost Merbach]]
| Erscheinungsjahr = 2009
}}
'''''Die verlorene Rolle''''' ist ein Spielfilm von [[Jost Merbach]] aus dem Jahr 2009.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Die verlorene Rolle'', 2009.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 2009]]</text>
      <sha1>qqibx6tjqwsqxlw5aq4v37fiioj0mdt</sha1>
    </revision>
  </page>
  <page>
    <title>Kommissarin Falk schweigt</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="641" sha1="gtmblin21n82t7emxtcnmgdqk8nxemt" xml:space="preserve">{{Infobox Film
| Originaltitel = Kommissarin Falk schweigt
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 2001
}}
'''''Kommissarin Falk schweigt''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 2001.

== Handlung ==
Aus dem Rathaus verschwindet die Stadtkasse. Kommissarin Falk verdächtigt zunächst den Hausmeister. Eine Quittung führt sie jedoch zu ihrem eigenen Bruder. Nach einer schlaflosen Nacht verhaftet sie ihn. Am Tag darauf gibt sie ihren Dienstausweis ab.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Kommissarin Falk schweigt'', 2001.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 2001]]</text>
      <sha1>gtmblin21n82t7emxtcnmgdqk8nxemt</sha1>
    </revision>
  </page>
  <page>
    <title>Diskussion:Der Uhrmacher von Tannau</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="65" sha1="sa5g8hsj3x1sjdnjyp206z7ixux0i00" xml:space="preserve">== Handlung ==
Sollte die Handlung kürzer sein? Ich finde schon.</text>
      <sha1>sa5g8hsj3x1sjdnjyp206z7ixux0i00</sha1>
    </revision>
  </page>
  <page>
    <title>Der falsche Graf</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="480" sha1="cg5zfjoae6ncoqp452a8we18pq55z38" xml:space="preserve">{{Infobox Film
| Originaltitel = Der falsche Graf
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1973
}}
'''''Der falsche Graf''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1973.

== Handlung ==
Ein Kellner gibt sich in einem Kurort als Graf aus. Er fliegt auf, als er beim Ball aus Gewohnheit die Teller abräumt.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Der falsche Graf'', 1973.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1973]]</text>
      <sha1>cg5zfjoae6ncoqp452a8we18pq55z38</sha1>
    </revision>
  </page>
  <page>
    <title>Ein stiller Tag</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="501" sha1="skn8finc1docqpn37h7jlmge189q3nj" xml:space="preserve">{{Infobox Film
| Originaltitel = Ein stiller Tag
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1984
}}
'''''Ein stiller Tag''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1984.

== Handlung ==
[[Datei:Sample still 103.jpg|mini|Eine Szene ([[1984]])]]
&lt;!-- Keep this summary short. --&gt;
Ein Briefträger sucht einen Tag lang seine Brille.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Ein stiller Tag'', 1984.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1984]]</text>
      <sha1>skn8finc1docqpn37h7jlmge189q3nj</sha1>
    </revision>
  </page>
  <page>
    <title>Sommer auf Norderhall</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="727" sha1="oooy6jue8r9ki2kjakphjrj779reu9o" xml:space="preserve">{{Infobox Buch
| Originaltitel = Sommer auf Norderhall
| Autor = [[Helga Tannwald]]
| Erscheinungsjahr = 1999
}}
'''''Sommer auf Norderhall''''' ist ein Roman von [[Helga Tannwald]] aus dem Jahr 1999.

== Handlung ==
[[Datei:Sample still 8.jpg|mini|Eine Szene ([[1999]])]]
Der zwölfjährige Jan verbringt die Ferien widerwillig auf einer Insel. Am Strand entdeckt er eine verletzte [[Robbe]]. Er pflegt sie mit seiner Tante gesund. Zum Abschied schwimmt sie neben der Fähre her.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/de/8 |title=Sommer auf Norderhall}}&lt;/ref&gt;

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Sommer auf Norderhall'', 1999.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Roman, Epik]]</text>
      <sha1>oooy6jue8r9ki2kjakphjrj779reu9o</sha1>
    </revision>
  </page>
  <page>
    <title>Die Brücke aus Papier</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="547" sha1="i2ut5eo40mxvkznal79j3nvi09qro22" xml:space="preserve">{{Infobox Film
| Originaltitel = Die Brücke aus Papier
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1998
}}
'''''Die Brücke aus Papier''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1998.

== Handlung ==
Eine Studentin wettet, dass Papier ein Auto tragen kann. Ihre ersten Modelle stürzen ein. Ein Buchbinder zeigt ihr eine besondere Faltung. Damit gewinnt sie die Wette.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Die Brücke aus Papier'', 1998.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1998]]</text>
      <sha1>i2ut5eo40mxvkznal79j3nvi09qro22</sha1>
    </revision>
  </page>
  <page>
    <title>Funkstille</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="529" sha1="6ep28l56eoecmbo4k3xml6eomtev1oq" xml:space="preserve">{{Infobox Film
| Originaltitel = Funkstille
| Regie = [[Helga Tannwald]]
| Erscheinungsjahr = 1982
}}
'''''Funkstille''''' ist ein Spielfilm von [[Helga Tannwald]] aus dem Jahr 1982.

== Handlung ==
Ein Sturm legt alle Telefone im Tal lahm. Der alte Funker Alois holt sein Gerät vom Dachboden. Er empfängt den Notruf zweier Bergsteiger. Die Rettung erreicht sie noch vor Mitternacht.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Funkstille'', 1982.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1982]]</text>
      <sha1>6ep28l56eoecmbo4k3xml6eomtev1oq</sha1>
    </revision>
  </page>
  <page>
    <title>Der Chor der Schuldner</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="643" sha1="7v8uklzx8r76ul2vpmy8p248p0cngob" xml:space="preserve">{{Infobox Film
| Originaltitel = Der Chor der Schuldner
| Regie = [[Jost Merbach]]
| Erscheinungsjahr = 1980
}}
'''''Der Chor der Schuldner''''' ist ein Spielfilm von [[Jost Merbach]] aus dem Jahr 1980.

== Handlung ==
Fünf Nachbarn können ihre Miete nicht zahlen. Sie gründen einen Chor und singen jede Nacht vor dem Haus des Vermieters. Nach einer Woche erlässt er ihnen die Schulden.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/de/11 |title=Der Chor der Schuldner}}&lt;/ref&gt;

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Der Chor der Schuldner'', 1980.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Filmtitel 1980]]</text>
      <sha1>7v8uklzx8r76ul2vpmy8p248p0cngob</sha1>
    </revision>
  </page>
  <page>
    <title>Wolfs Erbe</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="596" sha1="grzz9tvu1rew00giqoxewp53srltn59" xml:space="preserve">{{Infobox Buch
| Originaltitel = Wolfs Erbe
| Autor = [[Helga Tannwald]]
| Erscheinungsjahr = 1997
}}
'''''Wolfs Erbe''''' ist ein Roman von [[Helga Tannwald]] aus dem Jahr 1997.

== Handlung ==
&lt;!-- Keep this summary short. --&gt;
Ein Förster vererbt seinen Wald an zwei verfeindete Töchter. Die ältere will ihn sofort verkaufen. Beim Vermessen finden beide ihr altes Baumhaus. Sie zerreißen den Vertrag. Im Frühjahr pflanzen sie gemeinsam neue Eichen.

== Rezeption ==
Die Kritik lobte das Ende.&lt;ref&gt;''Wolfs Erbe'', 1997.&lt;/ref&gt;

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Roman, Epik]]</text>
      <sha1>grzz9tvu1rew00giqoxewp53srltn59</sha1>
    </revision>
  </page>
</mediawiki>
