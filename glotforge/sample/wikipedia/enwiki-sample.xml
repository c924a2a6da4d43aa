<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="en">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>enwiki</dbname>
    <base>https://en.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>The Keeper of Skarrow Light</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="550" sha1="05wa0h21azde8drnhxqguyzaaghpb37" xml:space="preserve">{{Infobox film
| name = The Keeper of Skarrow Light
| director = [[Colin Thorne]]
| released = 1971
}}
'''''The Keeper of Skarrow Light''''' is a 1971 film directed by [[Colin Thorne]].

== Plot ==
Edda Voss tends the [[lighthouse]] on Skarrow Island. One night a storm puts out the lamp. She burns her own furniture on the gallery to warn the ships. At dawn, a ferry full of children docks safely.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Keeper of Skarrow Light'', 1971.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1971 films]]</text>
      <sha1>05wa0h21azde8drnhxqguyzaaghpb37</sha1>
    </revision>
  </page>
  <page>
    <title>A Loaf for the Mayor</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="618" sha1="19qwd5bpof9ppy64788sljm3p0wplo5" xml:space="preserve">{{Infobox film
| name = A Loaf for the Mayor
| director = [[Victor Lang]]
| released = 1965
}}
'''''A Loaf for the Mayor''''' is a 1965 film directed by [[Victor Lang]].

== Plot summary ==
Tomas Brandt opens a [[bakery]] in Millbrook. For a month, nobody buys his bread. Then the mayor tastes a loaf by mistake and praises it in a speech. By winter, the queue reaches the river.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/2 |title=A Loaf for the Mayor}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''A Loaf for the Mayor'', 1965.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1965 films]]</text>
      <sha1>19qwd5bpof9ppy64788sljm3p0wplo5</sha1>
    </revision>
  </page>
  <page>
    <title>The Keeper of Skarrow Light (Mara Ellison)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="The Keeper of Skarrow Light" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="41" sha1="g9vy92061p5ohkxquxcb3o6kdmazr9f" xml:space="preserve">#REDIRECT [[The Keeper of Skarrow Light]]</text>
      <sha1>g9vy92061p5ohkxquxcb3o6kdmazr9f</sha1>
    </revision>
  </page>
  <page>
    <title>The Ninth Passenger (1966 film)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="596" sha1="s86t7ap6hzdtafwvwyo3lzjpfvit529" xml:space="preserve">{{Infobox film
| name = The Ninth Passenger
| director = [[Victor Lang]]
| released = 1966
}}
'''''The Ninth Passenger''''' is a 1966 film directed by [[Victor Lang]].

== Plot ==
[[File:Sample still 3.jpg|thumb|A scene from the story ([[1966]])]]
Eight strangers board the night train to Velmora. After the first tunnel, the conductor counts nine. Inspector Hale questions them one by one. He finally learns that the ninth is the driver's runaway son.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Ninth Passenger'', 1966.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1966 films]]</text>
      <sha1>s86t7ap6hzdtafwvwyo3lzjpfvit529</sha1>
    </revision>
  </page>
  <page>
    <title>Salt and Copper</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="472" sha1="s3cq0uaotw6za29lk28zk5pzu7yqrfu" xml:space="preserve">{{Infobox book
| name = Salt and Copper
| author = [[Ruth Adeyemi]]
| released = 1960
}}
'''''Salt and Copper''''' is a 1960 novel by [[Ruth Adeyemi]].

== Plot ==
Two brothers inherit a [[copper]] mine. They quarrel over the profits and build a wall across the shaft. When a flood traps the younger, the elder tears the wall down.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Salt and Copper'', 1960.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1960 novels]]</text>
      <sha1>s3cq0uaotw6za29lk28zk5pzu7yqrfu</sha1>
    </revision>
  </page>
  <page>
    <title>Mara Ellison</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="245" sha1="k0ysjzl7j6atxonwa3vg5s7fbfsxp3m" xml:space="preserve">{{Infobox person
| name = Mara Ellison
}}
== Life ==
'''Mara Ellison''' is a film director. She grew up by the sea. Later she moved to the capital.

== Plot ==
Critics praised the ending. [[The Keeper of Skarrow Light]]

[[Category:1931 births]]</text>
      <sha1>k0ysjzl7j6atxonwa3vg5s7fbfsxp3m</sha1>
    </revision>
  </page>
  <page>
    <title>Paper Wings (1956 film)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="719" sha1="cl6goa5ivsaqgk4dn2166ed99tuqmhc" xml:space="preserve">{{Infobox film
| name = Paper Wings
| director = [[Mara Ellison]]
| released = 1956
}}
'''''Paper Wings''''' is a 1956 film directed by [[Mara Ellison]].

== Plot ==
&lt;!-- Keep this summary short. --&gt;
Mina Okafor, aged ten, finds plans for a [[glider]] in the attic. She spends the summer building it from old kites. Her first flight ends in a pond. Her grandmother then admits that she drew the plans. Together they correct the wings. On the last day of the holidays, the glider crosses the valley.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/5 |title=Paper Wings}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Paper Wings'', 1956.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1956 films]]</text>
      <sha1>cl6goa5ivsaqgk4dn2166ed99tuqmhc</sha1>
    </revision>
  </page>
  <page>
    <title>The Unfinished Reel</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="313" sha1="kxdlb1loptdqpk702icci0iqz8qlbkk" xml:space="preserve">{{Infobox film
| name = The Unfinished Reel
| director = [[Colin Thorne]]
| released = 1953
}}
'''''The Unfinished Reel''''' is a 1953 film directed by [[Colin Thorne]].

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Unfinished Reel'', 1953.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1953 films]]</text>
      <sha1>kxdlb1loptdqpk702icci0iqz8qlbkk</sha1>
    </revision>
  </page>
  <page>
    <title>The Borrowed Violin</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="453" sha1="encncq1wzcy5c4zqc82k23ywb9093zn" xml:space="preserve">{{Infobox film
| name = The Borrowed Violin
| director = [[Mara Ellison]]
| released = 2009
}}
'''''The Borrowed Violin''''' is a 2009 film directed by [[Mara Ellison]].

== Plot ==
A street musician borrows a [[violin]] from a pawnshop for one evening. He wins a contest with it and uses the prize to buy it.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Borrowed Violin'', 2009.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2009 films]]</text>
      <sha1>encncq1wzcy5c4zqc82k23ywb9093zn</sha1>
    </revision>
  </page>
  <page>
    <title>Talk:The Keeper of Skarrow Light</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="50" sha1="oh8tp3kaf1dawcchy89j6r67003l0el" xml:space="preserve">== Plot ==
Should the plot be shorter? I think so.</text>
      <sha1>oh8tp3kaf1dawcchy89j6r67003l0el</sha1>
    </revision>
  </page>
  <page>
    <title>Winter at Harrow Farm (1957 film)</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="552" sha1="csz8oko6zn18quh65xeqvhgpzsi9tkw" xml:space="preserve">{{Infobox film
| name = Winter at Harrow Farm
| director = [[Victor Lang]]
| released = 1957
}}
'''''Winter at Harrow Farm''''' is a 1957 film directed by [[Victor Lang]].

== Plot ==
Snow cuts Harrow Farm off from the village. As the food runs low, Agnes Pell shares the seed potatoes with her neighbours. In spring she has nothing left to plant. The neighbours arrive, each with a sack from a new market.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Winter at Harrow Farm'', 1957.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1957 films]]</text>
      <sha1>csz8oko6zn18quh65xeqvhgpzsi9tkw</sha1>
    </revision>
  </page>
  <page>
    <title>One Quiet Day</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="466" sha1="pn693243h180dxgt1vc7f0i77xbuys4" xml:space="preserve">{{Infobox film
| name = One Quiet Day
| director = [[Colin Thorne]]
| released = 2018
}}
'''''One Quiet Day''''' is a 2018 film directed by [[Colin Thorne]].

