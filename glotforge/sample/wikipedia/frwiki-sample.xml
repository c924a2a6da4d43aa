<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="fr">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipédia</sitename>
    <dbname>frwiki</dbname>
    <base>https://fr.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Discussion</namespace>
      <namespace key="6" case="first-letter">Fichier</namespace>
      <namespace key="10" case="first-letter">Modèle</namespace>
      <namespace key="14" case="first-letter">Catégorie</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Le Parfum de Valbrune</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="583" sha1="mhdofegqn8pfxlzk1209jalpaggzq39" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Le Parfum de Valbrune
| réalisation = [[Odile Varenne]]
| année = 1999
}}
'''''Le Parfum de Valbrune''''' est un film réalisé par [[Odile Varenne]], sorti en 1999.

== Synopsis ==
Camille Roche, [[parfumeur|parfumeuse]] à Valbrune, perd l'odorat. Elle cache d'abord son mal à ses clients. Son jeune livreur devient alors son nez. Ensemble, ils créent leur plus grand succès.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Le Parfum de Valbrune'', 1999.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1999]]</text>
      <sha1>mhdofegqn8pfxlzk1209jalpaggzq39</sha1>
    </revision>
  </page>
  <page>
    <title>L'Écluse numéro neuf</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="667" sha1="94yh3mz33w0vv1mhg0a4gerwt2roqpy" xml:space="preserve">{{Infobox Cinéma (film)
| titre = L'Écluse numéro neuf
| réalisation = [[Gaspard Lenoy]]
| année = 1996
}}
'''''L'Écluse numéro neuf''''' est un film réalisé par [[Gaspard Lenoy]], sorti en 1996.

== Résumé ==
Le {{date|2|avril|1950}}, une péniche vide arrive à l'[[écluse]]. L'éclusier y découvre un bébé. Il l'élève comme sa fille. Vingt ans plus tard, la mère revient la chercher.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fr/2 |title=L'Écluse numéro neuf}}&lt;/ref&gt;

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''L'Écluse numéro neuf'', 1996.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1996]]</text>
      <sha1>94yh3mz33w0vv1mhg0a4gerwt2roqpy</sha1>
    </revision>
  </page>
  <page>
    <title>Le Parfum de Valbrune (Odile Varenne)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Le Parfum de Valbrune" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="38" sha1="exf0vh5qrpyku7z9tfvi5q7uqdv0780" xml:space="preserve">#REDIRECTION [[Le Parfum de Valbrune]]</text>
      <sha1>exf0vh5qrpyku7z9tfvi5q7uqdv0780</sha1>
    </revision>
  </page>
  <page>
    <title>Un dimanche sans pain</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="592" sha1="4lo68hxamlnrym37h8mhv2hhjmgl96h" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Un dimanche sans pain
| réalisation = [[Odile Varenne]]
| année = 1975
}}
'''''Un dimanche sans pain''''' est un film réalisé par [[Odile Varenne]], sorti en 1975.

== Synopsis ==
[[Fichier:Sample still 3.jpg|vignette|Une scène ([[1975]])]]
Le boulanger du village se met en grève. Les habitants essaient de faire leur pain eux-mêmes. Après ce désastre, ils viennent tous s'excuser.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Un dimanche sans pain'', 1975.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1975]]</text>
      <sha1>4lo68hxamlnrym37h8mhv2hhjmgl96h</sha1>
    </revision>
  </page>
  <page>
    <title>La Funambule</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="569" sha1="hk3h6kagg7rngbd0a8r726dh9z5u4y3" xml:space="preserve">{{Infobox Livre
| titre = La Funambule
| auteur = [[Gaspard Lenoy]]
| année = 2004
}}
'''''La Funambule''''' est un roman de [[Gaspard Lenoy]], paru en 2004.

== Synopsis ==
Une acrobate tombe de son fil et quitte le [[cirque]]. Elle devient laveuse de vitres. Un jour, elle aperçoit un enfant sur une corniche. Elle traverse la rue sur un câble pour le sauver. Le soir même, elle retourne sous le chapiteau.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''La Funambule'', 2004.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Roman paru en 2004]]</text>
      <sha1>hk3h6kagg7rngbd0a8r726dh9z5u4y3</sha1>
    </revision>
  </page>
  <page>
    <title>Odile Varenne</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="277" sha1="6409ayg5cmcj1s1zjafqqkza5ustzia" xml:space="preserve">{{Infobox Biographie2
| titre = Odile Varenne
}}
== Biographie ==
'''Odile Varenne''' est une réalisatrice. Elle grandit au bord de la mer. Elle gagne ensuite la capitale.

