<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="it">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>itwiki</dbname>
    <base>https://it.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Discussione</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Categoria</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Il limone di Roccalta</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="503" sha1="n1wbwpdd8go3zbfu7wq390zrjfuuyzq" xml:space="preserve">{{Film
| titolo = Il limone di Roccalta
| regista = [[Ettore Salmi]]
| anno = 1989
}}
'''''Il limone di Roccalta''''' è un film del 1989 diretto da [[Ettore Salmi]].

== Trama ==
Nino pianta un [[limone]] sul confine del suo orto. Il vicino pretende metà dei frutti. I due litigano per vent'anni. Quando il gelo minaccia l'albero, lo vegliano insieme.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Il limone di Roccalta'', 1989.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1989]]</text>
      <sha1>n1wbwpdd8go3zbfu7wq390zrjfuuyzq</sha1>
    </revision>
  </page>
  <page>
    <title>La gondola rossa</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="556" sha1="epzllhdqz6xcr7xuhngtcarsvp6clko" xml:space="preserve">{{Film
| titolo = La gondola rossa
| regista = [[Lidia Castelvero]]
| anno = 1957
}}
'''''La gondola rossa''''' è un film del 1957 diretto da [[Lidia Castelvero]].

== Trama ==
Una ragazza eredita la [[gondola]] del nonno. Gli altri gondolieri la deridono. Lei si allena ogni notte in segreto. Alla fine vince la regata.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/it/2 |title=La gondola rossa}}&lt;/ref&gt;

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''La gondola rossa'', 1957.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1957]]</text>
      <sha1>epzllhdqz6xcr7xuhngtcarsvp6clko</sha1>
    </revision>
  </page>
  <page>
    <title>Il limone di Roccalta (Lidia Castelvero)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Il limone di Roccalta" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="33" sha1="tu0gkyuycv43r2r7edr1ckzstsgwzro" xml:space="preserve">#RINVIA [[Il limone di Roccalta]]</text>
      <sha1>tu0gkyuycv43r2r7edr1ckzstsgwzro</sha1>
    </revision>
  </page>
  <page>
    <title>Il treno delle sei (film 1967)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="535" sha1="70dtw58sxigxvgc8nouhtejfdheqbg6" xml:space="preserve">{{Film
| titolo = Il treno delle sei
| regista = [[Lidia Castelvero]]
| anno = 1967
}}
'''''Il treno delle sei''''' è un film del 1967 diretto da [[Lidia Castelvero]].

== Trama ==
[[File:Sample still 3.jpg|miniatura|Una scena ([[1967]])]]
Un impiegato vede ogni giorno la stessa donna sul binario opposto. Una mattina attraversa i binari per parlarle. Scopre che lei ha fatto lo stesso.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Il treno delle sei'', 1967.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1967]]</text>
      <sha1>70dtw58sxigxvgc8nouhtejfdheqbg6</sha1>
    </revision>
  </page>
  <page>
    <title>Pane e marmo</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="509" sha1="5ik0wvjg8w5p3xou6ve9me7yzv5oicx" xml:space="preserve">{{Libro
| titolo = Pane e marmo
| autore = [[Ettore Salmi]]
| anno = 2019
}}
'''''Pane e marmo''''' è un romanzo di [[Ettore Salmi]] del 2019.

== Trama ==
Un cavatore sogna di diventare scultore. Ruba un blocco di [[marmo]] e lo nasconde in cantina. Per anni scolpisce il volto della madre. Il padrone della cava trova la statua. Invece di denunciarlo, la compra.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Pane e marmo'', 2019.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Romanzi del 2019]]</text>
      <sha1>5ik0wvjg8w5p3xou6ve9me7yzv5oicx</sha1>
    </revision>
  </page>
  <page>
    <title>Lidia Castelvero</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="247" sha1="ift93n9b1xme84orj1wt6wb5tx8cfk8" xml:space="preserve">{{Bio
| titolo = Lidia Castelvero
}}
== Biografia ==
'''Lidia Castelvero''' è una regista. Crebbe vicino al mare. Poi si trasferì nella capitale.

== Trama ==
La critica ha lodato il finale. [[Il limone di Roccalta]]

