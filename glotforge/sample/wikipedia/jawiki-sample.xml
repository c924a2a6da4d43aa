<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="ja">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>jawiki</dbname>
    <base>https://ja.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">ノート</namespace>
      <namespace key="6" case="first-letter">ファイル</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>霧の郵便局</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="558" sha1="3cepo45rngk2dwh9zxwvubpain66taw" xml:space="preserve">{{Infobox Film
| 作品名 = 霧の郵便局
| 監督 = [[沢渡源一]]
| 公開 = 1966
}}
『'''霧の郵便局'''』は、1966年に公開された[[沢渡源一]]監督の映画。

== あらすじ ==
山村の[[郵便局]]に宛名のない手紙が届く。局員の春子は差出人を探し始める。やがて、亡き父が書いたものだと分かる。春子は墓前で返事を読み上げる。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''霧の郵便局'', 1966.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1966年の映画]]</text>
      <sha1>3cepo45rngk2dwh9zxwvubpain66taw</sha1>
    </revision>
  </page>
  <page>
    <title>最後の豆腐屋</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="650" sha1="cmzph5nyit9u3jeafngkckg639t0ra3" xml:space="preserve">{{Infobox Film
| 作品名 = 最後の豆腐屋
| 監督 = [[霧島野乃子]]
| 公開 = 1991
}}
『'''最後の豆腐屋'''』は、1991年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
老いた[[豆腐]]屋が店を閉めると決める。そこへ家出した少年が転がり込む。少年は一年かけて仕事を覚える。春、店は新しい看板で再び開く。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/ja/2 |title=最後の豆腐屋}}&lt;/ref&gt;

== 評価 ==
結末が高く評価された。&lt;ref&gt;''最後の豆腐屋'', 1991.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1991年の映画]]</text>
      <sha1>cmzph5nyit9u3jeafngkckg639t0ra3</sha1>
    </revision>
  </page>
  <page>
    <title>霧の郵便局 (霧島野乃子)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="霧の郵便局" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="27" sha1="ln467selch37el5w6ci0oje27nv6xlx" xml:space="preserve">#転送 [[霧の郵便局]]</text>
      <sha1>ln467selch37el5w6ci0oje27nv6xlx</sha1>
    </revision>
  </page>
  <page>
    <title>猫の駅長代理 (1956年の映画)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="589" sha1="mj9xwzej5xaxplk8sftyrf0j3my7f14" xml:space="preserve">{{Infobox Film
| 作品名 = 猫の駅長代理
| 監督 = [[霧島野乃子]]
| 公開 = 1956
}}
『'''猫の駅長代理'''』は、1956年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
[[ファイル:Sample still 3.jpg|サムネイル|物語の一場面 ([[1956]])]]
無人駅に一匹の[[猫]]が住みつく。噂を聞いた観光客が押し寄せる。おかげで路線の廃止は取り消される。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''猫の駅長代理'', 1956.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1956年の映画]]</text>
      <sha1>mj9xwzej5xaxplk8sftyrf0j3my7f14</sha1>
    </revision>
  </page>
  <page>
    <title>雪灯籠</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="528" sha1="ceviowytgx5h0b2nhjbd5ex4ddv8xma" xml:space="preserve">{{基礎情報 書籍
| 作品名 = 雪灯籠
| 著者 = [[霧島野乃子]]
| 公開 = 1974
}}
『'''雪灯籠'''』は、1974年に発表された[[霧島野乃子]]の小説。

== ストーリー ==
旅人が吹雪の峠で道に迷う。遠くに小さな灯りを見つけ、一軒の家に泊めてもらう。翌朝目を覚ますと、そこには古い灯籠しかなかった。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''雪灯籠'', 1974.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1974年の小説]]</text>
      <sha1>ceviowytgx5h0b2nhjbd5ex4ddv8xma</sha1>
    </revision>
  </page>
  <page>
    <title>霧島野乃子</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="250" sha1="q7o9isc4m1w67l73tdd88jtpqraop2e" xml:space="preserve">{{ActorActress
| 作品名 = 霧島野乃子
}}
== 経歴 ==
'''霧島野乃子'''は映画監督。海辺の町で育った。のちに上京した。

== あらすじ ==
結末が高く評価された。 [[霧の郵便局]]

