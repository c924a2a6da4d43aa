<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="pt">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipédia</sitename>
    <dbname>ptwiki</dbname>
    <base>https://pt.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Discussão</namespace>
      <namespace key="6" case="first-letter">Ficheiro</namespace>
      <namespace key="10" case="first-letter">Predefinição</namespace>
      <namespace key="14" case="first-letter">Categoria</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>O Farol de Areia Branca</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="533" sha1="a7y0v43saqk0svyfv07301y007f3wf6" xml:space="preserve">{{Info/Filme
| título = O Farol de Areia Branca
| direção = [[Amélia Tavarim]]
| ano = 1959
}}
'''''O Farol de Areia Branca''''' é um filme de 1959 realizado por [[Amélia Tavarim]].

== Enredo ==
Joana chega a Areia Branca para desligar o velho [[farol]]. O faroleiro recusa-se a sair. Nessa noite, uma avaria deixa os barcos sem radar. Ela própria volta a acender a luz.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''O Farol de Areia Branca'', 1959.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1959]]</text>
      <sha1>a7y0v43saqk0svyfv07301y007f3wf6</sha1>
    </revision>
  </page>
  <page>
    <title>Samba para um Relógio</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="615" sha1="7t64zgonb5ppv1aj938jfdmt4mj28jx" xml:space="preserve">{{Info/Filme
| título = Samba para um Relógio
| direção = [[Duarte Sampel]]
| ano = 1986
}}
'''''Samba para um Relógio''''' é um filme de 1986 realizado por [[Duarte Sampel]].

== Enredo ==
Um relojoeiro tímido compõe um [[samba]] em segredo. A vizinha ouve-o pela parede e ensina-o à escola do bairro. No carnaval, ele escuta a cidade inteira a cantá-lo.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/pt/2 |title=Samba para um Relógio}}&lt;/ref&gt;

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Samba para um Relógio'', 1986.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1986]]</text>
      <sha1>7t64zgonb5ppv1aj938jfdmt4mj28jx</sha1>
    </revision>
  </page>
  <page>
    <title>O Farol de Areia Branca (Amélia Tavarim)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="O Farol de Areia Branca" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="45" sha1="qruijpdsqpby1scz5ihpcecmjvdoywu" xml:space="preserve">#REDIRECIONAMENTO [[O Farol de Areia Branca]]</text>
      <sha1>qruijpdsqpby1scz5ihpcecmjvdoywu</sha1>
    </revision>
  </page>
  <page>
    <title>A Ilha das Cabras (filme de 1961)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="558" sha1="pkwyncxj51bzx3rk3sxl4dcau0zz041" xml:space="preserve">{{Info/Filme
| título = A Ilha das Cabras
| direção = [[Amélia Tavarim]]
| ano = 1961
}}
'''''A Ilha das Cabras''''' é um filme de 1961 realizado por [[Amélia Tavarim]].

== Enredo ==
[[Ficheiro:Sample still 3.jpg|miniaturadaimagem|Uma cena ([[1961]])]]
Um náufrago chega a uma ilha deserta. Aprende a fazer queijo com o leite das cabras. Anos depois, um navio vem salvá-lo. Ele vende o queijo e fica.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''A Ilha das Cabras'', 1961.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1961]]</text>
      <sha1>pkwyncxj51bzx3rk3sxl4dcau0zz041</sha1>
    </revision>
  </page>
  <page>
    <title>O Elétrico Fantasma</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="512" sha1="923d4ppj2c8sdhd6l17wm2zvv7ho7c5" xml:space="preserve">{{Info/Livro
| título = O Elétrico Fantasma
| autor = [[Duarte Sampel]]
| ano = 2003
}}
'''''O Elétrico Fantasma''''' é um romance de [[Duarte Sampel]] publicado em 2003.

== Sinopse ==
Um elétrico vazio atravessa a cidade todas as noites. A jornalista Rita Mendes decide segui-lo. Descobre um condutor reformado escondido na cabine. Ela guarda o segredo.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''O Elétrico Fantasma'', 2003.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Livros de 2003]]</text>
      <sha1>923d4ppj2c8sdhd6l17wm2zvv7ho7c5</sha1>
    </revision>
  </page>
  <page>
    <title>Amélia Tavarim</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="258" sha1="5kz55hbdcapoozlfkdxzf7q77g5u65x" xml:space="preserve">{{Info/Biografia
| título = Amélia Tavarim
}}
== Biografia ==
'''Amélia Tavarim''' é uma cineasta. Cresceu junto ao mar. Depois mudou-se para a capital.