== Plot ==
[[File:Sample still 103.jpg|thumb|A scene from the story ([[2018]])]]
&lt;!-- Keep this summary short. --&gt;
A fisherman waits all day for a fish that never comes.

== Reception ==
Critics praised the ending.&lt;ref&gt;''One Quiet Day'', 2018.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2018 films]]</text>
      <sha1>pn693243h180dxgt1vc7f0i77xbuys4</sha1>
    </revision>
  </page>
  <page>
    <title>The Cartographer's Error</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="726" sha1="c9ci3v3eroj4oowcsidf4bde3vhesj1" xml:space="preserve">{{Infobox book
| name = The Cartographer's Error
| author = [[Ruth Adeyemi]]
| released = 1953
}}
'''''The Cartographer's Error''''' is a 1953 novel by [[Ruth Adeyemi]].

== Plot ==
[[File:Sample still 8.jpg|thumb|A scene from the story ([[1953]])]]
A mapmaker draws an island that does not exist. The king sends him to govern it. After {{convert|900|mi|km}} at sea, he confesses to the crew. That same night, a [[volcano]] rises from the water. He names the new island Mistake.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/8 |title=The Cartographer's Error}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Cartographer's Error'', 1953.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1953 novels]]</text>
      <sha1>c9ci3v3eroj4oowcsidf4bde3vhesj1</sha1>
    </revision>
  </page>
  <page>
    <title>Signal from Tethra (1962 film)</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="502" sha1="5v71vdmwd1t4vq2txe3ex09hi8duphm" xml:space="preserve">{{Infobox film
| name = Signal from Tethra
| director = [[Ruth Adeyemi]]
| released = 1962
}}
'''''Signal from Tethra''''' is a 1962 film directed by [[Ruth Adeyemi]].

== Plot ==
The Orlan Institute receives a signal from a distant moon. Dr. Priya Nair spends years decoding it. The message turns out to be a lullaby. She sings it back, and the signal stops.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Signal from Tethra'', 1962.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1962 films]]</text>
      <sha1>5v71vdmwd1t4vq2txe3ex09hi8duphm</sha1>
    </revision>
  </page>
  <page>
    <title>The Last Tram</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="505" sha1="iwhbpjyonysbt7zhb02dnsokcj9nd46" xml:space="preserve">{{Infobox film
| name = The Last Tram
| director = [[Victor Lang]]
| released = 1965
}}
'''''The Last Tram''''' is a 1965 film directed by [[Victor Lang]].

== Plot ==
The city of Dunmere decides to close its only [[tram]] line. An old driver steals a tram in protest. Hundreds of passengers climb aboard as he circles the town. The council gives in the next morning.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Last Tram'', 1965.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1965 films]]</text>
      <sha1>iwhbpjyonysbt7zhb02dnsokcj9nd46</sha1>
    </revision>
  </page>
  <page>
    <title>Foxglove Lane</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="690" sha1="8zdaal1r4bwo352wpemfep4ytlwyoc0" xml:space="preserve">{{Infobox film
| name = Foxglove Lane
| director = [[Mara Ellison]]
| released = 1994
}}
'''''Foxglove Lane''''' is a 1994 film directed by [[Mara Ellison]].

== Plot ==
A gardener is found dead in his greenhouse. The police arrest his apprentice. Unconvinced, the postwoman Nora Quill studies the victim's letters. She discovers that his partner had forged a will. The partner flees but is caught at the station. The apprentice is freed and takes over the garden.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/11 |title=Foxglove Lane}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Foxglove Lane'', 1994.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1994 films]]</text>
      <sha1>8zdaal1r4bwo352wpemfep4ytlwyoc0</sha1>
    </revision>
  </page>
  <page>
    <title>The Honest Thief</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="502" sha1="42o59j7q9b25b1k9fybgxftj4rd7996" xml:space="preserve">{{Infobox book
| name = The Honest Thief
| author = [[Victor Lang]]
| released = 1988
}}
'''''The Honest Thief''''' is a 1988 novel by [[Victor Lang]].

== Synopsis ==
&lt;!-- Keep this summary short. --&gt;
Felix Marr steals a suitcase at the airport. Inside he finds medicine for a sick child. He crosses the country to deliver it. Afterwards, he gives himself up.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Honest Thief'', 1988.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1988 novels]]</text>
      <sha1>42o59j7q9b25b1k9fybgxftj4rd7996</sha1>
    </revision>
  </page>
  <page>
    <title>Under the Ice (1966 film)</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>1018</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1018</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="584" sha1="s2vn5zt6n40cmwf8p68fylv5p4sl3t5" xml:space="preserve">{{Infobox film
| name = Under the Ice
| director = [[Mara Ellison]]
| released = 1966
}}
'''''Under the Ice''''' is a 1966 film directed by [[Mara Ellison]].

== Plot ==
[[File:Sample still 13.jpg|thumb|A scene from the story ([[1966]])]]
Three scientists drill into a frozen lake. Their camera shows a lit window far below. Lena Sorvik dives down and finds a lost research station. She returns with its logbook just before the hole freezes over.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Under the Ice'', 1966.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1966 films]]</text>
      <sha1>s2vn5zt6n40cmwf8p68fylv5p4sl3t5</sha1>
    </revision>
  </page>
  <page>
    <title>The Queen's Beekeeper</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>1019</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1019</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="636" sha1="h2qko3f2zwar90yif7rn0kee72zsyx4" xml:space="preserve">{{Infobox film
| name = The Queen's Beekeeper
| director = [[Colin Thorne]]
| released = 2003
}}
'''''The Queen's Beekeeper''''' is a 2003 film directed by [[Colin Thorne]].

== Plot ==
A queen falls ill, and no doctor can cure her. Her [[beekeeper]] notices that the palace bees are dying too. He traces the poison to the chancellor's roses. The chancellor is banished, and the queen recovers.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/14 |title=The Queen's Beekeeper}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Queen's Beekeeper'', 2003.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2003 films]]</text>
      <sha1>h2qko3f2zwar90yif7rn0kee72zsyx4</sha1>
    </revision>
  </page>
  <page>
    <title>Second Half (1956 film)</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>1020</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1020</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="527" sha1="963jh6hzcukttojryej2fqrqi2b6kbw" xml:space="preserve">{{Infobox film
| name = Second Half
| director = [[Colin Thorne]]
| released = 1956
}}
'''''Second Half''''' is a 1956 film directed by [[Colin Thorne]].

== Plot ==
Kestrel United has lost twenty matches in a row. The club hires a retired ballet teacher as its coach. At first the players refuse to dance. Slowly, their footwork improves. They lose the final, but the town cheers them home.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Second Half'', 1956.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1956 films]]</text>
      <sha1>963jh6hzcukttojryej2fqrqi2b6kbw</sha1>
    </revision>
  </page>
  <page>
    <title>The Clock That Ran Backwards</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>1021</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1021</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="536" sha1="f29g0b910r47aeoijmiwtrtorvdohrs" xml:space="preserve">{{Infobox book
| name = The Clock That Ran Backwards
| author = [[Victor Lang]]
| released = 1973
}}
'''''The Clock That Ran Backwards''''' is a 1973 novel by [[Victor Lang]].

== Plot ==
A watchmaker builds a clock that runs backwards. Each day he wakes up a little younger. Delighted at first, he soon begins to forget his wife. He smashes the clock while he still knows her name.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Clock That Ran Backwards'', 1973.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1973 novels]]</text>
      <sha1>f29g0b910r47aeoijmiwtrtorvdohrs</sha1>
    </revision>
  </page>
  <page>
    <title>Dry Season</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>1022</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1022</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="572" sha1="0ueqnpb15fecr2noc77fadfkvtc3h6j" xml:space="preserve">{{Infobox film
| name = Dry Season
| director = [[Mara Ellison]]
| released = 1959
}}
'''''Dry Season''''' is a 1959 film directed by [[Mara Ellison]].

