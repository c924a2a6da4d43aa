<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="es">
  <!-- Sample data, model-written. The works and people are invented; nothing here comes from Wikipedia. -->
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>eswiki</dbname>
    <base>https://es.example.org/wiki/Main_Page</base>
    <generator>glotforge sample (model-written)</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Discusión</namespace>
      <namespace key="6" case="first-letter">Archivo</namespace>
      <namespace key="10" case="first-letter">Plantilla</namespace>
      <namespace key="14" case="first-letter">Categoría</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>La sal de Almedra</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="535" sha1="i5z3om6h4op4k3h55shaxdsxb31h7z6" xml:space="preserve">{{Ficha de película
| título = La sal de Almedra
| dirección = [[Elvira Montalbo]]
| año = 1996
}}
'''''La sal de Almedra''''' es una película de 1996 dirigida por [[Elvira Montalbo]].

== Argumento ==
Inés Valcárcel hereda unas [[salina]]s en ruinas. Al principio intenta venderlas. Un viejo obrero le enseña el oficio. Tres años después, su sal llega a todo el país.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''La sal de Almedra'', 1996.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1996]]</text>
      <sha1>i5z3om6h4op4k3h55shaxdsxb31h7z6</sha1>
    </revision>
  </page>
  <page>
    <title>El cartero de las nubes</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="701" sha1="9vrzexabxkf71mi5ivxzynte0a0ej3o" xml:space="preserve">{{Ficha de película
| título = El cartero de las nubes
| dirección = [[Ramiro Quesal]]
| año = 1964
}}
'''''El cartero de las nubes''''' es una película de 1964 dirigida por [[Ramiro Quesal]].

== Sinopsis ==
Un cartero reparte el correo en [[globo]]. Una tormenta lo arrastra hasta un pueblo que no figura en los mapas. Allí le entregan cartas guardadas durante un siglo. Al regresar, las reparte entre los nietos de los destinatarios.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/es/2 |title=El cartero de las nubes}}&lt;/ref&gt;

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''El cartero de las nubes'', 1964.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1964]]</text>
      <sha1>9vrzexabxkf71mi5ivxzynte0a0ej3o</sha1>
    </revision>
  </page>
  <page>
    <title>La sal de Almedra (Elvira Montalbo)</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="La sal de Almedra" />
    <revision>
      <id>1003</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="35" sha1="6ak64hlmurl85w7dppeji9cfoiyr016" xml:space="preserve">#REDIRECCIÓN [[La sal de Almedra]]</text>
      <sha1>6ak64hlmurl85w7dppeji9cfoiyr016</sha1>
    </revision>
  </page>
  <page>
    <title>Tres días de feria (película de 1955)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="566" sha1="pvqom5ifc1ahjtfamm6uas78u36o4c2" xml:space="preserve">{{Ficha de película
| título = Tres días de feria
| dirección = [[Ramiro Quesal]]
| año = 1955
}}
'''''Tres días de feria''''' es una película de 1955 dirigida por [[Ramiro Quesal]].

== Argumento ==
[[Archivo:Sample still 3.jpg|miniatura|Una escena ([[1955]])]]
Mateo pierde a su burro en la feria. Lo busca por todos los puestos. Por fin lo encuentra en el escenario, con el primer premio al cuello.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''Tres días de feria'', 1955.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1955]]</text>
      <sha1>pvqom5ifc1ahjtfamm6uas78u36o4c2</sha1>
    </revision>
  </page>
  <page>
    <title>La guitarra rota</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="516" sha1="0e8q1ljr0j6wkiuafpu0vq47gkqshqc" xml:space="preserve">{{Ficha de libro
| título = La guitarra rota
| autor = [[Elvira Montalbo]]
| año = 1958
}}
'''''La guitarra rota''''' es una novela de [[Elvira Montalbo]] publicada en 1958.

== Argumento ==
Una niña recoge una [[guitarra]] de la basura. Su vecino ciego la repara y le da clases. Años más tarde, ella debuta en la capital. Le dedica a él la primera canción.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''La guitarra rota'', 1958.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Novelas de 1958]]</text>
      <sha1>0e8q1ljr0j6wkiuafpu0vq47gkqshqc</sha1>
    </revision>
  </page>
  <page>
    <title>Elvira Montalbo</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="269" sha1="92ykwtymjcdqjghl25vsxwtnhyczjrz" xml:space="preserve">{{Ficha de persona
| título = Elvira Montalbo
}}
== Biografía ==
'''Elvira Montalbo''' es una directora de cine. Creció junto al mar. Después se mudó a la capital.