== Enredo ==
A crítica elogiou o final. [[O Farol de Areia Branca]]

[[Categoria:Nascidos em 1931]]</text>
      <sha1>5kz55hbdcapoozlfkdxzf7q77g5u65x</sha1>
    </revision>
  </page>
  <page>
    <title>Café Amargo (filme de 1984)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="650" sha1="l16qwhtbsl60ztutd74i19pqwkxgr3a" xml:space="preserve">{{Info/Filme
| título = Café Amargo
| direção = [[Amélia Tavarim]]
| ano = 1984
}}
'''''Café Amargo''''' é um filme de 1984 realizado por [[Amélia Tavarim]].

== Enredo ==
&lt;!-- Keep this summary short. --&gt;
Uma geada destrói o cafezal da família Prado. O pai quer vender a terra. A filha encontra um único pé de [[café]] vivo. Com as sementes, refaz a plantação. Dez anos depois, ganha um prémio nacional.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/pt/5 |title=Café Amargo}}&lt;/ref&gt;

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Café Amargo'', 1984.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1984]]</text>
      <sha1>l16qwhtbsl60ztutd74i19pqwkxgr3a</sha1>
    </revision>
  </page>
  <page>
    <title>A Bobina Perdida</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="317" sha1="5wobzbmz09qa99bygxogzljixri2z5v" xml:space="preserve">{{Info/Filme
| título = A Bobina Perdida
| direção = [[Duarte Sampel]]
| ano = 1956
}}
'''''A Bobina Perdida''''' é um filme de 1956 realizado por [[Duarte Sampel]].

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''A Bobina Perdida'', 1956.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1956]]</text>
      <sha1>5wobzbmz09qa99bygxogzljixri2z5v</sha1>
    </revision>
  </page>
  <page>
    <title>O Goleiro Cego de Amor</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="452" sha1="igx718cqpttip7tmqqb1oedo4cev6lt" xml:space="preserve">{{Info/Filme
| título = O Goleiro Cego de Amor
| direção = [[Amélia Tavarim]]
| ano = 1974
}}
'''''O Goleiro Cego de Amor''''' é um filme de 1974 realizado por [[Amélia Tavarim]].

== Enredo ==
Um goleiro apaixona-se pela árbitra e sofre sete gols. Depois do jogo, ela convida-o para jantar.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''O Goleiro Cego de Amor'', 1974.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1974]]</text>
      <sha1>igx718cqpttip7tmqqb1oedo4cev6lt</sha1>
    </revision>
  </page>
  <page>
    <title>Discussão:O Farol de Areia Branca</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="57" sha1="ks2eab3ul9mfsruybv0zfoj15z2s5gm" xml:space="preserve">== Enredo ==
O enredo devia ser mais curto? Acho que sim.</text>
      <sha1>ks2eab3ul9mfsruybv0zfoj15z2s5gm</sha1>
    </revision>
  </page>
  <page>
    <title>Azulejos</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="462" sha1="8efmjznifq3ue2lw09t8f7kifjwqt9k" xml:space="preserve">{{Info/Filme
| título = Azulejos
| direção = [[Amélia Tavarim]]
| ano = 2009
}}
'''''Azulejos''''' é um filme de 2009 realizado por [[Amélia Tavarim]].

== Enredo ==
Uma restauradora encontra números atrás de um painel de [[azulejo]]s. Percebe que formam uma morada. Lá, uma idosa entrega-lhe a peça que faltava.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Azulejos'', 2009.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 2009]]</text>
      <sha1>8efmjznifq3ue2lw09t8f7kifjwqt9k</sha1>
    </revision>
  </page>
  <page>
    <title>Um Dia Calmo</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="473" sha1="l418k37gg2umyeax1m81nkb2ccx13ng" xml:space="preserve">{{Info/Filme
| título = Um Dia Calmo
| direção = [[Amélia Tavarim]]
| ano = 2012
}}
'''''Um Dia Calmo''''' é um filme de 2012 realizado por [[Amélia Tavarim]].

