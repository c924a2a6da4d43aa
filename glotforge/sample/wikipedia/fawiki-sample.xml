<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="fa">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>ویکی‌پدیا</sitename>
    <dbname>fawiki</dbname>
    <base>https://fa.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">بحث</namespace>
      <namespace key="6" case="first-letter">پرونده</namespace>
      <namespace key="10" case="first-letter">الگو</namespace>
      <namespace key="14" case="first-letter">رده</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>قالی نیمه‌کاره</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="849" sha1="jdcm1o9h1xubtpcuoy64cc1doho4hfj" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = قالی نیمه‌کاره
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 1990
}}
'''''قالی نیمه‌کاره''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 1990 است.

== خلاصه داستان ==
مادربزرگ پیش از تمام کردن [[قالی]] از دنیا می‌رود. نوه‌اش مریم تصمیم می‌گیرد آن را تمام کند. او در نقش قالی نقشهٔ یک باغ را می‌بیند. سرانجام باغ را پیدا می‌کند و در آن درختی می‌کارد.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''قالی نیمه‌کاره'', 1990.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1990 (میلادی)]]</text>
      <sha1>jdcm1o9h1xubtpcuoy64cc1doho4hfj</sha1>
    </revision>
  </page>
  <page>
    <title>دوچرخهٔ آبی</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="870" sha1="6qmwx79ljed67u2jiqqrb2srgltnos4" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = دوچرخهٔ آبی
| کارگردان = [[مهتاب سنگابی]]
| سال = 1963
}}
'''''دوچرخهٔ آبی''''' فیلمی به کارگردانی [[مهتاب سنگابی]] محصول سال 1963 است.

== خلاصه داستان ==
رضا تمام تابستان کار می‌کند تا [[دوچرخه]] بخرد. روز خرید، خواهرش بیمار می‌شود. او پول را برای دارو می‌دهد. در پایان، همسایه‌ها دوچرخه‌ای به او هدیه می‌دهند.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fa/2 |title=دوچرخهٔ آبی}}&lt;/ref&gt;

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''دوچرخهٔ آبی'', 1963.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1963 (میلادی)]]</text>
      <sha1>6qmwx79ljed67u2jiqqrb2srgltnos4</sha1>
    </revision>
  </page>
  <page>
    <title>قالی نیمه‌کاره (مهتاب سنگابی)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="قالی نیمه‌کاره" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="52" sha1="j6qgu4m6cp8irh62638oj27gfmnbsbi" xml:space="preserve">#تغییرمسیر [[قالی نیمه‌کاره]]</text>
      <sha1>j6qgu4m6cp8irh62638oj27gfmnbsbi</sha1>
    </revision>
  </page>
  <page>
    <title>قنات خاموش (فیلم 1955)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="781" sha1="dwhl4mr3jhx1v8gtt7gqu3pea3slh2b" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = قنات خاموش
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 1955
}}
'''''قنات خاموش''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 1955 است.

== خلاصه داستان ==
[[پرونده:Sample still 3.jpg|بندانگشتی|صحنه‌ای از داستان ([[1955]])]]
[[قنات]] روستای سنگاب خشک می‌شود. پیرمردی به تنهایی وارد آن می‌شود. پس از سه روز، آب دوباره جاری می‌شود.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''قنات خاموش'', 1955.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1955 (میلادی)]]</text>
      <sha1>dwhl4mr3jhx1v8gtt7gqu3pea3slh2b</sha1>
    </revision>
  </page>
  <page>
    <title>نامه‌ای از بندر</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="737" sha1="84z3vzeq1gqzulcno3v1mhy21a6bzr9" xml:space="preserve">{{جعبه اطلاعات کتاب
| نام = نامه‌ای از بندر
| نویسنده = [[مهتاب سنگابی]]
| سال = 1955
}}
'''''نامه‌ای از بندر''''' رمانی نوشتهٔ [[مهتاب سنگابی]] در سال 1955 است.

== داستان ==
معلمی در ساحل یک بطری پیدا می‌کند. درون آن نامهٔ یک ملوان گمشده است. او نامه را به مادر ملوان می‌رساند. یک سال بعد، ملوان به خانه برمی‌گردد.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''نامه‌ای از بندر'', 1955.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:رمان‌های 1955 (میلادی)]]</text>
      <sha1>84z3vzeq1gqzulcno3v1mhy21a6bzr9</sha1>
    </revision>
  </page>
  <page>
    <title>مهتاب سنگابی</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="375" sha1="29pedlkwzkcb92cq2t6kc0ar2i043gp" xml:space="preserve">{{Infobox person
| نام = مهتاب سنگابی
}}
== زندگی ==
'''مهتاب سنگابی''' کارگردان سینما است. او کنار دریا بزرگ شد. بعدها به پایتخت رفت.

