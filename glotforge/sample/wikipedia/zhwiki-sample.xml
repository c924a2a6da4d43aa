<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="zh">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>zhwiki</dbname>
    <base>https://zh.example.org/wiki/Main_Page</base>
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
    <title>茶山来信</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="470" sha1="hq8e3ubobsni37zrknvxji44dc26lwv" xml:space="preserve">{{电影信息框
| name = 茶山来信
| director = [[沈云岫]]
| released = 2012
}}
《'''茶山来信'''》是[[沈云岫]]执导的2012年电影。

== 剧情 ==
林小梅回到家乡照顾生病的父亲。她发现家里的[[茶园]]已经荒废。她带着村民重新种茶。三年后，父亲喝到了第一杯新茶。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''茶山来信'', 2012.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:2012年电影]]</text>
      <sha1>hq8e3ubobsni37zrknvxji44dc26lwv</sha1>
    </revision>
  </page>
  <page>
    <title>最后一班渡船</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="558" sha1="s8img8vb8c2vurpdqvlrehv8j8c43i1" xml:space="preserve">{{电影信息框
| name = 最后一班渡船
| director = [[沈云岫]]
| released = 1982
}}
《'''最后一班渡船'''》是[[沈云岫]]执导的1982年电影。

== 剧情简介 ==
老船夫在江边捡到一个迷路的男孩。他带着男孩沿江寻找家人。七天后，他们终于找到了男孩的母亲。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/zh/2 |title=最后一班渡船}}&lt;/ref&gt;

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''最后一班渡船'', 1982.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1982年电影]]</text>
      <sha1>s8img8vb8c2vurpdqvlrehv8j8c43i1</sha1>
    </revision>
  </page>
  <page>
    <title>茶山来信 (沈云岫)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="茶山来信" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="27" sha1="12l2euly6vbq8snybp3xes1m91zif1z" xml:space="preserve">#重定向 [[茶山来信]]</text>
      <sha1>12l2euly6vbq8snybp3xes1m91zif1z</sha1>
    </revision>
  </page>
  <page>
    <title>纸鸢 (1968年电影)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="516" sha1="nxse5pgm3qfzcxlytxsq9f1jyiczhtm" xml:space="preserve">{{电影信息框
| name = 纸鸢
| director = [[陆青川]]
| released = 1968
}}
《'''纸鸢'''》是[[陆青川]]执导的1968年电影。

== 剧情 ==
[[File:Sample still 3.jpg|thumb|故事中的一幕 ([[1968]])]]
少年的[[风筝]]落进了一座旧院子。院里的老人帮他修好了风筝。从此少年每天来学手艺。老人去世后，他接下了那间作坊。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''纸鸢'', 1968.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1968年电影]]</text>
      <sha1>nxse5pgm3qfzcxlytxsq9f1jyiczhtm</sha1>
    </revision>
  </page>
  <page>
    <title>面馆夜话</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="503" sha1="io0d27db2d0lzt7to0jamw1zmdz8td9" xml:space="preserve">{{Infobox book
| name = 面馆夜话
| author = [[沈云岫]]
| released = 1985
}}
《'''面馆夜话'''》是[[沈云岫]]于1985年出版的小说。

== 剧情 ==
一个陌生人每晚来面馆点两碗面。老板娘忍不住问他原因。他说另一碗是给失散的弟弟的。老板娘把这件事写在门口。冬至那天，弟弟推门走了进来。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''面馆夜话'', 1985.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1985年小说]]</text>
      <sha1>io0d27db2d0lzt7to0jamw1zmdz8td9</sha1>
    </revision>
  </page>
  <page>
    <title>沈云岫</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="220" sha1="4alehm9v2pjz09dytts4854tx85o43a" xml:space="preserve">{{Infobox person
| name = 沈云岫
}}
== 生平 ==
'''沈云岫'''是电影导演。她在海边长大。后来她搬到了首都。

== 剧情 ==
评论家称赞了结局。 [[茶山来信]]

