<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="uk">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Вікіпедія</sitename>
    <dbname>ukwiki</dbname>
    <base>https://uk.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Обговорення</namespace>
      <namespace key="6" case="first-letter">Файл</namespace>
      <namespace key="10" case="first-letter">Шаблон</namespace>
      <namespace key="14" case="first-letter">Категорія</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Пасіка діда Остапа</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="759" sha1="tivqxl1gp476ndy750qs9c94zryxblx" xml:space="preserve">{{Фільм
| назва = Пасіка діда Остапа
| режисер = [[Ярина Вербівська]]
| рік = 1999
}}
'''''Пасіка діда Остапа''''' — фільм 1999 року. Режисер — [[Ярина Вербівська]].

== Сюжет ==
Дід Остап залишає онуці стару [[Пасіка|пасіку]]. Спочатку вона боїться бджіл. За літо дівчина вивчає його записи. Восени вона збирає свій перший мед.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Пасіка діда Остапа'', 1999.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1999]]</text>
      <sha1>tivqxl1gp476ndy750qs9c94zryxblx</sha1>
    </revision>
  </page>
  <page>
    <title>Потяг до Вербівки</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="874" sha1="4yruyykosavk00ncn48zbqwfcemj1or" xml:space="preserve">{{Фільм
| назва = Потяг до Вербівки
| режисер = [[Ярина Вербівська]]
| рік = 1993
}}
'''''Потяг до Вербівки''''' — фільм 1993 року. Режисер — [[Ярина Вербівська]].

== Сюжет ==
Студент забуває в потязі рукопис. Провідниця читає його за одну ніч. Вона відносить рукопис до видавництва. Через рік студент бачить свою книжку у вітрині.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/uk/2 |title=Потяг до Вербівки}}&lt;/ref&gt;

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Потяг до Вербівки'', 1993.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1993]]</text>
      <sha1>4yruyykosavk00ncn48zbqwfcemj1or</sha1>
    </revision>
  </page>
  <page>
    <title>Пасіка діда Остапа (Ярина Вербівська)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Пасіка діда Остапа" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="70" sha1="a1gu4dmdvrm2hov8e8egnlu6y4brxtu" xml:space="preserve">#ПЕРЕНАПРАВЛЕННЯ [[Пасіка діда Остапа]]</text>
      <sha1>a1gu4dmdvrm2hov8e8egnlu6y4brxtu</sha1>
    </revision>
  </page>
  <page>
    <title>Соляний шлях (фільм, 1958)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="802" sha1="dygvz1x7pmw5obnx0aolty8l4xdnlvd" xml:space="preserve">{{Фільм
| назва = Соляний шлях
| режисер = [[Ярина Вербівська]]
| рік = 1958
}}
'''''Соляний шлях''''' — фільм 1958 року. Режисер — [[Ярина Вербівська]].

== Сюжет ==
[[Файл:Sample still 3.jpg|міні|Сцена з твору ([[1958]])]]
Чумаки вирушають до моря по сіль. У степу на них нападають розбійники. Наймолодший чумак лякає їх звуком сурми. Валка щасливо повертається додому.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Соляний шлях'', 1958.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1958]]</text>
      <sha1>dygvz1x7pmw5obnx0aolty8l4xdnlvd</sha1>
    </revision>
  </page>
  <page>
    <title>Вишита сорочка</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="751" sha1="cgxpn6rcu3ofut51hxcu2ersipwlsqf" xml:space="preserve">{{Літературний твір
| назва = Вишита сорочка
| автор = [[Тарас Лиманюк]]
| рік = 2004
}}
'''''Вишита сорочка''''' — роман 2004 року. Автор — [[Тарас Лиманюк]].

== Сюжет ==
Мати вишиває синові сорочку в дорогу. На чужині він хворіє і втрачає пам'ять. Незнайома жінка впізнає візерунок його села. Вона привозить його до матері.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Вишита сорочка'', 2004.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Романи 2004]]</text>
      <sha1>cgxpn6rcu3ofut51hxcu2ersipwlsqf</sha1>
    </revision>
  </page>
  <page>
    <title>Ярина Вербівська</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="404" sha1="c053c1g6p1qrvltwkphymodz0d6pvlv" xml:space="preserve">{{Особа
| назва = Ярина Вербівська
}}
== Життєпис ==
'''Ярина Вербівська''' — кінорежисерка. Вона виросла біля моря. Згодом переїхала до столиці.