== Synopsis ==
La critique a salué la fin. [[Le Parfum de Valbrune]]

[[Catégorie:Naissance en 1931]]</text>
      <sha1>6409ayg5cmcj1s1zjafqqkza5ustzia</sha1>
    </revision>
  </page>
  <page>
    <title>Les Vendanges de minuit</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="699" sha1="50x6cypjf9si8rzsze71qlzrm8gmref" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Les Vendanges de minuit
| réalisation = [[Odile Varenne]]
| année = 1996
}}
'''''Les Vendanges de minuit''''' est un film réalisé par [[Odile Varenne]], sorti en 1996.

== Synopsis ==
&lt;!-- Keep this summary short. --&gt;
La grêle menace les vignes de M. Aubry. Il réveille tout le village en sonnant les cloches. On vendange à la lueur des phares. L'orage éclate juste après le dernier panier.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fr/5 |title=Les Vendanges de minuit}}&lt;/ref&gt;

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Les Vendanges de minuit'', 1996.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1996]]</text>
      <sha1>50x6cypjf9si8rzsze71qlzrm8gmref</sha1>
    </revision>
  </page>
  <page>
    <title>La Bobine égarée</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="359" sha1="hbss7a68m747zjc9pcrutl2h1dr1iy1" xml:space="preserve">{{Infobox Cinéma (film)
| titre = La Bobine égarée
| réalisation = [[Gaspard Lenoy]]
| année = 1952
}}
'''''La Bobine égarée''''' est un film réalisé par [[Gaspard Lenoy]], sorti en 1952.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''La Bobine égarée'', 1952.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1952]]</text>
      <sha1>hbss7a68m747zjc9pcrutl2h1dr1iy1</sha1>
    </revision>
  </page>
  <page>
    <title>Le Voleur de chaises</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="491" sha1="9rxhdzz49sov6nkb4ufkiw1ewihl7lf" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Le Voleur de chaises
| réalisation = [[Gaspard Lenoy]]
| année = 1982
}}
'''''Le Voleur de chaises''''' est un film réalisé par [[Gaspard Lenoy]], sorti en 1982.

== Synopsis ==
Un inconnu vole toutes les chaises du jardin public. On les retrouve sur la plage, tournées vers l'éclipse.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Le Voleur de chaises'', 1982.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1982]]</text>
      <sha1>9rxhdzz49sov6nkb4ufkiw1ewihl7lf</sha1>
    </revision>
  </page>
  <page>
    <title>Discussion:Le Parfum de Valbrune</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="60" sha1="3d0gmmntdz5ov48lrajp0afcpx83x0m" xml:space="preserve">== Synopsis ==
Faut-il raccourcir le résumé ? Je le pense.</text>
      <sha1>3d0gmmntdz5ov48lrajp0afcpx83x0m</sha1>
    </revision>
  </page>
  <page>
    <title>Terminus Saint-Orme</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="531" sha1="6r13817ijvma932774s7ret1i7yhzfb" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Terminus Saint-Orme
| réalisation = [[Odile Varenne]]
| année = 1990
}}
'''''Terminus Saint-Orme''''' est un film réalisé par [[Odile Varenne]], sorti en 1990.

== Synopsis ==
Paul s'endort dans le train et se réveille au terminus. Il doit passer la nuit chez la garde-barrière. Le lendemain, il rate exprès le premier train.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Terminus Saint-Orme'', 1990.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1990]]</text>
      <sha1>6r13817ijvma932774s7ret1i7yhzfb</sha1>
    </revision>
  </page>
  <page>
    <title>Une journée calme</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="521" sha1="5m6z7vpaur4wiikur1j24rpmjko4rbv" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Une journée calme
| réalisation = [[Odile Varenne]]
| année = 1972
}}
'''''Une journée calme''''' est un film réalisé par [[Odile Varenne]], sorti en 1972.

