<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="tr">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Vikipedi</sitename>
    <dbname>trwiki</dbname>
    <base>https://tr.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Tartışma</namespace>
      <namespace key="6" case="first-letter">Dosya</namespace>
      <namespace key="10" case="first-letter">Şablon</namespace>
      <namespace key="14" case="first-letter">Kategori</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Son Vapur</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="510" sha1="b2h5esy2jpntu4pc8u3mlecs5er3ctn" xml:space="preserve">{{Film bilgi kutusu
| ad = Son Vapur
| yönetmen = [[Nermin Akyazgan]]
| yıl = 1992
}}
'''''Son Vapur''''', [[Nermin Akyazgan]] tarafından yönetilen 1992 yapımı bir filmdir.

== Konusu ==
Kaptan Nuri emekli olmadan önce son seferine çıkar. Yolda yoğun bir sis bastırır. Nuri, kıyıdaki sesleri dinleyerek yolu bulur. Yolcular onu iskelede alkışlarla uğurlar.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Son Vapur'', 1992.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1992 filmleri]]</text>
      <sha1>b2h5esy2jpntu4pc8u3mlecs5er3ctn</sha1>
    </revision>
  </page>
  <page>
    <title>Zeytin Ağacının Gölgesi</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="660" sha1="9q943les5f53snlmfvezdhcxt9gy98s" xml:space="preserve">{{Film bilgi kutusu
| ad = Zeytin Ağacının Gölgesi
| yönetmen = [[Nermin Akyazgan]]
| yıl = 2004
}}
'''''Zeytin Ağacının Gölgesi''''', [[Nermin Akyazgan]] tarafından yönetilen 2004 yapımı bir filmdir.

== Konusu ==
Bir şirket köyün [[zeytin]]liğini satın almak ister. Yaşlı Emine tarlasını satmayı reddeder. Zamanla komşuları da ona katılır. Sonunda şirket köyden ayrılır.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/tr/2 |title=Zeytin Ağacının Gölgesi}}&lt;/ref&gt;

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Zeytin Ağacının Gölgesi'', 2004.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:2004 filmleri]]</text>
      <sha1>9q943les5f53snlmfvezdhcxt9gy98s</sha1>
    </revision>
  </page>
  <page>
    <title>Son Vapur (Nermin Akyazgan)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Son Vapur" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="28" sha1="cxbbwmtjk2bp70uo0gm5i43rsqa0as8" xml:space="preserve">#YÖNLENDİRME [[Son Vapur]]</text>
      <sha1>cxbbwmtjk2bp70uo0gm5i43rsqa0as8</sha1>
    </revision>
  </page>
  <page>
    <title>Simitçinin Rüyası (film, 1961)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="558" sha1="g7iv43zd0w5ujcal59vq0i6zsve63br" xml:space="preserve">{{Film bilgi kutusu
| ad = Simitçinin Rüyası
| yönetmen = [[Nermin Akyazgan]]
| yıl = 1961
}}
'''''Simitçinin Rüyası''''', [[Nermin Akyazgan]] tarafından yönetilen 1961 yapımı bir filmdir.

== Konusu ==
[[Dosya:Sample still 3.jpg|küçükresim|Bir sahne ([[1961]])]]
Genç bir simitçi yolda dolu bir cüzdan bulur. Sahibini üç gün boyunca arar. Cüzdanın sahibi ona küçük bir fırın açar.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Simitçinin Rüyası'', 1961.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1961 filmleri]]</text>
      <sha1>g7iv43zd0w5ujcal59vq0i6zsve63br</sha1>
    </revision>
  </page>
  <page>
    <title>Kayıp Kilim</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="554" sha1="0w3xu1lkwlf8jazqs8p42rbi4hu1deq" xml:space="preserve">{{Kitap bilgi kutusu
| ad = Kayıp Kilim
| yazar = [[Cevdet Ilgazlı]]
| yıl = 1963
}}
'''''Kayıp Kilim''''', [[Cevdet Ilgazlı]] tarafından yazılan 1963 tarihli bir romandır.

== Konu ==
Müzeden değerli bir [[kilim]] çalınır. Komiser Deniz yerde mavi bir iplik bulur. İplik onu yaşlı bir dokumacıya götürür. Kadın, kilimi annesinin dokuduğunu anlatır. Müze, etikete annesinin adını yazar.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Kayıp Kilim'', 1963.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1963 romanları]]</text>
      <sha1>0w3xu1lkwlf8jazqs8p42rbi4hu1deq</sha1>
    </revision>
  </page>
  <page>
    <title>Nermin Akyazgan</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="247" sha1="6jrdxm561bo4bkjxh5karce7rxs4p5v" xml:space="preserve">{{Kişi bilgi kutusu
| ad = Nermin Akyazgan
}}
== Hayatı ==
'''Nermin Akyazgan''' bir yönetmendir. Deniz kıyısında büyüdü. Sonra başkente taşındı.