[[Categoria:Nati nel 1931]]</text>
      <sha1>ift93n9b1xme84orj1wt6wb5tx8cfk8</sha1>
    </revision>
  </page>
  <page>
    <title>La ricetta perduta (film 1962)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="608" sha1="5walfxzxbpzu0s28w2s2jvq66psuecy" xml:space="preserve">{{Film
| titolo = La ricetta perduta
| regista = [[Lidia Castelvero]]
| anno = 1962
}}
'''''La ricetta perduta''''' è un film del 1962 diretto da [[Lidia Castelvero]].

== Trama ==
&lt;!-- Keep this summary short. --&gt;
La cuoca Ada muore senza rivelare la sua ricetta. I figli provano invano a ricrearla. La nipotina ricorda infine che la nonna bruciava sempre le cipolle.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/it/5 |title=La ricetta perduta}}&lt;/ref&gt;

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''La ricetta perduta'', 1962.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1962]]</text>
      <sha1>5walfxzxbpzu0s28w2s2jvq66psuecy</sha1>
    </revision>
  </page>
  <page>
    <title>La bobina smarrita</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="315" sha1="5l95pfb4r1wmkvj6qons8v1qi26p8ir" xml:space="preserve">{{Film
| titolo = La bobina smarrita
| regista = [[Lidia Castelvero]]
| anno = 1967
}}
'''''La bobina smarrita''''' è un film del 1967 diretto da [[Lidia Castelvero]].

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''La bobina smarrita'', 1967.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1967]]</text>
      <sha1>5l95pfb4r1wmkvj6qons8v1qi26p8ir</sha1>
    </revision>
  </page>
  <page>
    <title>Il santo in prestito</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="427" sha1="hyf3jbdmlwuk5aebf9ds9oy8zpyj466" xml:space="preserve">{{Film
| titolo = Il santo in prestito
| regista = [[Ettore Salmi]]
| anno = 2000
}}
'''''Il santo in prestito''''' è un film del 2000 diretto da [[Ettore Salmi]].

== Trama ==
Due paesi si contendono la statua di un santo. Dopo una rissa, decidono di tenerla sei mesi per uno.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Il santo in prestito'', 2000.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 2000]]</text>
      <sha1>hyf3jbdmlwuk5aebf9ds9oy8zpyj466</sha1>
    </revision>
  </page>
  <page>
    <title>Discussione:Il limone di Roccalta</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="51" sha1="a47eskyftbxexv278g49s0hidatwmai" xml:space="preserve">== Trama ==
La trama va accorciata? Secondo me sì.</text>
      <sha1>a47eskyftbxexv278g49s0hidatwmai</sha1>
    </revision>
  </page>
  <page>
    <title>Nebbia sul delta</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="488" sha1="tl97pvj43apucg9spzvr8384rj5mob8" xml:space="preserve">{{Film
| titolo = Nebbia sul delta
| regista = [[Ettore Salmi]]
| anno = 2001
}}
'''''Nebbia sul delta''''' è un film del 2001 diretto da [[Ettore Salmi]].

== Trama ==
Un pescatore scompare nella nebbia. Il maresciallo Ferri trova la sua barca vuota. Seguendo i debiti dell'uomo, arriva a un convento. Lo trova lì, vivo, a coltivare l'orto.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Nebbia sul delta'', 2001.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 2001]]</text>
      <sha1>tl97pvj43apucg9spzvr8384rj5mob8</sha1>
    </revision>
  </page>
  <page>
    <title>Un giorno tranquillo</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="469" sha1="e5kmuzzt84gbvlj40rqms88yvxs8u6l" xml:space="preserve">{{Film
| titolo = Un giorno tranquillo
| regista = [[Ettore Salmi]]
| anno = 1978
}}
'''''Un giorno tranquillo''''' è un film del 1978 diretto da [[Ettore Salmi]].

== Trama ==
[[File:Sample still 103.jpg|miniatura|Una scena ([[1978]])]]
&lt;!-- Keep this summary short. --&gt;
Un barbiere conta le rondini dalla sua bottega.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Un giorno tranquillo'', 1978.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1978]]</text>
      <sha1>e5kmuzzt84gbvlj40rqms88yvxs8u6l</sha1>
    </revision>
  </page>
  <page>
    <title>L'ultima orchestra</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="652" sha1="9e26o5p4dbs78o8qgx9h8a1hc97tmn6" xml:space="preserve">{{Libro