== خلاصه داستان ==
منتقدان پایان آن را ستودند. [[قالی نیمه‌کاره]]

[[رده:زادگان ۱۹۳۱ (میلادی)]]</text>
      <sha1>29pedlkwzkcb92cq2t6kc0ar2i043gp</sha1>
    </revision>
  </page>
  <page>
    <title>انارهای باغ همسایه (فیلم 1958)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="856" sha1="8n1g96dnjiz8b210vn3vee0ps0454gj" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = انارهای باغ همسایه
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 1958
}}
'''''انارهای باغ همسایه''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 1958 است.

== خلاصه داستان ==
&lt;!-- Keep this summary short. --&gt;
پسرکی از باغ همسایه [[انار]] می‌دزدد. صاحب باغ او را می‌بیند و به جای تنبیه، باغبانی یادش می‌دهد.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fa/5 |title=انارهای باغ همسایه}}&lt;/ref&gt;

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''انارهای باغ همسایه'', 1958.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1958 (میلادی)]]</text>
      <sha1>8n1g96dnjiz8b210vn3vee0ps0454gj</sha1>
    </revision>
  </page>
  <page>
    <title>حلقهٔ گمشده در انبار</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="517" sha1="mt5opqhotw2d432b5769fjst3zvbtvo" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = حلقهٔ گمشده در انبار
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 1975
}}
'''''حلقهٔ گمشده در انبار''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 1975 است.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''حلقهٔ گمشده در انبار'', 1975.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1975 (میلادی)]]</text>
      <sha1>mt5opqhotw2d432b5769fjst3zvbtvo</sha1>
    </revision>
  </page>
  <page>
    <title>آخرین اتوبوس</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="845" sha1="s7lq5a1qtj83qn04wfvzm4p1ezg1usi" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = آخرین اتوبوس
| کارگردان = [[مهتاب سنگابی]]
| سال = 1953
}}
'''''آخرین اتوبوس''''' فیلمی به کارگردانی [[مهتاب سنگابی]] محصول سال 1953 است.

== خلاصه داستان ==
برف جاده را می‌بندد و مسافران در قهوه‌خانه‌ای می‌مانند. نیمه‌شب درد زایمان زنی آغاز می‌شود. راننده پیاده به دنبال ماما می‌رود. کودک هنگام سحر به دنیا می‌آید. نام راننده را بر او می‌گذارند.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''آخرین اتوبوس'', 1953.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1953 (میلادی)]]</text>
      <sha1>s7lq5a1qtj83qn04wfvzm4p1ezg1usi</sha1>
    </revision>
  </page>
  <page>
    <title>بحث:قالی نیمه‌کاره</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="107" sha1="6ggg4yp6sfq1qtkuzmoz9lgict5n4rt" xml:space="preserve">== خلاصه داستان ==
آیا داستان باید کوتاه‌تر شود؟ به نظرم بله.</text>
      <sha1>6ggg4yp6sfq1qtkuzmoz9lgict5n4rt</sha1>
    </revision>
  </page>
  <page>
    <title>ساز شکسته</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="708" sha1="jwvh5efbb7u2wcg90saueh5seo9fffd" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = ساز شکسته
| کارگردان = [[مهتاب سنگابی]]
| سال = 2011
}}
'''''ساز شکسته''''' فیلمی به کارگردانی [[مهتاب سنگابی]] محصول سال 2011 است.

== خلاصه داستان ==
نوازنده‌ای پس از مرگ همسرش سازش را می‌شکند. شاگردش پنهانی تکه‌ها را به هم می‌چسباند. استاد با شنیدن صدای آن دوباره می‌نوازد.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''ساز شکسته'', 2011.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 2011 (میلادی)]]</text>
      <sha1>jwvh5efbb7u2wcg90saueh5seo9fffd</sha1>
    </revision>
  </page>
  <page>
    <title>یک روز آرام</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="699" sha1="8xyfnla1ynt402ewji6hl4vbcx5agh1" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = یک روز آرام
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 1968
}}
'''''یک روز آرام''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 1968 است.

== خلاصه داستان ==
[[پرونده:Sample still 103.jpg|بندانگشتی|صحنه‌ای از داستان ([[1968]])]]
&lt;!-- Keep this summary short. --&gt;
کفاشی تمام روز منتظر باران می‌ماند.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''یک روز آرام'', 1968.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 1968 (میلادی)]]</text>
      <sha1>8xyfnla1ynt402ewji6hl4vbcx5agh1</sha1>
    </revision>
  </page>
  <page>
    <title>کلید خانهٔ قدیمی</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="985" sha1="169vg3iaggm0cvc77o8apxs77s4ujrf" xml:space="preserve">{{جعبه اطلاعات کتاب
| نام = کلید خانهٔ قدیمی
| نویسنده = [[بهرام دشت‌نورد]]
| سال = 1969
}}
'''''کلید خانهٔ قدیمی''''' رمانی نوشتهٔ [[بهرام دشت‌نورد]] در سال 1969 است.

== خلاصه داستان ==
[[پرونده:Sample still 8.jpg|بندانگشتی|صحنه‌ای از داستان ([[1969]])]]
نسرین پس از سی سال به شهر خود بازمی‌گردد. او می‌فهمد که خانه‌اش مدرسه شده است. ابتدا به دادگاه شکایت می‌کند. اما با دیدن بچه‌ها شکایتش را پس می‌گیرد.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fa/8 |title=کلید خانهٔ قدیمی}}&lt;/ref&gt;

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''کلید خانهٔ قدیمی'', 1969.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:رمان‌های 1969 (میلادی)]]</text>
      <sha1>169vg3iaggm0cvc77o8apxs77s4ujrf</sha1>
    </revision>
  </page>
  <page>
    <title>شتر گمشده</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="779" sha1="gaq1o49hmmsqtmrbn5ocmz2rimpp80w" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = شتر گمشده
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 2006
}}
'''''شتر گمشده''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 2006 است.