== Argumento ==
La crítica elogió el final. [[La sal de Almedra]]

[[Categoría:Nacidos en 1931]]</text>
      <sha1>92ykwtymjcdqjghl25vsxwtnhyczjrz</sha1>
    </revision>
  </page>
  <page>
    <title>Marea negra en Puerto Lirio (película de 1995)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="717" sha1="eipfc7bw5lqrht66u83cso4lgn5st73" xml:space="preserve">{{Ficha de película
| título = Marea negra en Puerto Lirio
| dirección = [[Ramiro Quesal]]
| año = 1995
}}
'''''Marea negra en Puerto Lirio''''' es una película de 1995 dirigida por [[Ramiro Quesal]].

== Argumento ==
&lt;!-- Keep this summary short. --&gt;
Un petrolero naufraga frente a Puerto Lirio. La empresa niega el vertido. La pescadora Marta Soler graba las playas de noche. Sus imágenes llegan al juez. La empresa acaba pagando la limpieza.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/es/5 |title=Marea negra en Puerto Lirio}}&lt;/ref&gt;

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''Marea negra en Puerto Lirio'', 1995.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1995]]</text>
      <sha1>eipfc7bw5lqrht66u83cso4lgn5st73</sha1>
    </revision>
  </page>
  <page>
    <title>El rollo perdido</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="342" sha1="itntae6w80dww08dbk3twxpo9ctnixf" xml:space="preserve">{{Ficha de película
| título = El rollo perdido
| dirección = [[Elvira Montalbo]]
| año = 1961
}}
'''''El rollo perdido''''' es una película de 1961 dirigida por [[Elvira Montalbo]].

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''El rollo perdido'', 1961.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1961]]</text>
      <sha1>itntae6w80dww08dbk3twxpo9ctnixf</sha1>
    </revision>
  </page>
  <page>
    <title>El alcalde dormido</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="487" sha1="6sylbw8li2dtsp6eel96vhhqgjib6je" xml:space="preserve">{{Ficha de película
| título = El alcalde dormido
| dirección = [[Elvira Montalbo]]
| año = 2016
}}
'''''El alcalde dormido''''' es una película de 2016 dirigida por [[Elvira Montalbo]].

== Argumento ==
El alcalde se queda dormido durante un año entero. Al despertar, descubre que el pueblo funciona mejor sin él y dimite.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''El alcalde dormido'', 2016.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 2016]]</text>
      <sha1>6sylbw8li2dtsp6eel96vhhqgjib6je</sha1>
    </revision>
  </page>
  <page>
    <title>Discusión:La sal de Almedra</title>
    <ns>1</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="69" sha1="fmd91yjnhxufrbnvj9pex8tnram8z7u" xml:space="preserve">== Argumento ==
¿Debería ser más corto el argumento? Creo que sí.</text>
      <sha1>fmd91yjnhxufrbnvj9pex8tnram8z7u</sha1>
    </revision>
  </page>
  <page>
    <title>Azafrán</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="532" sha1="7dcdebdid109u22g18cnujjb61yl4x8" xml:space="preserve">{{Ficha de película
| título = Azafrán
| dirección = [[Ramiro Quesal]]
| año = 1999
}}
'''''Azafrán''''' es una película de 1999 dirigida por [[Ramiro Quesal]].

== Argumento ==
Alguien roba la cosecha de [[azafrán]] de la familia Ortega. La abuela invita a cenar a todos los sospechosos. Uno de ellos llega con los dedos amarillos. Avergonzado, devuelve los sacos al amanecer.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''Azafrán'', 1999.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1999]]</text>
      <sha1>7dcdebdid109u22g18cnujjb61yl4x8</sha1>
    </revision>
  </page>
  <page>
    <title>Un día tranquilo</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="507" sha1="huj5xumgauf3lu5ck3ahr31nbb99kqi" xml:space="preserve">{{Ficha de película
| título = Un día tranquilo
| dirección = [[Ramiro Quesal]]
| año = 2008
}}
'''''Un día tranquilo''''' es una película de 2008 dirigida por [[Ramiro Quesal]].