== Enredo ==
[[Ficheiro:Sample still 103.jpg|miniaturadaimagem|Uma cena ([[2012]])]]
&lt;!-- Keep this summary short. --&gt;
Um porteiro passa o domingo a ouvir rádio.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Um Dia Calmo'', 2012.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 2012]]</text>
      <sha1>l418k37gg2umyeax1m81nkb2ccx13ng</sha1>
    </revision>
  </page>
  <page>
    <title>Rio Acima</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="626" sha1="d572o8rxogrpok6wb5hvwvnfbc6sjoc" xml:space="preserve">{{Info/Livro
| título = Rio Acima
| autor = [[Duarte Sampel]]
| ano = 1975
}}
'''''Rio Acima''''' é um romance de [[Duarte Sampel]] publicado em 1975.

== Enredo ==
[[Ficheiro:Sample still 8.jpg|miniaturadaimagem|Uma cena ([[1975]])]]
Um médico sobe o rio com uma caixa de vacinas. O gelo começa a derreter no segundo dia. Cada aldeia oferece um pouco do seu. As vacinas chegam intactas ao destino.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/pt/8 |title=Rio Acima}}&lt;/ref&gt;

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Rio Acima'', 1975.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Livros de 1975]]</text>
      <sha1>d572o8rxogrpok6wb5hvwvnfbc6sjoc</sha1>
    </revision>
  </page>
  <page>
    <title>A Herança do Tio Baltasar</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="518" sha1="duzebmi3qs0xw9z494x5i9lku3naenf" xml:space="preserve">{{Info/Filme
| título = A Herança do Tio Baltasar
| direção = [[Duarte Sampel]]
| ano = 1969
}}
'''''A Herança do Tio Baltasar''''' é um filme de 1969 realizado por [[Duarte Sampel]].

== Enredo ==
Três primos disputam a casa do tio. Derrubam as paredes à procura de ouro. Não encontram nada. O notário informa então que a casa era o único tesouro.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''A Herança do Tio Baltasar'', 1969.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1969]]</text>
      <sha1>duzebmi3qs0xw9z494x5i9lku3naenf</sha1>
    </revision>
  </page>
  <page>
    <title>Chuva de Março</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="479" sha1="50lxgjjc8g5epgp5legwnh0old6aps1" xml:space="preserve">{{Info/Filme
| título = Chuva de Março
| direção = [[Duarte Sampel]]
| ano = 1960
}}
'''''Chuva de Março''''' é um filme de 1960 realizado por [[Duarte Sampel]].

== Sinopse ==
Uma enchente leva a biblioteca da escola. Os alunos recolhem os livros na lama. Secam as páginas nos varais da vila. No outono, a biblioteca reabre.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Chuva de Março'', 1960.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1960]]</text>
      <sha1>50lxgjjc8g5epgp5legwnh0old6aps1</sha1>
    </revision>
  </page>
  <page>
    <title>O Pescador de Vozes</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="600" sha1="90ldldp492zxhqwwzk6wxywq46yj5e1" xml:space="preserve">{{Info/Filme
| título = O Pescador de Vozes
| direção = [[Duarte Sampel]]
| ano = 1991
}}
'''''O Pescador de Vozes''''' é um filme de 1991 realizado por [[Duarte Sampel]].

== Enredo ==
Um menino grava as histórias dos pescadores. O avô recusa-se sempre a falar. Após o funeral, o menino acha uma fita escondida. Nela, o avô conta toda a sua vida.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/pt/11 |title=O Pescador de Vozes}}&lt;/ref&gt;

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''O Pescador de Vozes'', 1991.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Filmes de 1991]]</text>
      <sha1>90ldldp492zxhqwwzk6wxywq46yj5e1</sha1>
    </revision>
  </page>
  <page>
    <title>Fronteira de Cortiça</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="566" sha1="21hjz8jly177jpz24xge961mftiapai" xml:space="preserve">{{Info/Livro
| título = Fronteira de Cortiça
| autor = [[Amélia Tavarim]]
| ano = 1995
}}
'''''Fronteira de Cortiça''''' é um romance de [[Amélia Tavarim]] publicado em 1995.

== Enredo ==
&lt;!-- Keep this summary short. --&gt;
Uma contrabandista atravessa a serra todas as semanas. Um guarda persegue-a durante anos. Quando a fronteira é aberta, os dois ficam sem trabalho. Acabam por abrir uma taberna juntos.

== Receção ==
A crítica elogiou o final.&lt;ref&gt;''Fronteira de Cortiça'', 1995.&lt;/ref&gt;

== Referências ==
&lt;references /&gt;

[[Categoria:Livros de 1995]]</text>
      <sha1>21hjz8jly177jpz24xge961mftiapai</sha1>
    </revision>
  </page>
</mediawiki>
