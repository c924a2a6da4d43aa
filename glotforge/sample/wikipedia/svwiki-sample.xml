<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="sv">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>svwiki</dbname>
    <base>https://sv.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Diskussion</namespace>
      <namespace key="6" case="first-letter">Fil</namespace>
      <namespace key="10" case="first-letter">Mall</namespace>
      <namespace key="14" case="first-letter">Kategori</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Isvägen</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="448" sha1="8i5ult527vtl6ro1r5h1syq171xc1df" xml:space="preserve">{{Filmfakta
| titel = Isvägen
| regi = [[Torkel Brantmo]]
| år = 1989
}}
'''''Isvägen''''' är en film från 1989 i regi av [[Torkel Brantmo]].

== Handling ==
Maja Lind kör medicin över isen till Gråskär. Halvvägs börjar isen spricka. Hon lämnar bilen och fortsätter på skidor. I gryningen når hon ön.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Isvägen'', 1989.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1989]]</text>
      <sha1>8i5ult527vtl6ro1r5h1syq171xc1df</sha1>
    </revision>
  </page>
  <page>
    <title>Älgen i trädgården</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="609" sha1="a488nepz7rcrfjihgqrj9cf1o8bkejz" xml:space="preserve">{{Filmfakta
| titel = Älgen i trädgården
| regi = [[Sigrid Ulvenäs]]
| år = 1999
}}
'''''Älgen i trädgården''''' är en film från 1999 i regi av [[Sigrid Ulvenäs]].

== Handling ==
En [[älg]] flyttar in i familjen Bergs trädgård. Pappan försöker skrämma bort den. En natt väcker älgen familjen när huset brinner. Därefter får den äta alla äpplen.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/sv/2 |title=Älgen i trädgården}}&lt;/ref&gt;

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Älgen i trädgården'', 1999.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1999]]</text>
      <sha1>a488nepz7rcrfjihgqrj9cf1o8bkejz</sha1>
    </revision>
  </page>
  <page>
    <title>Isvägen (Sigrid Ulvenäs)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Isvägen" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="26" sha1="8ntn2m266umn81qzfkjawq8bnyjaz4b" xml:space="preserve">#OMDIRIGERING [[Isvägen]]</text>
      <sha1>8ntn2m266umn81qzfkjawq8bnyjaz4b</sha1>
    </revision>
  </page>
  <page>
    <title>Midsommargästen</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="506" sha1="3cg10jq5hkmimcjw20rvvpvyhgqc4z5" xml:space="preserve">{{Filmfakta
| titel = Midsommargästen
| regi = [[Torkel Brantmo]]
| år = 1958
}}
'''''Midsommargästen''''' är en film från 1958 i regi av [[Torkel Brantmo]].

== Handling ==
[[Fil:Sample still 3.jpg|miniatyr|En scen ([[1958]])]]
En främling dyker upp på midsommarfesten. Alla tror att han är någon annans kusin. På morgonen är både han och silvret borta.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Midsommargästen'', 1958.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1958]]</text>
      <sha1>3cg10jq5hkmimcjw20rvvpvyhgqc4z5</sha1>
    </revision>
  </page>
  <page>
    <title>Sågverkets dotter</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="515" sha1="ll2hll9s08zi6owg8fv3tfgx07l8w6w" xml:space="preserve">{{Bokfakta
| titel = Sågverkets dotter
| författare = [[Torkel Brantmo]]
| år = 2015
}}
'''''Sågverkets dotter''''' är en roman från 2015 av [[Torkel Brantmo]].

== Handling ==
Elsa ärver ett skuldsatt [[sågverk]]. Banken ger henne tre månader. Hon börjar tillverka leksaker av spillvirket. Julhandeln räddar företaget. Året därpå anställer hon bankmannen.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Sågverkets dotter'', 2015.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Romaner 2015]]</text>
      <sha1>ll2hll9s08zi6owg8fv3tfgx07l8w6w</sha1>
    </revision>
  </page>
  <page>
    <title>Sigrid Ulvenäs</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="254" sha1="ekpb0cmlkrkl3alrif2l8aq88p36o5e" xml:space="preserve">{{Faktamall biografi WD
| titel = Sigrid Ulvenäs
}}
== Biografi ==
'''Sigrid Ulvenäs''' är en regissör. Hon växte upp vid havet. Senare flyttade hon till huvudstaden.