| titolo = L'ultima orchestra
| autore = [[Lidia Castelvero]]
| anno = 1994
}}
'''''L'ultima orchestra''''' è un romanzo di [[Lidia Castelvero]] del 1994.

== Trama ==
[[File:Sample still 8.jpg|miniatura|Una scena ([[1994]])]]
Il teatro di Belforte sta per essere demolito. I musicisti si chiudono dentro e cominciano a suonare. Gli operai si fermano ad ascoltare. All'alba il sindaco ritira l'ordine.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/it/8 |title=L'ultima orchestra}}&lt;/ref&gt;

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''L'ultima orchestra'', 1994.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Romanzi del 1994]]</text>
      <sha1>9e26o5p4dbs78o8qgx9h8a1hc97tmn6</sha1>
    </revision>
  </page>
  <page>
    <title>Vacanze a Torre Bruna</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="537" sha1="kbeqsqjzoily6286hi4pgfoz9aykjju" xml:space="preserve">{{Film
| titolo = Vacanze a Torre Bruna
| regista = [[Ettore Salmi]]
| anno = 1985
}}
'''''Vacanze a Torre Bruna''''' è un film del 1985 diretto da [[Ettore Salmi]].

== Trama ==
Una famiglia arriva in una villa affittata per l'estate. La trova già occupata da altri turisti. Dopo giorni di dispetti, capiscono di essere stati truffati tutti. Insieme smascherano il falso proprietario.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Vacanze a Torre Bruna'', 1985.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1985]]</text>
      <sha1>kbeqsqjzoily6286hi4pgfoz9aykjju</sha1>
    </revision>
  </page>
  <page>
    <title>La maestra e il vulcano</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="550" sha1="ry1m7vovnrahkub4po0e7q4ea2jvz7q" xml:space="preserve">{{Film
| titolo = La maestra e il vulcano
| regista = [[Ettore Salmi]]
| anno = 2003
}}
'''''La maestra e il vulcano''''' è un film del 2003 diretto da [[Ettore Salmi]].

== Trama ==
Una maestra nota che l'acqua del pozzo è calda. Avverte il paese, ma nessuno le crede. Porta allora i bambini in gita sul mare. I genitori li inseguono furiosi. Poco dopo, il [[vulcano]] seppellisce le case vuote.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''La maestra e il vulcano'', 2003.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 2003]]</text>
      <sha1>ry1m7vovnrahkub4po0e7q4ea2jvz7q</sha1>
    </revision>
  </page>
  <page>
    <title>Scarpe nuove</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="539" sha1="dycsnigzgwucoecqdjnbhn2q0e924lf" xml:space="preserve">{{Film
| titolo = Scarpe nuove
| regista = [[Lidia Castelvero]]
| anno = 1999
}}
'''''Scarpe nuove''''' è un film del 1999 diretto da [[Lidia Castelvero]].

== Trama ==
Un calzolaio riceve un ordine da uno sconosciuto. Riconosce dalle misure i piedi del fratello emigrato. Va a consegnare le scarpe di persona.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/it/11 |title=Scarpe nuove}}&lt;/ref&gt;

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Scarpe nuove'', 1999.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Film del 1999]]</text>
      <sha1>dycsnigzgwucoecqdjnbhn2q0e924lf</sha1>
    </revision>
  </page>
  <page>
    <title>Il ladro di campane</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="522" sha1="sznlibn7easqs74md1s07f6z5zygpcs" xml:space="preserve">{{Libro
| titolo = Il ladro di campane
| autore = [[Ettore Salmi]]
| anno = 1974
}}
'''''Il ladro di campane''''' è un romanzo di [[Ettore Salmi]] del 1974.

== Trama ==
&lt;!-- Keep this summary short. --&gt;
Di notte sparisce la campana della chiesa. Il parroco sente un rintocco venire dal lago. I sommozzatori la recuperano. Il sagrestano confessa che voleva solo dormire.

== Accoglienza ==
La critica ha lodato il finale.&lt;ref&gt;''Il ladro di campane'', 1974.&lt;/ref&gt;

== Note ==
&lt;references /&gt;

[[Categoria:Romanzi del 1974]]</text>
      <sha1>sznlibn7easqs74md1s07f6z5zygpcs</sha1>
    </revision>
  </page>
</mediawiki>