== Сюжет ==
Критики похвалили фінал. [[Пасіка діда Остапа]]

[[Категорія:Народились 1931]]</text>
      <sha1>c053c1g6p1qrvltwkphymodz0d6pvlv</sha1>
    </revision>
  </page>
  <page>
    <title>Млин на Тихій (фільм, 1957)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="770" sha1="5nyxqq8toqltzmb9r0a9vhw91bf5wxx" xml:space="preserve">{{Фільм
| назва = Млин на Тихій
| режисер = [[Ярина Вербівська]]
| рік = 1957
}}
'''''Млин на Тихій''''' — фільм 1957 року. Режисер — [[Ярина Вербівська]].

== Сюжет ==
&lt;!-- Keep this summary short. --&gt;
Мірошник чує вночі дивний стукіт. Він влаштовує засідку. Виявляється, що в млині оселилася видра.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/uk/5 |title=Млин на Тихій}}&lt;/ref&gt;

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Млин на Тихій'', 1957.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1957]]</text>
      <sha1>5nyxqq8toqltzmb9r0a9vhw91bf5wxx</sha1>
    </revision>
  </page>
  <page>
    <title>Загублена плівка</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="451" sha1="gnc1zvdvh1np7be14dvbfauil8rhrt8" xml:space="preserve">{{Фільм
| назва = Загублена плівка
| режисер = [[Тарас Лиманюк]]
| рік = 1953
}}
'''''Загублена плівка''''' — фільм 1953 року. Режисер — [[Тарас Лиманюк]].

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Загублена плівка'', 1953.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1953]]</text>
      <sha1>gnc1zvdvh1np7be14dvbfauil8rhrt8</sha1>
    </revision>
  </page>
  <page>
    <title>Останній кобзар міста</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="678" sha1="kyc4xzvbl9qp1vzx18m7ytsfm24r1hg" xml:space="preserve">{{Фільм
| назва = Останній кобзар міста
| режисер = [[Тарас Лиманюк]]
| рік = 2001
}}
'''''Останній кобзар міста''''' — фільм 2001 року. Режисер — [[Тарас Лиманюк]].

== Сюжет ==
Старий музикант губить свою [[Бандура|бандуру]]. Сусідські діти знаходять її на ринку й викуповують.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Останній кобзар міста'', 2001.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 2001]]</text>
      <sha1>kyc4xzvbl9qp1vzx18m7ytsfm24r1hg</sha1>
    </revision>
  </page>
  <page>
    <title>Обговорення:Пасіка діда Остапа</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="83" sha1="k3i79p767b51490ryxjlj3kwi298cbl" xml:space="preserve">== Сюжет ==
Чи варто скоротити сюжет? Гадаю, так.</text>
      <sha1>k3i79p767b51490ryxjlj3kwi298cbl</sha1>
    </revision>
  </page>
  <page>
    <title>Зимова варта (фільм, 2006)</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="754" sha1="3z2jt1wnht1f1o09mlnvd8ozaz6de4z" xml:space="preserve">{{Фільм
| назва = Зимова варта
| режисер = [[Тарас Лиманюк]]
| рік = 2006
}}
'''''Зимова варта''''' — фільм 2006 року. Режисер — [[Тарас Лиманюк]].

== Сюжет ==
Лісник помічає сліди браконьєрів. Він іде за ними крізь хуртовину. Один із них провалюється під лід. Лісник витягує його з води. Навесні врятований стає його помічником.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Зимова варта'', 2006.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 2006]]</text>
      <sha1>3z2jt1wnht1f1o09mlnvd8ozaz6de4z</sha1>
    </revision>
  </page>
  <page>
    <title>Тихий день</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="614" sha1="l3bqlw3asjii938ddrobz0bilixg5h1" xml:space="preserve">{{Фільм
| назва = Тихий день
| режисер = [[Тарас Лиманюк]]
| рік = 1988
}}
'''''Тихий день''''' — фільм 1988 року. Режисер — [[Тарас Лиманюк]].

== Сюжет ==
[[Файл:Sample still 103.jpg|міні|Сцена з твору ([[1988]])]]
&lt;!-- Keep this summary short. --&gt;
Сторож цілу ніч рахує зорі над садом.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Тихий день'', 1988.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1988]]</text>
      <sha1>l3bqlw3asjii938ddrobz0bilixg5h1</sha1>
    </revision>
  </page>
  <page>
    <title>Кав'ярня на розі</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="983" sha1="kd75ese81d31jbn9fqe2y8cdagtkwct" xml:space="preserve">{{Літературний твір