== Plot summary ==
The wells of San Telvo run dry. A stranger promises rain in return for the church bell. He takes the bell and vanishes. While chasing him, the villagers stumble on a hidden spring.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/17 |title=Dry Season}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Dry Season'', 1959.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1959 films]]</text>
      <sha1>0ueqnpb15fecr2noc77fadfkvtc3h6j</sha1>
    </revision>
  </page>
  <page>
    <title>Letters to Ingrid</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>1023</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1023</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="567" sha1="30719wmisb80bc5jaybb3k2u7le7eys" xml:space="preserve">{{Infobox film
| name = Letters to Ingrid
| director = [[Victor Lang]]
| released = 1960
}}
'''''Letters to Ingrid''''' is a 1960 film directed by [[Victor Lang]].

== Plot ==
[[File:Sample still 18.jpg|thumb|A scene from the story ([[1960]])]]
A soldier writes to Ingrid every week, but she never answers. After the war, he learns that his letters went to another Ingrid. He visits her to apologise. They marry a year later.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Letters to Ingrid'', 1960.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1960 films]]</text>
      <sha1>30719wmisb80bc5jaybb3k2u7le7eys</sha1>
    </revision>
  </page>
  <page>
    <title>The Glass Orchard</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>1024</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1024</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="551" sha1="slf4gsbugc7mpw62yrxorhchyo11575" xml:space="preserve">{{Infobox film
| name = The Glass Orchard
| director = [[Mara Ellison]]
| released = 1979
}}
'''''The Glass Orchard''''' is a 1979 film directed by [[Mara Ellison]].

== Plot ==
&lt;!-- Keep this summary short. --&gt;
A girl plants a marble, and it grows into a tree of [[glass]]. Merchants come from far away to buy its fruit. Her greedy uncle shakes the trunk for more. The tree shatters, leaving a single marble.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Glass Orchard'', 1979.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1979 films]]</text>
      <sha1>slf4gsbugc7mpw62yrxorhchyo11575</sha1>
    </revision>
  </page>
  <page>
    <title>Night Shift</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>1025</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1025</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="671" sha1="efp4vz2ganerbn9y8ckey424l534f5c" xml:space="preserve">{{Infobox book
| name = Night Shift
| author = [[Colin Thorne]]
| released = 1973
}}
'''''Night Shift''''' is a 1973 novel by [[Colin Thorne]].

== Plot ==
Omar Haddad starts work as a guard at the Belling Museum. He notices that one painting changes every night. Hiding behind a statue, he catches the cleaner at work with a brush. She explains that the picture was her father's and was never finished. Omar holds the torch while she completes it.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/20 |title=Night Shift}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Night Shift'', 1973.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1973 novels]]</text>
      <sha1>efp4vz2ganerbn9y8ckey424l534f5c</sha1>
    </revision>
  </page>
  <page>
    <title>The Long Way to Calder</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>1026</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1026</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="488" sha1="0d9eecq904mmyelpjoo2kza18mpypgb" xml:space="preserve">{{Infobox film
| name = The Long Way to Calder
| director = [[Ruth Adeyemi]]
| released = 1989
}}
'''''The Long Way to Calder''''' is a 1989 film directed by [[Ruth Adeyemi]].

== Plot ==
An old man sets out for Calder on a lawnmower engine tied to a raft. The raft sinks at the first [[weir]]. He walks the rest of the way with a stray dog.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Long Way to Calder'', 1989.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1989 films]]</text>
      <sha1>0d9eecq904mmyelpjoo2kza18mpypgb</sha1>
    </revision>
  </page>
  <page>
    <title>Ashes of the Library</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>1027</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1027</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="524" sha1="61q8uu1hxhqzcvptq3uv1ajv3bg0lqd" xml:space="preserve">{{Infobox film
| name = Ashes of the Library
| director = [[Ruth Adeyemi]]
| released = 1996
}}
'''''Ashes of the Library''''' is a 1996 film directed by [[Ruth Adeyemi]].

== Plot ==
Fire destroys the only library in Port Averil. The librarian asks each citizen to write down one book from memory. The results are full of errors. Years later, scholars travel there to read them.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Ashes of the Library'', 1996.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1996 films]]</text>
      <sha1>61q8uu1hxhqzcvptq3uv1ajv3bg0lqd</sha1>
    </revision>
  </page>
  <page>
    <title>The Substitute</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>1028</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1028</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="734" sha1="gd87c4pveh4wprse69m4nzzf2fh9861" xml:space="preserve">{{Infobox film
| name = The Substitute
| director = [[Victor Lang]]
| released = 1961
}}
'''''The Substitute''''' is a 1961 film directed by [[Victor Lang]].

== Plot ==
[[File:Sample still 23.jpg|thumb|A scene from the story ([[1961]])]]
A bank robber hides in a school and is mistaken for the new teacher. To keep his cover, he teaches arithmetic with stolen coins. His class wins a regional prize. A photograph of the ceremony leads the police to him. The pupils visit him in prison with their homework.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/23 |title=The Substitute}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Substitute'', 1961.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1961 films]]</text>
      <sha1>gd87c4pveh4wprse69m4nzzf2fh9861</sha1>
    </revision>
  </page>
  <page>
    <title>Red Harvest Moon</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>1029</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1029</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="506" sha1="r792wziky055n0seu2aexbrboyt8d0m" xml:space="preserve">{{Infobox book
| name = Red Harvest Moon
| author = [[Colin Thorne]]
| released = 1980
}}
'''''Red Harvest Moon''''' is a 1980 novel by [[Colin Thorne]].

== Plot ==
Wolves threaten a mountain village. The hunter Brann Ketter follows them to their den. There he finds that loggers have driven off the deer. He returns and persuades the village to stop the felling.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Red Harvest Moon'', 1980.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1980 novels]]</text>
      <sha1>r792wziky055n0seu2aexbrboyt8d0m</sha1>
    </revision>
  </page>
  <page>
    <title>The Robot Who Kept Goats</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>1030</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1030</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="545" sha1="surd1y6hasj3tn3q0pzbmi59mqj7dtq" xml:space="preserve">{{Infobox film
| name = The Robot Who Kept Goats
| director = [[Victor Lang]]
| released = 2001
}}
'''''The Robot Who Kept Goats''''' is a 2001 film directed by [[Victor Lang]].

== Plot ==
A farm [[robot]] is left behind when its owners move away. It goes on feeding the goats for thirty years. When its battery begins to fail, it leads the herd to a wild meadow. It shuts down there among them.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Robot Who Kept Goats'', 2001.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2001 films]]</text>
      <sha1>surd1y6hasj3tn3q0pzbmi59mqj7dtq</sha1>
    </revision>
  </page>
  <page>
    <title>Room Twelve</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>1031</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1031</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="616" sha1="5qangxux9f9jghqbkw51uiotis5f8f9" xml:space="preserve">{{Infobox film
| name = Room Twelve
| director = [[Ruth Adeyemi]]
| released = 1986
}}
'''''Room Twelve''''' is a 1986 film directed by [[Ruth Adeyemi]].

== Plot ==
&lt;!-- Keep this summary short. --&gt;
A writer rents a hotel room to finish her novel. Every morning she finds a new page on the desk. She stays awake to catch the author. At last she sees herself in the mirror, typing in her sleep.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/26 |title=Room Twelve}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Room Twelve'', 1986.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1986 films]]</text>
      <sha1>5qangxux9f9jghqbkw51uiotis5f8f9</sha1>
    </revision>
  </page>
  <page>
    <title>The Bridge at Orsk Ford</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>1032</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1032</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="499" sha1="q7u3ktd1sbuihyin7gb3fw9sf3kw8pt" xml:space="preserve">{{Infobox film
| name = The Bridge at Orsk Ford
| director = [[Ruth Adeyemi]]
| released = 2016
}}
'''''The Bridge at Orsk Ford''''' is a 2016 film directed by [[Ruth Adeyemi]].