[[Category:1931年生]]</text>
      <sha1>q7o9isc4m1w67l73tdd88jtpqraop2e</sha1>
    </revision>
  </page>
  <page>
    <title>青葉高校将棋部 (1955年の映画)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="732" sha1="228y1r5nkeh3jb5ayos0txkf7o2r9de" xml:space="preserve">{{Infobox Film
| 作品名 = 青葉高校将棋部
| 監督 = [[霧島野乃子]]
| 公開 = 1955
}}
『'''青葉高校将棋部'''』は、1955年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
&lt;!-- Keep this summary short. --&gt;
部員が二人だけの[[将棋]]部に廃部の知らせが届く。部長の健太は転校生を誘う。三人は毎晩特訓を重ねる。大会では決勝で敗れる。しかし翌日、入部希望者が列を作る。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/ja/5 |title=青葉高校将棋部}}&lt;/ref&gt;

== 評価 ==
結末が高く評価された。&lt;ref&gt;''青葉高校将棋部'', 1955.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1955年の映画]]</text>
      <sha1>228y1r5nkeh3jb5ayos0txkf7o2r9de</sha1>
    </revision>
  </page>
  <page>
    <title>失われたフィルム</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="356" sha1="awl1flh7hioznbg1nj5oeypo7hxql9d" xml:space="preserve">{{Infobox Film
| 作品名 = 失われたフィルム
| 監督 = [[沢渡源一]]
| 公開 = 1955
}}
『'''失われたフィルム'''』は、1955年に公開された[[沢渡源一]]監督の映画。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''失われたフィルム'', 1955.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1955年の映画]]</text>
      <sha1>awl1flh7hioznbg1nj5oeypo7hxql9d</sha1>
    </revision>
  </page>
  <page>
    <title>海鳴りの島</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="506" sha1="7am3qhrj60fc2zl60do9wv7uxjc58p4" xml:space="preserve">{{Infobox Film
| 作品名 = 海鳴りの島
| 監督 = [[霧島野乃子]]
| 公開 = 1987
}}
『'''海鳴りの島'''』は、1987年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
{{読み仮名|海女|あま}}の美津は海底で古い鐘を見つける。島の人々が引き揚げると、その夜から不漁が止まる。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''海鳴りの島'', 1987.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1987年の映画]]</text>
      <sha1>7am3qhrj60fc2zl60do9wv7uxjc58p4</sha1>
    </revision>
  </page>
  <page>
    <title>ノート:霧の郵便局</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="94" sha1="bd4pnaswmq1j6cny6mquaudf2nn8zh5" xml:space="preserve">== あらすじ ==
あらすじは短くすべきでしょうか。私はそう思います。</text>
      <sha1>bd4pnaswmq1j6cny6mquaudf2nn8zh5</sha1>
    </revision>
  </page>
  <page>
    <title>時計塔の泥棒</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="569" sha1="q8jh1gnuhsq3k5j27t2az32na11msfk" xml:space="preserve">{{Infobox Film
| 作品名 = 時計塔の泥棒
| 監督 = [[霧島野乃子]]
| 公開 = 2002
}}
『'''時計塔の泥棒'''』は、2002年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
泥棒が時計塔に盗んだ宝石を隠す。十年後に出所すると、塔は交番になっていた。彼は掃除係として通い始める。いつしか宝石のことを忘れてしまう。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''時計塔の泥棒'', 2002.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:2002年の映画]]</text>
      <sha1>q8jh1gnuhsq3k5j27t2az32na11msfk</sha1>
    </revision>
  </page>
  <page>
    <title>静かな一日</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="525" sha1="g5d0jm8u19ee2jr7z9ah2dy19re0s7e" xml:space="preserve">{{Infobox Film
| 作品名 = 静かな一日
| 監督 = [[霧島野乃子]]
| 公開 = 1960
}}
『'''静かな一日'''』は、1960年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
[[ファイル:Sample still 103.jpg|サムネイル|物語の一場面 ([[1960]])]]
&lt;!-- Keep this summary short. --&gt;
庭師が一日かけて一本の松を整える。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''静かな一日'', 1960.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1960年の映画]]</text>
      <sha1>g5d0jm8u19ee2jr7z9ah2dy19re0s7e</sha1>
    </revision>
  </page>
  <page>
    <title>母の弁当</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="696" sha1="m70sk6to1epeu4ryaebx8e404xecit9" xml:space="preserve">{{基礎情報 書籍
| 作品名 = 母の弁当
| 著者 = [[霧島野乃子]]
| 公開 = 1971
}}
『'''母の弁当'''』は、1971年に発表された[[霧島野乃子]]の小説。