[[Category:1931年出生]]</text>
      <sha1>4alehm9v2pjz09dytts4854tx85o43a</sha1>
    </revision>
  </page>
  <page>
    <title>云岭小学 (1961年电影)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="574" sha1="cc836zacga6rzld30ozvpgae5ket1dq" xml:space="preserve">{{电影信息框
| name = 云岭小学
| director = [[沈云岫]]
| released = 1961
}}
《'''云岭小学'''》是[[沈云岫]]执导的1961年电影。

== 剧情 ==
&lt;!-- Keep this summary short. --&gt;
年轻的教师来到山里的小学。学生们因为路远常常迟到。她四处筹钱修了一座桥。通桥那天，全班第一次到齐。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/zh/5 |title=云岭小学}}&lt;/ref&gt;

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''云岭小学'', 1961.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1961年电影]]</text>
      <sha1>cc836zacga6rzld30ozvpgae5ket1dq</sha1>
    </revision>
  </page>
  <page>
    <title>遗失的胶片</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="301" sha1="bl2iigvz29lbbc9a7fzeglz8tun2mri" xml:space="preserve">{{电影信息框
| name = 遗失的胶片
| director = [[陆青川]]
| released = 1979
}}
《'''遗失的胶片'''》是[[陆青川]]执导的1979年电影。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''遗失的胶片'', 1979.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1979年电影]]</text>
      <sha1>bl2iigvz29lbbc9a7fzeglz8tun2mri</sha1>
    </revision>
  </page>
  <page>
    <title>画中的猫</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="410" sha1="9yn8n9sf2kisa6ngbfxglani4o8wt33" xml:space="preserve">{{电影信息框
| name = 画中的猫
| director = [[陆青川]]
| released = 1963
}}
《'''画中的猫'''》是[[陆青川]]执导的1963年电影。

== 剧情 ==
穷画家画的[[猫]]在夜里活了过来。它抓光了粮仓的老鼠，天亮前又回到画里。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''画中的猫'', 1963.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1963年电影]]</text>
      <sha1>9yn8n9sf2kisa6ngbfxglani4o8wt33</sha1>
    </revision>
  </page>
  <page>
    <title>Talk:茶山来信</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="58" sha1="77885ur1qer0h302t14dt6qsseylqu8" xml:space="preserve">== 剧情 ==
剧情是否应该缩短？我认为应该。</text>
      <sha1>77885ur1qer0h302t14dt6qsseylqu8</sha1>
    </revision>
  </page>
  <page>
    <title>青石巷疑案</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="478" sha1="l7c8g4xxz65rhq8sxayolbq6d3g3h8o" xml:space="preserve">{{电影信息框
| name = 青石巷疑案
| director = [[沈云岫]]
| released = 2001
}}
《'''青石巷疑案'''》是[[沈云岫]]执导的2001年电影。

== 剧情 ==
古董店的玉杯不翼而飞。警官周明先怀疑店里的伙计。后来他发现窗户是从里面打开的。店主最终承认自己想骗取保险金。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''青石巷疑案'', 2001.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:2001年电影]]</text>
      <sha1>l7c8g4xxz65rhq8sxayolbq6d3g3h8o</sha1>
    </revision>
  </page>
  <page>
    <title>安静的一天</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="452" sha1="hloxhtjbntvs4oi16egzqgfstfndrg5" xml:space="preserve">{{电影信息框
| name = 安静的一天
| director = [[沈云岫]]
| released = 1963
}}
《'''安静的一天'''》是[[沈云岫]]执导的1963年电影。

== 剧情 ==
[[File:Sample still 103.jpg|thumb|故事中的一幕 ([[1963]])]]
&lt;!-- Keep this summary short. --&gt;
一个守门人整天等一封信。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''安静的一天'', 1963.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1963年电影]]</text>
      <sha1>hloxhtjbntvs4oi16egzqgfstfndrg5</sha1>
    </revision>
  </page>
  <page>
    <title>雪夜列车</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="596" sha1="tnnmqerm7hz7v0yc4em0pi7x5afx7gr" xml:space="preserve">{{Infobox book
| name = 雪夜列车
| author = [[沈云岫]]
| released = 1965
}}
《'''雪夜列车'''》是[[沈云岫]]于1965年出版的小说。