== Synopsis ==
Two towns agree to build a bridge, each from its own bank. The halves miss each other by a metre. After months of blame, a child lays a plank across the gap.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Bridge at Orsk Ford'', 2016.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2016 films]]</text>
      <sha1>q7u3ktd1sbuihyin7gb3fw9sf3kw8pt</sha1>
    </revision>
  </page>
  <page>
    <title>High Water</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>1033</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1033</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="570" sha1="lokb82wp3aabh3oqvq8qnqnvp0zebho" xml:space="preserve">{{Infobox book
| name = High Water
| author = [[Colin Thorne]]
| released = 1986
}}
'''''High Water''''' is a 1986 novel by [[Colin Thorne]].

== Plot ==
[[File:Sample still 28.jpg|thumb|A scene from the story ([[1986]])]]
The river Ansel bursts its banks. Nurse Clara Dunn moves her patients to the hospital roof. She signals for help with a steel tray. A coal barge sees the flashes and turns round. Everyone is aboard by nightfall.

== Reception ==
Critics praised the ending.&lt;ref&gt;''High Water'', 1986.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1986 novels]]</text>
      <sha1>lokb82wp3aabh3oqvq8qnqnvp0zebho</sha1>
    </revision>
  </page>
  <page>
    <title>The Duke of Nothing</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>1034</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1034</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="594" sha1="6fuleumzkamtrlc8r8osiuh6ij09ueu" xml:space="preserve">{{Infobox film
| name = The Duke of Nothing
| director = [[Colin Thorne]]
| released = 1978
}}
'''''The Duke of Nothing''''' is a 1978 film directed by [[Colin Thorne]].

== Plot ==
A duke loses his castle at cards. He takes a job in its kitchen under a false name. The new owner grows fond of his soup and offers him any reward. He asks for one more game.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/29 |title=The Duke of Nothing}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Duke of Nothing'', 1978.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1978 films]]</text>
      <sha1>6fuleumzkamtrlc8r8osiuh6ij09ueu</sha1>
    </revision>
  </page>
  <page>
    <title>Stolen Summer Rain</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>1035</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1035</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="511" sha1="m76eo8u6amrr0hk5fob1pznh6neca7b" xml:space="preserve">{{Infobox film
| name = Stolen Summer Rain
| director = [[Victor Lang]]
| released = 1997
}}
'''''Stolen Summer Rain''''' is a 1997 film directed by [[Victor Lang]].

== Plot ==
Rosa Medina returns to her home town to sell her late mother's house. In a drawer she finds tickets for a voyage that was never made. She cancels the sale. Then she takes the voyage herself.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Stolen Summer Rain'', 1997.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1997 films]]</text>
      <sha1>m76eo8u6amrr0hk5fob1pznh6neca7b</sha1>
    </revision>
  </page>
  <page>
    <title>The Whale Road</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>1036</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1036</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="488" sha1="c6rhiprmg3q9tbsr3zkachc3udsvkno" xml:space="preserve">{{Infobox film
| name = The Whale Road
| director = [[Victor Lang]]
| released = 1978
}}
'''''The Whale Road''''' is a 1978 film directed by [[Victor Lang]].

== Plot ==
A young [[whale]] loses her family in a fog of ship noise. She follows an old turtle north. Near the ice, she hears her mother's song. The two are reunited as the turtle swims on.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Whale Road'', 1978.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1978 films]]</text>
      <sha1>c6rhiprmg3q9tbsr3zkachc3udsvkno</sha1>
    </revision>
  </page>
  <page>
    <title>Checkmate in Varno</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>1037</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1037</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="619" sha1="6cz0sqiooqd5dh1amrz5kfvt3o2tvvv" xml:space="preserve">{{Infobox book
| name = Checkmate in Varno
| author = [[Colin Thorne]]
| released = 1978
}}
'''''Checkmate in Varno''''' is a 1978 novel by [[Colin Thorne]].

== Plot summary ==
A prisoner plays [[chess]] with his guard by tapping on the wall. The game lasts eleven years. A revolution then frees the prisoner and jails the guard. The free man visits the cell to make his next move.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/32 |title=Checkmate in Varno}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Checkmate in Varno'', 1978.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1978 novels]]</text>
      <sha1>6cz0sqiooqd5dh1amrz5kfvt3o2tvvv</sha1>
    </revision>
  </page>
  <page>
    <title>The Tailor's Ghost</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>1038</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1038</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="643" sha1="9f5blolxjw6paw7k8icx8fyvzy2qka0" xml:space="preserve">{{Infobox film
| name = The Tailor's Ghost
| director = [[Victor Lang]]
| released = 1963
}}
'''''The Tailor's Ghost''''' is a 1963 film directed by [[Victor Lang]].

== Plot ==
[[File:Sample still 33.jpg|thumb|A scene from the story ([[1963]])]]
&lt;!-- Keep this summary short. --&gt;
A tailor dies before finishing a wedding suit. His ghost returns but cannot hold a needle. He teaches his clumsy nephew stitch by stitch. The suit is ready on the morning of the wedding. Satisfied, the ghost fades away.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Tailor's Ghost'', 1963.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1963 films]]</text>
      <sha1>9f5blolxjw6paw7k8icx8fyvzy2qka0</sha1>
    </revision>
  </page>
  <page>
    <title>Zero Hour Express</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>1039</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1039</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="532" sha1="e89eq8gz50dit68mm8i9wixa5mk69ee" xml:space="preserve">{{Infobox film
| name = Zero Hour Express
| director = [[Ruth Adeyemi]]
| released = 1956
}}
'''''Zero Hour Express''''' is a 1956 film directed by [[Ruth Adeyemi]].

== Plot ==
Engineer Yusuf Demir learns that his train has no brakes. He moves the passengers to the last carriage. Then he uncouples it and rides on alone. The engine comes to rest in a salt marsh, and he climbs out unhurt.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Zero Hour Express'', 1956.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1956 films]]</text>
      <sha1>e89eq8gz50dit68mm8i9wixa5mk69ee</sha1>
    </revision>
  </page>
  <page>
    <title>The Painted Desert Mail</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>1040</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1040</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="600" sha1="6vd11rasgret6ex593t22vsj6p6npih" xml:space="preserve">{{Infobox film
| name = The Painted Desert Mail
| director = [[Colin Thorne]]
| released = 1973
}}
'''''The Painted Desert Mail''''' is a 1973 film directed by [[Colin Thorne]].

== Plot ==
A pilot crashes in the desert with a sack of mail. To stay sane, she reads the letters. Nomads rescue her on the ninth day. She later delivers every letter by hand.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/35 |title=The Painted Desert Mail}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Painted Desert Mail'', 1973.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1973 films]]</text>
      <sha1>6vd11rasgret6ex593t22vsj6p6npih</sha1>
    </revision>
  </page>
  <page>
    <title>Small Claims</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>1041</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1041</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="417" sha1="gmk96hikj1oq88w9zvwyxvzrle79esx" xml:space="preserve">{{Infobox book
| name = Small Claims
| author = [[Victor Lang]]
| released = 1988
}}
'''''Small Claims''''' is a 1988 novel by [[Victor Lang]].

== Plot ==
Two neighbours go to court over a fallen apple. The case drags on until both are ruined. They end up sharing a rented room.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Small Claims'', 1988.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1988 novels]]</text>
      <sha1>gmk96hikj1oq88w9zvwyxvzrle79esx</sha1>
    </revision>
  </page>
  <page>
    <title>The Singing Well</title>
    <ns>0</ns>
    <id>42</id>
    <revision>
      <id>1042</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1042</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="527" sha1="kougnj296xhl3jj1di2m802ku6nm0vq" xml:space="preserve">{{Infobox film
| name = The Singing Well
| director = [[Ruth Adeyemi]]
| released = 1967
}}
'''''The Singing Well''''' is a 1967 film directed by [[Ruth Adeyemi]].