== あらすじ ==
[[ファイル:Sample still 8.jpg|サムネイル|物語の一場面 ([[1971]])]]
会社員の誠は母と喧嘩して家を出る。数年後、母が入院したと聞く。誠は初めて弁当を作り、病室を訪ねる。母は「塩辛い」と笑う。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/ja/8 |title=母の弁当}}&lt;/ref&gt;

== 評価 ==
結末が高く評価された。&lt;ref&gt;''母の弁当'', 1971.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1971年の小説]]</text>
      <sha1>m70sk6to1epeu4ryaebx8e404xecit9</sha1>
    </revision>
  </page>
  <page>
    <title>星を売る少女</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="533" sha1="lkzwbkx4u1eushxt7xl9jt8k9qe9t87" xml:space="preserve">{{Infobox Film
| 作品名 = 星を売る少女
| 監督 = [[霧島野乃子]]
| 公開 = 2005
}}
『'''星を売る少女'''』は、2005年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
少女が川で光る石を拾う。町で売ると、夜空から星が一つ消える。少女は慌てて石を買い戻す。川へ返すと、星は再び輝く。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''星を売る少女'', 2005.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:2005年の映画]]</text>
      <sha1>lkzwbkx4u1eushxt7xl9jt8k9qe9t87</sha1>
    </revision>
  </page>
  <page>
    <title>花火師の夏</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="545" sha1="32n4y2s7ast1e3o2mr87snrhxojrz2c" xml:space="preserve">{{Infobox Film
| 作品名 = 花火師の夏
| 監督 = [[沢渡源一]]
| 公開 = 1958
}}
『'''花火師の夏'''』は、1958年に公開された[[沢渡源一]]監督の映画。

== ストーリー ==
花火師の源蔵は事故で右手を痛める。娘が代わりに玉を作ると申し出る。源蔵は反対するが、ついに折れる。祭りの夜、娘の花火が空に開く。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''花火師の夏'', 1958.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1958年の映画]]</text>
      <sha1>32n4y2s7ast1e3o2mr87snrhxojrz2c</sha1>
    </revision>
  </page>
  <page>
    <title>終電のあとで</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="599" sha1="kxjsk0m9mpcgihuig79eb93cbiaokf1" xml:space="preserve">{{Infobox Film
| 作品名 = 終電のあとで
| 監督 = [[霧島野乃子]]
| 公開 = 2006
}}
『'''終電のあとで'''』は、2006年に公開された[[霧島野乃子]]監督の映画。

== あらすじ ==
終電を逃した二人が駅前で出会う。二人は線路沿いを朝まで歩く。名前を聞かないまま、始発で別れる。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/ja/11 |title=終電のあとで}}&lt;/ref&gt;

== 評価 ==
結末が高く評価された。&lt;ref&gt;''終電のあとで'', 2006.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:2006年の映画]]</text>
      <sha1>kxjsk0m9mpcgihuig79eb93cbiaokf1</sha1>
    </revision>
  </page>
  <page>
    <title>狐の診療所</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="575" sha1="6j5g8ndqcnexdd9f8x43kqcwxdc125a" xml:space="preserve">{{基礎情報 書籍
| 作品名 = 狐の診療所
| 著者 = [[霧島野乃子]]
| 公開 = 1983
}}
『'''狐の診療所'''』は、1983年に発表された[[霧島野乃子]]の小説。

== あらすじ ==
&lt;!-- Keep this summary short. --&gt;
若い医者が罠にかかった[[狐]]を助ける。冬になり、村で熱病が広がる。薬が尽きた夜、戸口に薬草が積まれている。村人は皆回復する。

== 評価 ==
結末が高く評価された。&lt;ref&gt;''狐の診療所'', 1983.&lt;/ref&gt;

== 脚注 ==
&lt;references /&gt;

[[Category:1983年の小説]]</text>
      <sha1>6j5g8ndqcnexdd9f8x43kqcwxdc125a</sha1>
    </revision>
  </page>
</mediawiki>
