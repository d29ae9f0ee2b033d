# Polarity of typed faces, from -3 to 3, in lower case. Model-written. Emoji come from the emoji-emotion package.
"-3": >-
  :'( :'-( ;_; t_t t.t </3 >:( >:-( qq
"-2": >-
  :( :-( :(( :((( ): =( :[ :c ;( ._. x_x
"-1": >-
  :/ :-/ =/ :\ :| :-| :s -_- -.- >_< >.< o_o
"1": >-
  :p :-p ;p =p ;) ;-) :3 :o) b)
"2": >-
  :) :-) :)) :))) (: =) :] c: ^_^ ^^ ^.^ :') :* xd
"3": >-
  :d :-d =d <3 <33 <333 \o/