== خلاصه داستان ==
بازرگانی در کویر شترش را گم می‌کند. دختری چوپان رد پای آن را دنبال می‌کند. آن‌ها شتر را کنار چشمه‌ای ناشناخته می‌یابند. بازرگان همان‌جا کاروانسرایی می‌سازد.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''شتر گمشده'', 2006.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 2006 (میلادی)]]</text>
      <sha1>gaq1o49hmmsqtmrbn5ocmz2rimpp80w</sha1>
    </revision>
  </page>
  <page>
    <title>عکاس کوچه</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="658" sha1="jcatmvod14eacagwfwfvf6vfcb5ryot" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = عکاس کوچه
| کارگردان = [[بهرام دشت‌نورد]]
| سال = 2008
}}
'''''عکاس کوچه''''' فیلمی به کارگردانی [[بهرام دشت‌نورد]] محصول سال 2008 است.

== داستان ==
عکاسی در یکی از عکس‌هایش دزدی را می‌بیند. او عکس را به پلیس نشان می‌دهد. دزد همان شب دستگیر می‌شود.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''عکاس کوچه'', 2008.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 2008 (میلادی)]]</text>
      <sha1>jcatmvod14eacagwfwfvf6vfcb5ryot</sha1>
    </revision>
  </page>
  <page>
    <title>شب یلدای ما</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="839" sha1="nxxem7o2s5gce355r7ozg56a95igjrw" xml:space="preserve">{{جعبه اطلاعات فیلم
| نام = شب یلدای ما
| کارگردان = [[مهتاب سنگابی]]
| سال = 2005
}}
'''''شب یلدای ما''''' فیلمی به کارگردانی [[مهتاب سنگابی]] محصول سال 2005 است.

== خلاصه داستان ==
برق شهر در شب یلدا قطع می‌شود. همسایه‌هایی که با هم قهرند دور یک چراغ جمع می‌شوند. تا صبح قصه می‌گویند. وقتی برق می‌آید، کسی نمی‌خواهد برود.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fa/11 |title=شب یلدای ما}}&lt;/ref&gt;

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''شب یلدای ما'', 2005.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:فیلم‌های 2005 (میلادی)]]</text>
      <sha1>nxxem7o2s5gce355r7ozg56a95igjrw</sha1>
    </revision>
  </page>
  <page>
    <title>نانوای کوهستان</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="788" sha1="1acldauyr4bzjui4t3gzu49opx0qz8h" xml:space="preserve">{{جعبه اطلاعات کتاب
| نام = نانوای کوهستان
| نویسنده = [[مهتاب سنگابی]]
| سال = 1984
}}
'''''نانوای کوهستان''''' رمانی نوشتهٔ [[مهتاب سنگابی]] در سال 1984 است.

== خلاصه داستان ==
&lt;!-- Keep this summary short. --&gt;
نانوایی هر شب یک نان پشت در می‌گذارد. روزی بهمن خانه‌اش را دفن می‌کند. سگی که نان‌ها را می‌خورد مردم را به آنجا می‌برد. نانوا زنده بیرون می‌آید.

== بازخورد ==
منتقدان پایان آن را ستودند.&lt;ref&gt;''نانوای کوهستان'', 1984.&lt;/ref&gt;

== منابع ==
&lt;references /&gt;

[[رده:رمان‌های 1984 (میلادی)]]</text>
      <sha1>1acldauyr4bzjui4t3gzu49opx0qz8h</sha1>
    </revision>
  </page>
</mediawiki>