| назва = Кав'ярня на розі
| автор = [[Ярина Вербівська]]
| рік = 1993
}}
'''''Кав'ярня на розі''''' — роман 1993 року. Автор — [[Ярина Вербівська]].

== Сюжет ==
[[Файл:Sample still 8.jpg|міні|Сцена з твору ([[1993]])]]
Оксана відкриває кав'ярню в старому будинку. Під час ремонту вона знаходить скриньку з фотографіями. Вона розвішує їх на стінах. Одного дня відвідувач упізнає на них себе.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/uk/8 |title=Кав'ярня на розі}}&lt;/ref&gt;

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Кав'ярня на розі'', 1993.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Романи 1993]]</text>
      <sha1>kd75ese81d31jbn9fqe2y8cdagtkwct</sha1>
    </revision>
  </page>
  <page>
    <title>Гарбуз для нареченого</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="773" sha1="q3albfq7r12xcg9i4q7sjs7cr8tqj0q" xml:space="preserve">{{Фільм
| назва = Гарбуз для нареченого
| режисер = [[Тарас Лиманюк]]
| рік = 1976
}}
'''''Гарбуз для нареченого''''' — фільм 1976 року. Режисер — [[Тарас Лиманюк]].

== Сюжет ==
Ганна відмовляє всім женихам. Один із них садить насіння з отриманого гарбуза. Восени він привозить їй цілий віз урожаю. Ганна сміється і погоджується.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Гарбуз для нареченого'', 1976.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1976]]</text>
      <sha1>q3albfq7r12xcg9i4q7sjs7cr8tqj0q</sha1>
    </revision>
  </page>
  <page>
    <title>Маяк на лимані</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="756" sha1="3p47n3464gkh5ljje2qzm4ml2esamkk" xml:space="preserve">{{Фільм
| назва = Маяк на лимані
| режисер = [[Ярина Вербівська]]
| рік = 1963
}}
'''''Маяк на лимані''''' — фільм 1963 року. Режисер — [[Ярина Вербівська]].

== Сюжет ==
Хлопчик будує човен із дверей. Течія відносить його далеко від берега. Рибалки помічають його червону шапку. Увечері батько обіцяє збудувати справжній човен.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Маяк на лимані'', 1963.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1963]]</text>
      <sha1>3p47n3464gkh5ljje2qzm4ml2esamkk</sha1>
    </revision>
  </page>
  <page>
    <title>Годинник із ратуші</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="869" sha1="nwut2kbxlt79cjhmyh3tafuk260un78" xml:space="preserve">{{Фільм
| назва = Годинник із ратуші
| режисер = [[Тарас Лиманюк]]
| рік = 1996
}}
'''''Годинник із ратуші''''' — фільм 1996 року. Режисер — [[Тарас Лиманюк]].

== Сюжет ==
Годинник на ратуші зупиняється. Разом із ним у місті завмирає час. Учениця майстра знаходить у механізмі гніздо. Вона переносить пташенят, і життя триває.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/uk/11 |title=Годинник із ратуші}}&lt;/ref&gt;

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Годинник із ратуші'', 1996.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Фільми 1996]]</text>
      <sha1>nwut2kbxlt79cjhmyh3tafuk260un78</sha1>
    </revision>
  </page>
  <page>
    <title>Соняшники для Марти</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="766" sha1="8803qitod4n2y2nse1ctkrelb9wnqsv" xml:space="preserve">{{Літературний твір
| назва = Соняшники для Марти
| автор = [[Ярина Вербівська]]
| рік = 1955
}}
'''''Соняшники для Марти''''' — роман 1955 року. Автор — [[Ярина Вербівська]].

== Сюжет ==
&lt;!-- Keep this summary short. --&gt;
Агроном закохується в льотчицю. Він висіває соняшники у формі її імені. У липні вона бачить напис із неба й сідає на полі.

== Відгуки ==
Критики похвалили фінал.&lt;ref&gt;''Соняшники для Марти'', 1955.&lt;/ref&gt;

== Примітки ==
&lt;references /&gt;

[[Категорія:Романи 1955]]</text>
      <sha1>8803qitod4n2y2nse1ctkrelb9wnqsv</sha1>
    </revision>
  </page>
</mediawiki>