== 剧情 ==
[[File:Sample still 8.jpg|thumb|故事中的一幕 ([[1965]])]]
大雪把列车困在山谷里。一位老人突然晕倒。乘客们轮流背着他走向县城。第二天早上，老人在医院醒来。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/zh/8 |title=雪夜列车}}&lt;/ref&gt;

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''雪夜列车'', 1965.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1965年小说]]</text>
      <sha1>tnnmqerm7hz7v0yc4em0pi7x5afx7gr</sha1>
    </revision>
  </page>
  <page>
    <title>棋逢对手</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="475" sha1="3tbtf8elqvixi3umiaci2vuncsiy34b" xml:space="preserve">{{电影信息框
| name = 棋逢对手
| director = [[沈云岫]]
| released = 1990
}}
《'''棋逢对手'''》是[[沈云岫]]执导的1990年电影。

== 剧情 ==
两位老人每天在公园下棋。一天，其中一位没有出现。另一位带着棋盘找遍了全城的医院。最后，他们在病房里下完了那盘棋。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''棋逢对手'', 1990.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1990年电影]]</text>
      <sha1>3tbtf8elqvixi3umiaci2vuncsiy34b</sha1>
    </revision>
  </page>
  <page>
    <title>月亮修理工</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="436" sha1="bry67cu1792gpjrgj9jh8w0beqit8v9" xml:space="preserve">{{电影信息框
| name = 月亮修理工
| director = [[沈云岫]]
| released = 2016
}}
《'''月亮修理工'''》是[[沈云岫]]执导的2016年电影。

== 剧情 ==
小女孩发现月亮缺了一角。她搬来梯子想去修补。爷爷让她先等十五天。月亮果然又圆了。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''月亮修理工'', 2016.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:2016年电影]]</text>
      <sha1>bry67cu1792gpjrgj9jh8w0beqit8v9</sha1>
    </revision>
  </page>
  <page>
    <title>戏班</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="517" sha1="n8q8wi0dsnuu3fe9fzn9mu2au3ymefg" xml:space="preserve">{{电影信息框
| name = 戏班
| director = [[陆青川]]
| released = 2015
}}
《'''戏班'''》是[[陆青川]]执导的2015年电影。

== 剧情 ==
戏班的主角在演出前失声。打杂的阿福被推上舞台。他一开口，全场都安静下来。散场后，班主正式收他为徒。&lt;ref name="notes"&gt;{{cite web |url=https://example.org/zh/11 |title=戏班}}&lt;/ref&gt;

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''戏班'', 2015.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:2015年电影]]</text>
      <sha1>n8q8wi0dsnuu3fe9fzn9mu2au3ymefg</sha1>
    </revision>
  </page>
  <page>
    <title>海边的图书馆</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="520" sha1="gjx2zgim85zbrfy2hxir1b1xzfg8ifu" xml:space="preserve">{{Infobox book
| name = 海边的图书馆
| author = [[沈云岫]]
| released = 1979
}}
《'''海边的图书馆'''》是[[沈云岫]]于1979年出版的小说。

== 故事简介 ==
&lt;!-- Keep this summary short. --&gt;
退休的水手把旧船改成[[图书馆]]。台风把船卷到了对岸的小岛。岛上的孩子第一次读到了故事书。水手决定留在那里。

== 评价 ==
评论家称赞了结局。&lt;ref&gt;''海边的图书馆'', 1979.&lt;/ref&gt;

== 参考资料 ==
&lt;references /&gt;

[[Category:1979年小说]]</text>
      <sha1>gjx2zgim85zbrfy2hxir1b1xzfg8ifu</sha1>
    </revision>
  </page>
</mediawiki>