== Konusu ==
Eleştirmenler sonunu övdü. [[Son Vapur]]

[[Kategori:1931 doğumlular]]</text>
      <sha1>6jrdxm561bo4bkjxh5karce7rxs4p5v</sha1>
    </revision>
  </page>
  <page>
    <title>Karlı Geçit (film, 1983)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="633" sha1="rtdpal037owxeuvtpzvf5qpbmtvjku8" xml:space="preserve">{{Film bilgi kutusu
| ad = Karlı Geçit
| yönetmen = [[Nermin Akyazgan]]
| yıl = 1983
}}
'''''Karlı Geçit''''', [[Nermin Akyazgan]] tarafından yönetilen 1983 yapımı bir filmdir.

== Konusu ==
&lt;!-- Keep this summary short. --&gt;
Bir öğretmen dağ köyüne atanır. Okulun çatısının çöktüğünü görür. Dersleri bütün kış kahvehanede yapar. Baharda köylüler yeni bir okul inşa eder.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/tr/5 |title=Karlı Geçit}}&lt;/ref&gt;

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Karlı Geçit'', 1983.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1983 filmleri]]</text>
      <sha1>rtdpal037owxeuvtpzvf5qpbmtvjku8</sha1>
    </revision>
  </page>
  <page>
    <title>Kayıp Makara</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="327" sha1="seuf0xlvi0cv1a0hbmjw0cv547vfuhc" xml:space="preserve">{{Film bilgi kutusu
| ad = Kayıp Makara
| yönetmen = [[Cevdet Ilgazlı]]
| yıl = 2019
}}
'''''Kayıp Makara''''', [[Cevdet Ilgazlı]] tarafından yönetilen 2019 yapımı bir filmdir.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Kayıp Makara'', 2019.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:2019 filmleri]]</text>
      <sha1>seuf0xlvi0cv1a0hbmjw0cv547vfuhc</sha1>
    </revision>
  </page>
  <page>
    <title>Çay Saati</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="454" sha1="kf61u9wr3uan50szq920o9jhvgj6b0p" xml:space="preserve">{{Film bilgi kutusu
| ad = Çay Saati
| yönetmen = [[Cevdet Ilgazlı]]
| yıl = 1953
}}
'''''Çay Saati''''', [[Cevdet Ilgazlı]] tarafından yönetilen 1953 yapımı bir filmdir.

== Konusu ==
İki kardeş bir çaydanlık yüzünden küser. Kırk yıl sonra çaydanlığın sahte olduğunu öğrenip barışırlar.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Çay Saati'', 1953.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1953 filmleri]]</text>
      <sha1>kf61u9wr3uan50szq920o9jhvgj6b0p</sha1>
    </revision>
  </page>
  <page>
    <title>Tartışma:Son Vapur</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="50" sha1="e52jt8h29vwh7hdahz253r1tz5nno3z" xml:space="preserve">== Konusu ==
Konu kısaltılmalı mı? Bence evet.</text>
      <sha1>e52jt8h29vwh7hdahz253r1tz5nno3z</sha1>
    </revision>
  </page>
  <page>
    <title>Güvercinci (film, 1967)</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="527" sha1="tbsj451fo9i2arudyn0sus3gagvlsz1" xml:space="preserve">{{Film bilgi kutusu
| ad = Güvercinci
| yönetmen = [[Nermin Akyazgan]]
| yıl = 1967
}}
'''''Güvercinci''''', [[Nermin Akyazgan]] tarafından yönetilen 1967 yapımı bir filmdir.

== Konusu ==
Ali çatıda [[güvercin]] besler. Bir gün kuşlardan biri ayağında bir notla döner. Ali cevap yazar ve mektuplaşma başlar. Aylar sonra notları karşı komşusunun yazdığını anlar.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Güvercinci'', 1967.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1967 filmleri]]</text>
      <sha1>tbsj451fo9i2arudyn0sus3gagvlsz1</sha1>
    </revision>
  </page>
  <page>
    <title>Sakin Bir Gün</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="494" sha1="joopkda37qf08ooz10ycy1tk2fdwndd" xml:space="preserve">{{Film bilgi kutusu
| ad = Sakin Bir Gün
| yönetmen = [[Cevdet Ilgazlı]]
| yıl = 1961
}}
'''''Sakin Bir Gün''''', [[Cevdet Ilgazlı]] tarafından yönetilen 1961 yapımı bir filmdir.