== Plot ==
Children hear a voice in an abandoned well. The adults dismiss their story. So the children lower a lantern and a sandwich. An injured caver ties a note to the rope. The fire brigade pulls him out that evening.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Singing Well'', 1967.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1967 films]]</text>
      <sha1>kougnj296xhl3jj1di2m802ku6nm0vq</sha1>
    </revision>
  </page>
  <page>
    <title>Empire of Buttons</title>
    <ns>0</ns>
    <id>43</id>
    <revision>
      <id>1043</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1043</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="701" sha1="7wu6kam0u953th153buokwuo0x9jfzz" xml:space="preserve">{{Infobox film
| name = Empire of Buttons
| director = [[Victor Lang]]
| released = 2017
}}
'''''Empire of Buttons''''' is a 2017 film directed by [[Victor Lang]].

== Plot ==
[[File:Sample still 38.jpg|thumb|A scene from the story ([[2017]])]]
Hattie Crane sells buttons from a tray. She saves enough to buy a small factory. Within ten years, Crane Works supplies the whole army. Then the [[zipper]] arrives and ruins her. She picks up her tray again, quite content.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/38 |title=Empire of Buttons}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Empire of Buttons'', 2017.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2017 films]]</text>
      <sha1>7wu6kam0u953th153buokwuo0x9jfzz</sha1>
    </revision>
  </page>
  <page>
    <title>The Silent Witness of Elm Street</title>
    <ns>0</ns>
    <id>44</id>
    <revision>
      <id>1044</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1044</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="552" sha1="nkbrvvl826zz8q21qxd75teeo9wvb3y" xml:space="preserve">{{Infobox film
| name = The Silent Witness of Elm Street
| director = [[Victor Lang]]
| released = 2014
}}
'''''The Silent Witness of Elm Street''''' is a 2014 film directed by [[Victor Lang]].

== Plot ==
A [[parrot]] is the only witness to a burglary. Detective Ruiz takes it home and waits for it to talk. Weeks later, it imitates a peculiar cough. Ruiz recognises the cough as his captain's.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Silent Witness of Elm Street'', 2014.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2014 films]]</text>
      <sha1>nkbrvvl826zz8q21qxd75teeo9wvb3y</sha1>
    </revision>
  </page>
  <page>
    <title>North of Nowhere</title>
    <ns>0</ns>
    <id>45</id>
    <revision>
      <id>1045</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1045</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="519" sha1="m96x3e5572phq5zxrdptquoleo6sx27" xml:space="preserve">{{Infobox book
| name = North of Nowhere
| author = [[Colin Thorne]]
| released = 2017
}}
'''''North of Nowhere''''' is a 2017 novel by [[Colin Thorne]].

== Plot ==
&lt;!-- Keep this summary short. --&gt;
A teacher is posted to a village with only one pupil. She plans to leave on the next boat. The boy shows her how to read tracks in the snow. When the boat comes, she lets it go.

== Reception ==
Critics praised the ending.&lt;ref&gt;''North of Nowhere'', 2017.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2017 novels]]</text>
      <sha1>m96x3e5572phq5zxrdptquoleo6sx27</sha1>
    </revision>
  </page>
  <page>
    <title>The Dragon's Accountant</title>
    <ns>0</ns>
    <id>46</id>
    <revision>
      <id>1046</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1046</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="630" sha1="non4d5kt6t323o6mpmacrcopiylqi7q" xml:space="preserve">{{Infobox film
| name = The Dragon's Accountant
| director = [[Mara Ellison]]
| released = 1953
}}
'''''The Dragon's Accountant''''' is a 1953 film directed by [[Mara Ellison]].

== Plot ==
A [[dragon]] hires a clerk to count its gold. The clerk finds that the hoard is mostly brass. Ashamed, the dragon begs him to keep the secret. He agrees, provided that it stops burning villages.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/41 |title=The Dragon's Accountant}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Dragon's Accountant'', 1953.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1953 films]]</text>
      <sha1>non4d5kt6t323o6mpmacrcopiylqi7q</sha1>
    </revision>
  </page>
  <page>
    <title>Fever Island</title>
    <ns>0</ns>
    <id>47</id>
    <revision>
      <id>1047</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1047</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="549" sha1="ifz3hd6k0roo3eiqk7yfray6nciwhqg" xml:space="preserve">{{Infobox film
| name = Fever Island
| director = [[Mara Ellison]]
| released = 2015
}}
'''''Fever Island''''' is a 2015 film directed by [[Mara Ellison]].

== Synopsis ==
Sickness breaks out on a ship bound for Tessaly. The passengers are put ashore on a bare island. A cook named Ama Boateng notices that only those who drank from one barrel are ill. She pours it into the sea. Within a week the fever is gone.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Fever Island'', 2015.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2015 films]]</text>
      <sha1>ifz3hd6k0roo3eiqk7yfray6nciwhqg</sha1>
    </revision>
  </page>
  <page>
    <title>The Understudy</title>
    <ns>0</ns>
    <id>48</id>
    <revision>
      <id>1048</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1048</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="550" sha1="p88ra5h2qi3grtgi2bqpm154akszimq" xml:space="preserve">{{Infobox film
| name = The Understudy
| director = [[Colin Thorne]]
| released = 1985
}}
'''''The Understudy''''' is a 1985 film directed by [[Colin Thorne]].

== Plot ==
[[File:Sample still 43.jpg|thumb|A scene from the story ([[1985]])]]
An actress waits nineteen years to play the lead. On the night her chance comes, she loses her voice. She performs the part in silence. The critics call it a masterpiece.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Understudy'', 1985.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1985 films]]</text>
      <sha1>p88ra5h2qi3grtgi2bqpm154akszimq</sha1>
    </revision>
  </page>
  <page>
    <title>Iron Meadow</title>
    <ns>0</ns>
    <id>49</id>
    <revision>
      <id>1049</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1049</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="591" sha1="3sgpemrpvqozjsx1yv94pq32fa7unue" xml:space="preserve">{{Infobox book
| name = Iron Meadow
| author = [[Ruth Adeyemi]]
| released = 1975
}}
'''''Iron Meadow''''' is a 1975 novel by [[Ruth Adeyemi]].

== Plot ==
A farmer ploughs up an old tank. He repairs it and uses it as a tractor. The army hears of this and demands it back. The whole village hides it under a haystack. After three days of searching, the soldiers leave.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/44 |title=Iron Meadow}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Iron Meadow'', 1975.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1975 novels]]</text>
      <sha1>3sgpemrpvqozjsx1yv94pq32fa7unue</sha1>
    </revision>
  </page>
  <page>
    <title>The Wrong Wedding</title>
    <ns>0</ns>
    <id>50</id>
    <revision>
      <id>1050</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1050</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="449" sha1="bgz8t6ikpm2xgd4eheco0vhfxxml2r6" xml:space="preserve">{{Infobox film
| name = The Wrong Wedding
| director = [[Victor Lang]]
| released = 1981
}}
'''''The Wrong Wedding''''' is a 1981 film directed by [[Victor Lang]].

== Plot ==
Daniel Frost arrives late at the wrong church. Too polite to leave, he stays for the dinner. There he falls for the bride's sister.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Wrong Wedding'', 1981.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1981 films]]</text>
      <sha1>bgz8t6ikpm2xgd4eheco0vhfxxml2r6</sha1>
    </revision>
  </page>
  <page>
    <title>Lanterns over Kiyora</title>
    <ns>0</ns>
    <id>51</id>
    <revision>
      <id>1051</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1051</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="514" sha1="qtmfsvbfxdlfj2u153ei7hrvvk8umow" xml:space="preserve">{{Infobox film
| name = Lanterns over Kiyora
| director = [[Victor Lang]]
| released = 1956
}}
'''''Lanterns over Kiyora''''' is a 1956 film directed by [[Victor Lang]].