== Argumento ==
[[Archivo:Sample still 103.jpg|miniatura|Una escena ([[2008]])]]
&lt;!-- Keep this summary short. --&gt;
Una costurera espera toda la tarde a una clienta.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''Un día tranquilo'', 2008.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 2008]]</text>
      <sha1>huj5xumgauf3lu5ck3ahr31nbb99kqi</sha1>
    </revision>
  </page>
  <page>
    <title>La última función</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="710" sha1="cljhc6opzqmgsuukbrm1v9o3vldhtuj" xml:space="preserve">{{Ficha de libro
| título = La última función
| autor = [[Elvira Montalbo]]
| año = 1953
}}
'''''La última función''''' es una novela de [[Elvira Montalbo]] publicada en 1953.

== Argumento ==
[[Archivo:Sample still 8.jpg|miniatura|Una escena ([[1953]])]]
El Sr. Robles anuncia el cierre de su cine. Para despedirse, proyecta viejas filmaciones del barrio. Los vecinos reconocen a sus padres en la pantalla. Esa misma noche reúnen el dinero para salvarlo.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/es/8 |title=La última función}}&lt;/ref&gt;

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''La última función'', 1953.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Novelas de 1953]]</text>
      <sha1>cljhc6opzqmgsuukbrm1v9o3vldhtuj</sha1>
    </revision>
  </page>
  <page>
    <title>Camino de Valdeluna</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="548" sha1="t2exv478jzas1vrafnmh1xs06kokoyq" xml:space="preserve">{{Ficha de película
| título = Camino de Valdeluna
| dirección = [[Elvira Montalbo]]
| año = 1987
}}
'''''Camino de Valdeluna''''' es una película de 1987 dirigida por [[Elvira Montalbo]].

== Argumento ==
Dos hermanos emprenden un viaje con las cenizas de su padre. El coche se avería en mitad del páramo. Siguen a pie y hablan por primera vez en años. Llegan al mar reconciliados.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''Camino de Valdeluna'', 1987.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1987]]</text>
      <sha1>t2exv478jzas1vrafnmh1xs06kokoyq</sha1>
    </revision>
  </page>
  <page>
    <title>El pozo de los ecos</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="515" sha1="6z6l8w6t1rtm8orgcbb3qkn6xxd2u1u" xml:space="preserve">{{Ficha de película
| título = El pozo de los ecos
| dirección = [[Ramiro Quesal]]
| año = 1995
}}
'''''El pozo de los ecos''''' es una película de 1995 dirigida por [[Ramiro Quesal]].

== Argumento ==
Un pastor descubre un pozo que responde preguntas. Pronto empieza a cobrar la entrada. Cansado de tanta gente, el pozo revela los secretos del pastor.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''El pozo de los ecos'', 1995.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 1995]]</text>
      <sha1>6z6l8w6t1rtm8orgcbb3qkn6xxd2u1u</sha1>
    </revision>
  </page>
  <page>
    <title>Invierno en la pensión</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="706" sha1="74h7dik6yc5va6fllxerznbpskwjk0v" xml:space="preserve">{{Ficha de película
| título = Invierno en la pensión
| dirección = [[Elvira Montalbo]]
| año = 2000
}}
'''''Invierno en la pensión''''' es una película de 2000 dirigida por [[Elvira Montalbo]].

== Argumento ==
Una estudiante alquila un cuarto muy barato. Cada noche oye pasos en el desván. Sube con una vela y encuentra a un anciano desahuciado. Decide compartir con él su cena. En primavera, la dueña le ofrece a él una habitación.&lt;ref name="notes"&gt;{{cite web |url=https://example.org/es/11 |title=Invierno en la pensión}}&lt;/ref&gt;

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''Invierno en la pensión'', 2000.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Películas de 2000]]</text>
      <sha1>74h7dik6yc5va6fllxerznbpskwjk0v</sha1>
    </revision>
  </page>
  <page>
    <title>La capitana</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="529" sha1="cruo305nr054kicr3bl6sad1gq6ijkh" xml:space="preserve">{{Ficha de libro
| título = La capitana
| autor = [[Ramiro Quesal]]
| año = 1959
}}
'''''La capitana''''' es una novela de [[Ramiro Quesal]] publicada en 1959.

== Trama ==
&lt;!-- Keep this summary short. --&gt;
Lucía se disfraza de hombre para embarcarse. Durante un motín, salva la vida del capitán. Él descubre su secreto, pero calla. Antes de morir, le deja el mando del barco.

== Recepción ==
La crítica elogió el final.&lt;ref&gt;''La capitana'', 1959.&lt;/ref&gt;

== Referencias ==
&lt;references /&gt;

[[Categoría:Novelas de 1959]]</text>
      <sha1>cruo305nr054kicr3bl6sad1gq6ijkh</sha1>
    </revision>
  </page>
</mediawiki>