== Handling ==
Kritikerna berömde slutet. [[Isvägen]]

[[Kategori:Födda 1931]]</text>
      <sha1>ekpb0cmlkrkl3alrif2l8aq88p36o5e</sha1>
    </revision>
  </page>
  <page>
    <title>Brev från fjället (film, 1958)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="592" sha1="haxaacghm1df3sz8ptfptg4gl26thb8" xml:space="preserve">{{Filmfakta
| titel = Brev från fjället
| regi = [[Sigrid Ulvenäs]]
| år = 1958
}}
'''''Brev från fjället''''' är en film från 1958 i regi av [[Sigrid Ulvenäs]].

== Handling ==
&lt;!-- Keep this summary short. --&gt;
En pojke hittar en dagbok i en fjällstuga. Han följer dess karta till en övergiven gruva. Där finner han sin farfars namn inristat.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/sv/5 |title=Brev från fjället}}&lt;/ref&gt;

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Brev från fjället'', 1958.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1958]]</text>
      <sha1>haxaacghm1df3sz8ptfptg4gl26thb8</sha1>
    </revision>
  </page>
  <page>
    <title>Den försvunna rullen</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="317" sha1="npuxfsxaz64g7o33q1bfxhebyfsgr28" xml:space="preserve">{{Filmfakta
| titel = Den försvunna rullen
| regi = [[Torkel Brantmo]]
| år = 2009
}}
'''''Den försvunna rullen''''' är en film från 2009 i regi av [[Torkel Brantmo]].

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Den försvunna rullen'', 2009.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 2009]]</text>
      <sha1>npuxfsxaz64g7o33q1bfxhebyfsgr28</sha1>
    </revision>
  </page>
  <page>
    <title>Den tysta grannen</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="433" sha1="cqme94vy1hbkkvwukugf3o657mak52t" xml:space="preserve">{{Filmfakta
| titel = Den tysta grannen
| regi = [[Sigrid Ulvenäs]]
| år = 2009
}}
'''''Den tysta grannen''''' är en film från 2009 i regi av [[Sigrid Ulvenäs]].

== Handling ==
Karin märker att grannens lampa inte har tänts. Hon bryter upp dörren och hittar honom skadad men vid liv.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Den tysta grannen'', 2009.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 2009]]</text>
      <sha1>cqme94vy1hbkkvwukugf3o657mak52t</sha1>
    </revision>
  </page>
  <page>
    <title>Diskussion:Isvägen</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="55" sha1="50audkizsq4ixhcce3fnjsypnnr88r4" xml:space="preserve">== Handling ==
Borde handlingen kortas? Jag tycker det.</text>
      <sha1>50audkizsq4ixhcce3fnjsypnnr88r4</sha1>
    </revision>
  </page>
  <page>
    <title>Sista färjan till Ulvö brygga (film, 1955)</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="527" sha1="8dkq70of66boueyh0hcdubwgmmgtj9a" xml:space="preserve">{{Filmfakta
| titel = Sista färjan till Ulvö brygga
| regi = [[Torkel Brantmo]]
| år = 1955
}}
'''''Sista färjan till Ulvö brygga''''' är en film från 1955 i regi av [[Torkel Brantmo]].

== Handling ==
Ett par ska skiljas och åker ut för att sälja stugan. De missar den sista färjan hem. Under natten lagar de det läckande taket. Nästa dag tar de ner skylten.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Sista färjan till Ulvö brygga'', 1955.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1955]]</text>
      <sha1>8dkq70of66boueyh0hcdubwgmmgtj9a</sha1>
    </revision>
  </page>
  <page>
    <title>En stilla dag</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="455" sha1="0kszy4sfsyuh72nyu2b69gxmj7mvt7y" xml:space="preserve">{{Filmfakta
| titel = En stilla dag
| regi = [[Torkel Brantmo]]
| år = 2002
}}
'''''En stilla dag''''' är en film från 2002 i regi av [[Torkel Brantmo]].