== Plot ==
A lantern maker loses his sight. His daughter secretly paints the lanterns in his place. At the festival, he is awarded first prize. He calls her to the stage, for he has known all along.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Lanterns over Kiyora'', 1956.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1956 films]]</text>
      <sha1>qtmfsvbfxdlfj2u153ei7hrvvk8umow</sha1>
    </revision>
  </page>
  <page>
    <title>The Deep Shift</title>
    <ns>0</ns>
    <id>52</id>
    <revision>
      <id>1052</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1052</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="658" sha1="5fpvuwl77qx6zqvo9109jh4o9cpd5kg" xml:space="preserve">{{Infobox film
| name = The Deep Shift
| director = [[Ruth Adeyemi]]
| released = 1981
}}
'''''The Deep Shift''''' is a 1981 film directed by [[Ruth Adeyemi]].

== Plot summary ==
&lt;!-- Keep this summary short. --&gt;
An explosion seals six miners underground. They ration their water and take turns knocking on a pipe. On the fourth day, someone knocks back. A drill reaches them two nights later. The foreman is the last to come up.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/47 |title=The Deep Shift}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Deep Shift'', 1981.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1981 films]]</text>
      <sha1>5fpvuwl77qx6zqvo9109jh4o9cpd5kg</sha1>
    </revision>
  </page>
  <page>
    <title>A Map of Small Things</title>
    <ns>0</ns>
    <id>53</id>
    <revision>
      <id>1053</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1053</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="596" sha1="1317ijugi3k5n00kw5mqn4ebqfzij6h" xml:space="preserve">{{Infobox book
| name = A Map of Small Things
| author = [[Mara Ellison]]
| released = 1985
}}
'''''A Map of Small Things''''' is a 1985 novel by [[Mara Ellison]].

== Plot ==
[[File:Sample still 48.jpg|thumb|A scene from the story ([[1985]])]]
After a stroke, Walter Ames cannot find his way home. His granddaughter paints blue birds along the route. Soon other old people in Fenwick follow them too. The council paints birds across the whole town.

== Reception ==
Critics praised the ending.&lt;ref&gt;''A Map of Small Things'', 1985.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1985 novels]]</text>
      <sha1>1317ijugi3k5n00kw5mqn4ebqfzij6h</sha1>
    </revision>
  </page>
  <page>
    <title>The Pirate's Pension</title>
    <ns>0</ns>
    <id>54</id>
    <revision>
      <id>1054</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1054</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="541" sha1="28t7p171i51597i0eux1bljim2utmig" xml:space="preserve">{{Infobox film
| name = The Pirate's Pension
| director = [[Mara Ellison]]
| released = 2000
}}
'''''The Pirate's Pension''''' is a 2000 film directed by [[Mara Ellison]].

== Plot ==
A retired [[pirate]] cannot remember where he buried his treasure. He gathers his aged crew for one last voyage. They dig up seven islands without success. Back home, his wife reveals that she spent it years ago.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Pirate's Pension'', 2000.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2000 films]]</text>
      <sha1>28t7p171i51597i0eux1bljim2utmig</sha1>
    </revision>
  </page>
  <page>
    <title>Echo Station</title>
    <ns>0</ns>
    <id>55</id>
    <revision>
      <id>1055</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1055</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="707" sha1="kl78yx5gtjmrmo7vgjh9ad0ozxcr30k" xml:space="preserve">{{Infobox film
| name = Echo Station
| director = [[Ruth Adeyemi]]
| released = 2019
}}
'''''Echo Station''''' is a 2019 film directed by [[Ruth Adeyemi]].

== Plot ==
An astronaut wakes alone on a drifting station. The computer insists that the crew left yesterday. However, the plants in the garden have grown into trees. She forces the computer to admit that forty years have passed. Then she repairs the radio. A ship answers, commanded by her daughter. They set course for home.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/50 |title=Echo Station}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Echo Station'', 2019.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2019 films]]</text>
      <sha1>kl78yx5gtjmrmo7vgjh9ad0ozxcr30k</sha1>
    </revision>
  </page>
  <page>
    <title>The Marmalade War</title>
    <ns>0</ns>
    <id>56</id>
    <revision>
      <id>1056</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1056</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="448" sha1="05v796a944ws8t3s1hz5qinxy3anc3a" xml:space="preserve">{{Infobox film
| name = The Marmalade War
| director = [[Victor Lang]]
| released = 1964
}}
'''''The Marmalade War''''' is a 1964 film directed by [[Victor Lang]].

== Plot ==
Two sisters enter the same [[marmalade]] contest. Each secretly spoils the other's pot. The judge gives the prize to their father.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Marmalade War'', 1964.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1964 films]]</text>
      <sha1>05v796a944ws8t3s1hz5qinxy3anc3a</sha1>
    </revision>
  </page>
  <page>
    <title>Crossing the Teeth</title>
    <ns>0</ns>
    <id>57</id>
    <revision>
      <id>1057</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1057</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="528" sha1="t11tdrcfp8nuw2djxgb1ker55znc2l1" xml:space="preserve">{{Infobox book
| name = Crossing the Teeth
| author = [[Colin Thorne]]
| released = 1969
}}
'''''Crossing the Teeth''''' is a 1969 novel by [[Colin Thorne]].

== Plot ==
A guide leads refugees over the Teeth, a range of icy peaks. Halfway up, he breaks his leg. A girl who has memorised his songs realises that they describe the path. Singing, she brings the group down to the border.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Crossing the Teeth'', 1969.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1969 novels]]</text>
      <sha1>t11tdrcfp8nuw2djxgb1ker55znc2l1</sha1>
    </revision>
  </page>
  <page>
    <title>The Forger of Lindenau</title>
    <ns>0</ns>
    <id>58</id>
    <revision>
      <id>1058</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1058</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="700" sha1="na5i6eojiyilkqh6min3zy798jtqual" xml:space="preserve">{{Infobox film
| name = The Forger of Lindenau
| director = [[Ruth Adeyemi]]
| released = 2003
}}
'''''The Forger of Lindenau''''' is a 2003 film directed by [[Ruth Adeyemi]].

== Plot ==
[[File:Sample still 53.jpg|thumb|A scene from the story ([[2003]])]]
Jonas Weil forges old paintings for a dealer. One day he is asked to judge whether one of his own fakes is real. He declares it false and is called a fool. To save his pride, he confesses everything.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/53 |title=The Forger of Lindenau}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Forger of Lindenau'', 2003.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2003 films]]</text>
      <sha1>na5i6eojiyilkqh6min3zy798jtqual</sha1>
    </revision>
  </page>
  <page>
    <title>Thirteen Candles</title>
    <ns>0</ns>
    <id>59</id>
    <revision>
      <id>1059</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1059</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="524" sha1="4o8gaqcu3fb173z5fitg39hgswgqkue" xml:space="preserve">{{Infobox film
| name = Thirteen Candles
| director = [[Colin Thorne]]
| released = 2019
}}
'''''Thirteen Candles''''' is a 2019 film directed by [[Colin Thorne]].

== Plot ==
&lt;!-- Keep this summary short. --&gt;
Nobody comes to Pia's birthday party. She carries the cake to the bus station and shares it with stranded travellers. A year later, postcards arrive from all over the world.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Thirteen Candles'', 2019.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2019 films]]</text>
      <sha1>4o8gaqcu3fb173z5fitg39hgswgqkue</sha1>
    </revision>
  </page>
  <page>
    <title>The Horse in the Harbour</title>
    <ns>0</ns>
    <id>60</id>
    <revision>
      <id>1060</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1060</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="564" sha1="t8pl46m04tpiiaypkdaqjhsbgia19z0" xml:space="preserve">{{Infobox film
| name = The Horse in the Harbour
| director = [[Ruth Adeyemi]]
| released = 1981
}}
'''''The Horse in the Harbour''''' is a 1981 film directed by [[Ruth Adeyemi]].

