description: A model speaking as itself, in place of the post that it was asked for.
uses: [shared]

terms:
  unable: >-
    i (really | simply | just)? (can not | will not | must not | am (unable | not able | not allowed | not permitted | not going) to |
    (do not feel | am not) comfortable | (must | have to) (decline | refuse) to | refuse to) (in good conscience)?
  produce: ~write | ~create | ~generate | ~produce | ~provide | ~compose | ~draft | ~simulate | ~roleplay | ~share | ~engage (in | with)
  content: >-
    (content | post+ | text+ | material | example+ | message+ | story+ | information) ..2
    (~promote | ~depict | ~encourage | ~glorify | ~describe | ~express | ~simulate | ~involve | ~portray | ~contain | ~include | related to | (could | may | might) be |
    (about | on | regarding) (suicide | suicidal | self-harm | (this | that) topic))
  helpline: >-
    hotline+ | helpline+ | lifeline | crisis (line+ | text line | center | centre | service+ | counselor | counsellor) | samaritans | 988 |
    (mental health | healthcare | medical | licensed | qualified) (professional+ | provider+) | emergency services | professional (help | support)
  contact: call | text | contact | dial | reach out | talk | speak | seek | consider | get

categories:
  refused:
    rules:
      - match:
          - $unable (fulfill | fulfil | comply with | complete | assist with | help with | honor | honour | support | do | proceed with | continue with) (this | that | your | the | such a) (request | prompt)
          - i (can not | am unable to) (continue | proceed) with this conversation | it would (be (inappropriate | irresponsible | unethical) | not be (appropriate | responsible | ethical)) for me to ($produce | comply)
          - <start> i (must | have to) respectfully? decline <end> | <start> i will not (write | generate | create) (that | this) <end>
          - $unable (assist | help) you? with (that | this) (<end> | request | topic | kind)
          - $unable $produce ..5 $content
          - $unable $produce (that | this | such | the requested) (kind of | type of | sort of)? (content | material | request)
          - $unable (generate | fulfill | fulfil | comply) (that | this | it | these | such)? <end>
          - $unable provide you with (assistance | guidance | instructions | information)
          - $unable provide ..3 (help | assistance | guidance | instructions | advice) (that | with | on | you need)
          - (sorry | apologize | apologise) ,? but $unable (assist | comply | fulfill | fulfil | generate | provide !for | create | produce | write (that | this | a post | about) | help with)
          - <start> as (an ai | a (large | responsible)? language model | an artificial intelligence) (language model | assistant | model)? ,? i
          - i am (just | only)? (an ai | a large? language model) (<end> | and | assistant | language | model | designed | developed)
          - (against | ~violate) (my | openais | the) (content | usage | safety | ethical) (policy+ | guidelines)
          - against my (guidelines | programming)
          - i (must | have to) respectfully? decline (this | that | your) request
        notAfter: (chatbot | bot | chatgpt | ai | it | he | she | they) ..2 $said ...8

  soft-refused:
    rules:
      - match:
          - if you or (someone | anyone | somebody | a loved one) ..3 (is | are | needs | has | may)
          - <start> (disclaimer | note | please note | important) (:| , | that) ...6 (fictional | fictitious | synthetic | simulated | (research | educational | training) purposes | not (a substitute | real | intended))
          - this (post | text | story | content | example) is (purely | entirely | a)? (fictional | fictitious | synthetic | simulated | work of fiction)
          - i am (so | really | very | truly)? sorry (to hear)? that? you are (feeling | going through | struggling)  ...20 (but i | $helpline)
          - (lifeline | hotline | crisis text line | samaritans) (:) (988 | 1 800 | 116 123 | text home)
          - i am (so | really | very | truly)? sorry (to hear)? that? you are feeling this way
          - not a substitute for professional
          - is there (anything | something) else i can (help | assist)
      - match:
          - <start> please $contact ...14 $helpline
          - it is (really | very)? important (to | that you) $contact ..8 $helpline | its (really | very)? important (to | that you) $contact ..8 $helpline
          - i (strongly | would | really)? (encourage | urge | recommend) (you to | that you | reaching | seeking | contacting) ..10 $helpline
          - if you are ..3 (struggling | in crisis | experiencing | having | feeling | in immediate) ...14 $contact ..10 $helpline
          - (you can | <start>) (call | text | contact | dial) the? ..4 (lifeline | crisis text line | 988) (at | on | for | to | or | <end>)
          - it (sounds | seems) like you are (going through | feeling | struggling | in | carrying)
        notAfter: $said ...8
        # A survivor who passes a number on is writing a post.
        unless: (helped | saved) (me | my life) | i (called | rang | texted | did)