== Handling ==
[[Fil:Sample still 103.jpg|miniatyr|En scen ([[2002]])]]
&lt;!-- Keep this summary short. --&gt;
En vaktmästare skottar snö från morgon till kväll.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''En stilla dag'', 2002.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 2002]]</text>
      <sha1>0kszy4sfsyuh72nyu2b69gxmj7mvt7y</sha1>
    </revision>
  </page>
  <page>
    <title>Kanelbullekriget</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="608" sha1="cvtpe7a3gwyo1jna9y98o77hp8c7ned" xml:space="preserve">{{Bokfakta
| titel = Kanelbullekriget
| författare = [[Torkel Brantmo]]
| år = 1967
}}
'''''Kanelbullekriget''''' är en roman från 1967 av [[Torkel Brantmo]].

== Handling ==
[[Fil:Sample still 8.jpg|miniatyr|En scen ([[1967]])]]
Två kaféer öppnar på samma torg. Ägarna sänker priserna varje dag. Till slut går båda i konkurs. De startar då ett bageri tillsammans.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/sv/8 |title=Kanelbullekriget}}&lt;/ref&gt;

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Kanelbullekriget'', 1967.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Romaner 1967]]</text>
      <sha1>cvtpe7a3gwyo1jna9y98o77hp8c7ned</sha1>
    </revision>
  </page>
  <page>
    <title>Norrsken</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="472" sha1="1vy4wh2vxdota3bh3zj190uvznuua9c" xml:space="preserve">{{Filmfakta
| titel = Norrsken
| regi = [[Torkel Brantmo]]
| år = 1952
}}
'''''Norrsken''''' är en film från 1952 i regi av [[Torkel Brantmo]].

== Handling ==
En forskare reser norrut för att fotografera [[norrsken]]. Himlen är mulen i fyrtio nätter. Hon ger bort kameran och packar väskan. På väg till tåget ser hon himlen lysa.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Norrsken'', 1952.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1952]]</text>
      <sha1>1vy4wh2vxdota3bh3zj190uvznuua9c</sha1>
    </revision>
  </page>
  <page>
    <title>Kommissarie Ek går i pension</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="533" sha1="21pwkp657sfsyp1rfjkvgon8v8d3ld0" xml:space="preserve">{{Filmfakta
| titel = Kommissarie Ek går i pension
| regi = [[Sigrid Ulvenäs]]
| år = 1986
}}
'''''Kommissarie Ek går i pension''''' är en film från 1986 i regi av [[Sigrid Ulvenäs]].

== Handling ==
På sin sista arbetsdag får Ek ett anonymt tips. Det leder till ett trettio år gammalt rån. Han gräver upp bytet under en lekplats. Rånaren väntar på bänken bredvid.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Kommissarie Ek går i pension'', 1986.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1986]]</text>
      <sha1>21pwkp657sfsyp1rfjkvgon8v8d3ld0</sha1>
    </revision>
  </page>
  <page>
    <title>Trollets skor</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="536" sha1="8xs39dm383jtygac8xcljs92e2o0sca" xml:space="preserve">{{Filmfakta
| titel = Trollets skor
| regi = [[Torkel Brantmo]]
| år = 1959
}}
'''''Trollets skor''''' är en film från 1959 i regi av [[Torkel Brantmo]].

== Handling ==
Ett troll stjäl ett par röda skor. Skorna dansar det ända in i byn. Barnen hjälper trollet att få av dem. Som tack bygger det en bro.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/sv/11 |title=Trollets skor}}&lt;/ref&gt;

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Trollets skor'', 1959.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Filmer 1959]]</text>
      <sha1>8xs39dm383jtygac8xcljs92e2o0sca</sha1>
    </revision>
  </page>
  <page>
    <title>Orgelbyggaren</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="481" sha1="n1sa6z5bqhw4cb03fj13jvgf4zql4if" xml:space="preserve">{{Bokfakta
| titel = Orgelbyggaren
| författare = [[Torkel Brantmo]]
| år = 2017
}}
'''''Orgelbyggaren''''' är en roman från 2017 av [[Torkel Brantmo]].

== Handling ==
&lt;!-- Keep this summary short. --&gt;
En orgelbyggare håller på att bli döv. Han skyndar sig att avsluta sitt sista verk. Vid invigningen känner han musiken genom golvet.

== Mottagande ==
Kritikerna berömde slutet.&lt;ref&gt;''Orgelbyggaren'', 2017.&lt;/ref&gt;

== Källor ==
&lt;references /&gt;

[[Kategori:Romaner 2017]]</text>
      <sha1>n1sa6z5bqhw4cb03fj13jvgf4zql4if</sha1>
    </revision>
  </page>
</mediawiki>