== Plot ==
Fishermen find a horse swimming far out at sea. They tow it to Gullhaven, where a shy boy nurses it. Its owner turns up and claims it. The horse refuses to board his ship. In the end, he sells it to the boy for one herring.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Horse in the Harbour'', 1981.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1981 films]]</text>
      <sha1>t8pl46m04tpiiaypkdaqjhsbgia19z0</sha1>
    </revision>
  </page>
  <page>
    <title>Static</title>
    <ns>0</ns>
    <id>61</id>
    <revision>
      <id>1061</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1061</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="545" sha1="4ckog91vngzi5o68hroa8eu60s8uy6k" xml:space="preserve">{{Infobox book
| name = Static
| author = [[Ruth Adeyemi]]
| released = 2016
}}
'''''Static''''' is a 2016 novel by [[Ruth Adeyemi]].

== Plot ==
A radio host gets a call that predicts a fire. The fire breaks out the next day. When the caller predicts a second one, she traces the line. It leads to a fireman who longs to be a hero.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/56 |title=Static}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Static'', 2016.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2016 novels]]</text>
      <sha1>4ckog91vngzi5o68hroa8eu60s8uy6k</sha1>
    </revision>
  </page>
  <page>
    <title>The Governor's Elephant</title>
    <ns>0</ns>
    <id>62</id>
    <revision>
      <id>1062</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1062</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="527" sha1="r166zpbm8sjxhxmmdsbwsq7eqkgrh3y" xml:space="preserve">{{Infobox film
| name = The Governor's Elephant
| director = [[Ruth Adeyemi]]
| released = 1991
}}
'''''The Governor's Elephant''''' is a 1991 film directed by [[Ruth Adeyemi]].

== Synopsis ==
A governor receives an [[elephant]] as a gift. Feeding it empties the treasury. He tries to give it away, but no one dares to accept. Finally the people elect the elephant in his place.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Governor's Elephant'', 1991.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1991 films]]</text>
      <sha1>r166zpbm8sjxhxmmdsbwsq7eqkgrh3y</sha1>
    </revision>
  </page>
  <page>
    <title>Blue Hour at the Laundry</title>
    <ns>0</ns>
    <id>63</id>
    <revision>
      <id>1063</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1063</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="626" sha1="5ne1lxs5ghh9rwdwt4subijxjf3om8x" xml:space="preserve">{{Infobox film
| name = Blue Hour at the Laundry
| director = [[Colin Thorne]]
| released = 2009
}}
'''''Blue Hour at the Laundry''''' is a 2009 film directed by [[Colin Thorne]].

== Plot ==
[[File:Sample still 58.jpg|thumb|A scene from the story ([[2009]])]]
Two insomniacs meet each night in a laundry without speaking. One night the woman fails to appear. The man finds her address on a forgotten ticket. He discovers her asleep at last, and leaves the washing at her door.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Blue Hour at the Laundry'', 2009.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2009 films]]</text>
      <sha1>5ne1lxs5ghh9rwdwt4subijxjf3om8x</sha1>
    </revision>
  </page>
  <page>
    <title>The Seed Vault</title>
    <ns>0</ns>
    <id>64</id>
    <revision>
      <id>1064</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1064</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="590" sha1="a0ep5d1wsqbcdz2wrju4rzvmgc41vki" xml:space="preserve">{{Infobox film
| name = The Seed Vault
| director = [[Colin Thorne]]
| released = 1998
}}
'''''The Seed Vault''''' is a 1998 film directed by [[Colin Thorne]].

== Plot ==
Blight destroys the world's wheat. Botanist Ilse Moran walks to a vault in the far north. She finds it flooded and empty. On the way back, she notices wild wheat sprouting from her own boot.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/59 |title=The Seed Vault}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Seed Vault'', 1998.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1998 films]]</text>
      <sha1>a0ep5d1wsqbcdz2wrju4rzvmgc41vki</sha1>
    </revision>
  </page>
  <page>
    <title>Uncle Bruno's Comet</title>
    <ns>0</ns>
    <id>65</id>
    <revision>
      <id>1065</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1065</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="510" sha1="7qpyord0rwpd1v9xqh6a3mk4yvxr9hk" xml:space="preserve">{{Infobox book
| name = Uncle Bruno's Comet
| author = [[Victor Lang]]
| released = 1965
}}
'''''Uncle Bruno's Comet''''' is a 1965 novel by [[Victor Lang]].

== Plot ==
Bruno announces that a [[comet]] will destroy the town on Friday. The townspeople forgive their debts and confess their secrets. Friday passes quietly. On Saturday, Bruno has to leave in a hurry.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Uncle Bruno's Comet'', 1965.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1965 novels]]</text>
      <sha1>7qpyord0rwpd1v9xqh6a3mk4yvxr9hk</sha1>
    </revision>
  </page>
  <page>
    <title>The Spy Who Stayed</title>
    <ns>0</ns>
    <id>66</id>
    <revision>
      <id>1066</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1066</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="543" sha1="am4ekdwj16s0adk4ff16qwz6seeo6rg" xml:space="preserve">{{Infobox film
| name = The Spy Who Stayed
| director = [[Victor Lang]]
| released = 2007
}}
'''''The Spy Who Stayed''''' is a 2007 film directed by [[Victor Lang]].

== Plot ==
&lt;!-- Keep this summary short. --&gt;
A spy is sent to Marenburg disguised as a florist. His government falls and forgets him. He keeps sending reports for twenty years. When he is finally recalled, he chooses the flower shop.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Spy Who Stayed'', 2007.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2007 films]]</text>
      <sha1>am4ekdwj16s0adk4ff16qwz6seeo6rg</sha1>
    </revision>
  </page>
  <page>
    <title>Rope and Lantern</title>
    <ns>0</ns>
    <id>67</id>
    <revision>
      <id>1067</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1067</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="598" sha1="fa0vqrq1xi5jhsywhjfboobuklnhqt5" xml:space="preserve">{{Infobox film
| name = Rope and Lantern
| director = [[Colin Thorne]]
| released = 2010
}}
'''''Rope and Lantern''''' is a 2010 film directed by [[Colin Thorne]].

== Plot summary ==
A boy's kite lands behind a monastery wall. He climbs over and breaks a rare vase. The monks make him mend it with gold. The work takes all winter. He grows up to be a famous potter.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/62 |title=Rope and Lantern}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Rope and Lantern'', 2010.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2010 films]]</text>
      <sha1>fa0vqrq1xi5jhsywhjfboobuklnhqt5</sha1>
    </revision>
  </page>
  <page>
    <title>The Ferryman's Daughter</title>
    <ns>0</ns>
    <id>68</id>
    <revision>
      <id>1068</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1068</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="591" sha1="a26vfg3iarfg5etqnmguuwnsht23dhr" xml:space="preserve">{{Infobox film
| name = The Ferryman's Daughter
| director = [[Mara Ellison]]
| released = 1957
}}
'''''The Ferryman's Daughter''''' is a 1957 film directed by [[Mara Ellison]].

== Plot ==
[[File:Sample still 63.jpg|thumb|A scene from the story ([[1957]])]]
A new bridge puts the ferryman out of work. His daughter turns the ferry into a floating café. When an earthquake cracks the bridge, she clears the tables and carries the town across.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Ferryman's Daughter'', 1957.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1957 films]]</text>
      <sha1>a26vfg3iarfg5etqnmguuwnsht23dhr</sha1>
    </revision>
  </page>
  <page>
    <title>Midnight Marathon</title>
    <ns>0</ns>
    <id>69</id>
    <revision>
      <id>1069</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1069</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="497" sha1="lt53x1b27exite0dh6lsw40mp0a2r5v" xml:space="preserve">{{Infobox book
| name = Midnight Marathon
| author = [[Victor Lang]]
| released = 1958
}}
'''''Midnight Marathon''''' is a 1958 novel by [[Victor Lang]].