== Synopsis ==
[[Fichier:Sample still 103.jpg|vignette|Une scène ([[1972]])]]
&lt;!-- Keep this summary short. --&gt;
Un libraire relit le même livre tout un hiver.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Une journée calme'', 1972.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1972]]</text>
      <sha1>5m6z7vpaur4wiikur1j24rpmjko4rbv</sha1>
    </revision>
  </page>
  <page>
    <title>La Dictée</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="657" sha1="653m207jsanpubu4d0yh1f27w06beol" xml:space="preserve">{{Infobox Livre
| titre = La Dictée
| auteur = [[Gaspard Lenoy]]
| année = 1955
}}
'''''La Dictée''''' est un roman de [[Gaspard Lenoy]], paru en 1955.

== Synopsis ==
[[Fichier:Sample still 8.jpg|vignette|Une scène ([[1955]])]]
Un ministre reçoit une lettre de menaces pleine de fautes. Son ancienne institutrice reconnaît ces erreurs. Elle le convoque dans sa classe. Il avoue avoir écrit la lettre lui-même.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fr/8 |title=La Dictée}}&lt;/ref&gt;

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''La Dictée'', 1955.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Roman paru en 1955]]</text>
      <sha1>653m207jsanpubu4d0yh1f27w06beol</sha1>
    </revision>
  </page>
  <page>
    <title>Marée basse</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="530" sha1="p1p583k6s4wmkreafsw8h3fne9p1g88" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Marée basse
| réalisation = [[Gaspard Lenoy]]
| année = 1973
}}
'''''Marée basse''''' est un film réalisé par [[Gaspard Lenoy]], sorti en 1973.

== Synopsis ==
Deux enfants trouvent un coffre dans la vase. Ils le traînent jusqu'au port avant la marée. Il ne contient que des partitions. La fanfare les joue à la fête du village.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Marée basse'', 1973.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 1973]]</text>
      <sha1>p1p583k6s4wmkreafsw8h3fne9p1g88</sha1>
    </revision>
  </page>
  <page>
    <title>Le Refuge des Aiguilles</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="572" sha1="71z4nnyom6lnv4up4oo8qxtrhdgtqhj" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Le Refuge des Aiguilles
| réalisation = [[Gaspard Lenoy]]
| année = 2006
}}
'''''Le Refuge des Aiguilles''''' est un film réalisé par [[Gaspard Lenoy]], sorti en 2006.

== Synopsis ==
Une gardienne de refuge accueille un voyageur blessé. La radio annonce qu'un détenu s'est évadé. Elle le soigne malgré sa peur. Au dégel, il redescend se livrer aux gendarmes.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Le Refuge des Aiguilles'', 2006.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 2006]]</text>
      <sha1>71z4nnyom6lnv4up4oo8qxtrhdgtqhj</sha1>
    </revision>
  </page>
  <page>
    <title>Madame Zéro</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="652" sha1="lrzcnxxn5uvwct71v9m64tyxhe9e70n" xml:space="preserve">{{Infobox Cinéma (film)
| titre = Madame Zéro
| réalisation = [[Gaspard Lenoy]]
| année = 2014
}}
'''''Madame Zéro''''' est un film réalisé par [[Gaspard Lenoy]], sorti en 2014.

== Synopsis ==
Une comptable découvre une fraude dans son entreprise. Elle est aussitôt licenciée. Elle envoie alors les comptes à un journal. Le directeur est condamné. Les salariés la choisissent pour le remplacer.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/fr/11 |title=Madame Zéro}}&lt;/ref&gt;

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''Madame Zéro'', 2014.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Film sorti en 2014]]</text>
      <sha1>lrzcnxxn5uvwct71v9m64tyxhe9e70n</sha1>
    </revision>
  </page>
  <page>
    <title>L'Atelier des ombres</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="533" sha1="9l6uv30k0buto77olnlulw1n3k6cds5" xml:space="preserve">{{Infobox Livre
| titre = L'Atelier des ombres
| auteur = [[Odile Varenne]]
| année = 2001
}}
'''''L'Atelier des ombres''''' est un roman de [[Odile Varenne]], paru en 2001.

== Intrigue ==
&lt;!-- Keep this summary short. --&gt;
Un peintre pauvre vend son ombre à un marchand. Devenu riche, il ne sait plus peindre la lumière. Il donne toute sa fortune pour la racheter.

== Accueil ==
La critique a salué la fin.&lt;ref&gt;''L'Atelier des ombres'', 2001.&lt;/ref&gt;

== Notes et références ==
&lt;references /&gt;

[[Catégorie:Roman paru en 2001]]</text>
      <sha1>9l6uv30k0buto77olnlulw1n3k6cds5</sha1>
    </revision>
  </page>
</mediawiki>