== Konusu ==
[[Dosya:Sample still 103.jpg|küçükresim|Bir sahne ([[1961]])]]
&lt;!-- Keep this summary short. --&gt;
Bir terzi bütün gün pencereden sokağı izler.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Sakin Bir Gün'', 1961.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1961 filmleri]]</text>
      <sha1>joopkda37qf08ooz10ycy1tk2fdwndd</sha1>
    </revision>
  </page>
  <page>
    <title>Bozkırda Bir Tren</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="662" sha1="sjjdwbw0fmk46u8mal8tce17rhzv1r4" xml:space="preserve">{{Kitap bilgi kutusu
| ad = Bozkırda Bir Tren
| yazar = [[Cevdet Ilgazlı]]
| yıl = 2016
}}
'''''Bozkırda Bir Tren''''', [[Cevdet Ilgazlı]] tarafından yazılan 2016 tarihli bir romandır.

== Konusu ==
[[Dosya:Sample still 8.jpg|küçükresim|Bir sahne ([[2016]])]]
Tren bozkırın ortasında bozulur. Yolcular önce kavga eder. Akşam olunca yemeklerini paylaşırlar. Sabah yardım geldiğinde hepsi dost olmuştur.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/tr/8 |title=Bozkırda Bir Tren}}&lt;/ref&gt;

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Bozkırda Bir Tren'', 2016.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:2016 romanları]]</text>
      <sha1>sjjdwbw0fmk46u8mal8tce17rhzv1r4</sha1>
    </revision>
  </page>
  <page>
    <title>Bakırcının Çırağı</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="507" sha1="c3qyuusltpg5yajr2xo02zg46j0opo3" xml:space="preserve">{{Film bilgi kutusu
| ad = Bakırcının Çırağı
| yönetmen = [[Nermin Akyazgan]]
| yıl = 1974
}}
'''''Bakırcının Çırağı''''', [[Nermin Akyazgan]] tarafından yönetilen 1974 yapımı bir filmdir.

== Konusu ==
Bir çırak ustasının en güzel tepsisini ezer. Korkudan geceleri yenisini yapar. Usta farkı görür ve dükkânı ona bırakır.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Bakırcının Çırağı'', 1974.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1974 filmleri]]</text>
      <sha1>c3qyuusltpg5yajr2xo02zg46j0opo3</sha1>
    </revision>
  </page>
  <page>
    <title>Sünger Avcısı</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="541" sha1="cg4nbm8n1iq0651gglkjhaxr2x1s8bk" xml:space="preserve">{{Film bilgi kutusu
| ad = Sünger Avcısı
| yönetmen = [[Nermin Akyazgan]]
| yıl = 2009
}}
'''''Sünger Avcısı''''', [[Nermin Akyazgan]] tarafından yönetilen 2009 yapımı bir filmdir.

== Konu ==
Kerem babasının borcu için denize dalar. Derinde batık bir gemi keşfeder. Kaçakçılar ona büyük para teklif eder. Kerem ise batığı müzeye bildirir. Aldığı ödülle borcu öder.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Sünger Avcısı'', 2009.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:2009 filmleri]]</text>
      <sha1>cg4nbm8n1iq0651gglkjhaxr2x1s8bk</sha1>
    </revision>
  </page>
  <page>
    <title>Düğün Davulu</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="566" sha1="dsy5t3tlbmx21japbsp54fcy249jiht" xml:space="preserve">{{Film bilgi kutusu
| ad = Düğün Davulu
| yönetmen = [[Nermin Akyazgan]]
| yıl = 1994
}}
'''''Düğün Davulu''''', [[Nermin Akyazgan]] tarafından yönetilen 1994 yapımı bir filmdir.

== Konusu ==
Düğün sabahı davulcu ortadan kaybolur. Damat onu komşu köyde bulur. İki köy düğünlerini birlikte yapmaya karar verir.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/tr/11 |title=Düğün Davulu}}&lt;/ref&gt;

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Düğün Davulu'', 1994.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1994 filmleri]]</text>
      <sha1>dsy5t3tlbmx21japbsp54fcy249jiht</sha1>
    </revision>
  </page>
  <page>
    <title>Fenerdeki Işık</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="571" sha1="na6zos05k80cltcycxqegjgvmqdn1kn" xml:space="preserve">{{Kitap bilgi kutusu
| ad = Fenerdeki Işık
| yazar = [[Cevdet Ilgazlı]]
| yıl = 1977
}}
'''''Fenerdeki Işık''''', [[Cevdet Ilgazlı]] tarafından yazılan 1977 tarihli bir romandır.

== Konusu ==
&lt;!-- Keep this summary short. --&gt;
Küçük Elif terk edilmiş fenerde bir ışık görür. Gece gizlice oraya tırmanır. İçeride ders çalışan yoksul bir çocukla tanışır. Ertesi gün ona kendi lambasını getirir.

== Tepkiler ==
Eleştirmenler sonunu övdü.&lt;ref&gt;''Fenerdeki Işık'', 1977.&lt;/ref&gt;

== Kaynakça ==
&lt;references /&gt;

[[Kategori:1977 romanları]]</text>
      <sha1>na6zos05k80cltcycxqegjgvmqdn1kn</sha1>
    </revision>
  </page>
</mediawiki>