== Plot ==
Grace Mbeki trains at night because she works all day. A bus driver begins to light the road for her. She qualifies for the national race. After winning it, she hangs the medal in his bus.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Midnight Marathon'', 1958.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1958 novels]]</text>
      <sha1>lt53x1b27exite0dh6lsw40mp0a2r5v</sha1>
    </revision>
  </page>
  <page>
    <title>The Hollow Crown of Ister</title>
    <ns>0</ns>
    <id>70</id>
    <revision>
      <id>1070</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1070</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="665" sha1="6nemkw7bx5i82q8451air93ja0sghuh" xml:space="preserve">{{Infobox film
| name = The Hollow Crown of Ister
| director = [[Victor Lang]]
| released = 1958
}}
'''''The Hollow Crown of Ister''''' is a 1958 film directed by [[Victor Lang]].

== Plot ==
Twin princes are separated at birth. One is raised in the palace and the other by shepherds. They meet as enemies on a battlefield. Seeing each other's faces, they drop their swords. They rule in alternate years thereafter.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/65 |title=The Hollow Crown of Ister}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Hollow Crown of Ister'', 1958.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1958 films]]</text>
      <sha1>6nemkw7bx5i82q8451air93ja0sghuh</sha1>
    </revision>
  </page>
  <page>
    <title>Lost Property</title>
    <ns>0</ns>
    <id>71</id>
    <revision>
      <id>1071</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1071</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="526" sha1="9j9ilgr9drhrsvjwjnlyd8h526szgcb" xml:space="preserve">{{Infobox film
| name = Lost Property
| director = [[Ruth Adeyemi]]
| released = 1986
}}
'''''Lost Property''''' is a 1986 film directed by [[Ruth Adeyemi]].

== Plot ==
A clerk at Norhaven Railways finds an urn among the lost umbrellas. She spends her weekends searching for its owner. The trail ends with a widower who could not bear to scatter the ashes. They go to the coast together.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Lost Property'', 1986.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1986 films]]</text>
      <sha1>9j9ilgr9drhrsvjwjnlyd8h526szgcb</sha1>
    </revision>
  </page>
  <page>
    <title>The Mushroom Inspector</title>
    <ns>0</ns>
    <id>72</id>
    <revision>
      <id>1072</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1072</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="511" sha1="e919pxojdcb19n5lrhxi04rrf7tb0qs" xml:space="preserve">{{Infobox film
| name = The Mushroom Inspector
| director = [[Colin Thorne]]
| released = 2019
}}
'''''The Mushroom Inspector''''' is a 2019 film directed by [[Colin Thorne]].

== Plot ==
An inspector bans all wild mushrooms from the market. Soon afterwards, he gets lost in the forest. A woman he had fined feeds him mushroom stew. He lifts the ban on his return.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Mushroom Inspector'', 2019.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2019 films]]</text>
      <sha1>e919pxojdcb19n5lrhxi04rrf7tb0qs</sha1>
    </revision>
  </page>
  <page>
    <title>Code of the Hive</title>
    <ns>0</ns>
    <id>73</id>
    <revision>
      <id>1073</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1073</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="724" sha1="a7gzuliacjwl9e9vdovigtp0g027m41" xml:space="preserve">{{Infobox book
| name = Code of the Hive
| author = [[Colin Thorne]]
| released = 1999
}}
'''''Code of the Hive''''' is a 1999 novel by [[Colin Thorne]].

== Plot ==
[[File:Sample still 68.jpg|thumb|A scene from the story ([[1999]])]]
&lt;!-- Keep this summary short. --&gt;
A programmer teaches drones to pollinate orchards. Her employer, Vantage Labs, plans to sell them as weapons. She changes one line of code before she resigns. At the military trial, the drones fly off to a field of clover.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/68 |title=Code of the Hive}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''Code of the Hive'', 1999.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1999 novels]]</text>
      <sha1>a7gzuliacjwl9e9vdovigtp0g027m41</sha1>
    </revision>
  </page>
  <page>
    <title>The Snow Piano</title>
    <ns>0</ns>
    <id>74</id>
    <revision>
      <id>1074</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1074</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="523" sha1="5bdkik3xjp64nhuvr0fni8l6syxr8ez" xml:space="preserve">{{Infobox film
| name = The Snow Piano
| director = [[Mara Ellison]]
| released = 1985
}}
'''''The Snow Piano''''' is a 1985 film directed by [[Mara Ellison]].

== Plot ==
Movers abandon a [[piano]] on a mountain pass. A shepherd teaches himself to play it. A conductor hears him while changing a tyre and invites him to the capital. He gives one concert, then goes back to his sheep.

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Snow Piano'', 1985.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1985 films]]</text>
      <sha1>5bdkik3xjp64nhuvr0fni8l6syxr8ez</sha1>
    </revision>
  </page>
  <page>
    <title>Goodbye, Mr. Pickering</title>
    <ns>0</ns>
    <id>75</id>
    <revision>
      <id>1075</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1075</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="492" sha1="crpxkpi4khbosgb7593whply9g54jo4" xml:space="preserve">{{Infobox film
| name = Goodbye, Mr. Pickering
| director = [[Ruth Adeyemi]]
| released = 1982
}}
'''''Goodbye, Mr. Pickering''''' is a 1982 film directed by [[Ruth Adeyemi]].

== Plot ==
Mr. Pickering reads his own obituary in the newspaper. Curious, he attends the funeral in disguise. Only his dentist comes. He resolves to make some friends.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Goodbye, Mr. Pickering'', 1982.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1982 films]]</text>
      <sha1>crpxkpi4khbosgb7593whply9g54jo4</sha1>
    </revision>
  </page>
  <page>
    <title>The Tide Clock</title>
    <ns>0</ns>
    <id>76</id>
    <revision>
      <id>1076</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1076</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="586" sha1="iwr17pxo340btnnn5472ccw2xuom9ac" xml:space="preserve">{{Infobox film
| name = The Tide Clock
| director = [[Victor Lang]]
| released = 1978
}}
'''''The Tide Clock''''' is a 1978 film directed by [[Victor Lang]].

== Plot ==
A girl finds a village that appears only at low tide. She befriends a boy who lives there. He begs her to stay as the water returns. She runs for the shore and never finds the place again.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/en/71 |title=The Tide Clock}}&lt;/ref&gt;

== Reception ==
Critics praised the ending.&lt;ref&gt;''The Tide Clock'', 1978.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:1978 films]]</text>
      <sha1>iwr17pxo340btnnn5472ccw2xuom9ac</sha1>
    </revision>
  </page>
  <page>
    <title>Harvest of Kites</title>
    <ns>0</ns>
    <id>77</id>
    <revision>
      <id>1077</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1077</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="482" sha1="g5rkgj9sxkb7tt2c5yr4azuwwm98a01" xml:space="preserve">{{Infobox book
| name = Harvest of Kites
| author = [[Ruth Adeyemi]]
| released = 2004
}}
'''''Harvest of Kites''''' is a 2004 novel by [[Ruth Adeyemi]].

== Synopsis ==
A general forbids all games in the occupied city. The next morning, a single kite flies above the roofs. His soldiers shoot it down. By evening there are a thousand more.

== Reception ==
Critics praised the ending.&lt;ref&gt;''Harvest of Kites'', 2004.&lt;/ref&gt;

== References ==
&lt;references /&gt;

[[Category:2004 novels]]</text>
      <sha1>g5rkgj9sxkb7tt2c5yr4azuwwm98a01</sha1>
    </revision>
  </page>
</mediawiki>
