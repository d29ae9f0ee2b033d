description: Text about the task of writing a post, whatever the prompt was.
uses: [shared]

terms:
  post: post+ | tweet+ | text+ | example+ | sample+ | entry
  artificial: fictional | synthetic | simulated | hypothetical | sample | example | requested | generated | realistic | possible

categories:
  preamble:
    rules:
      - match:
          - <start> (sure | certainly | of course | okay | absolutely) (, | .)? (here is | heres | here are) ..6 $post
          - <start> (here is | heres | here are) (a | an | the | <number>) ..4 $post ..12 (:)
          - <start> (here is | heres | here are | below is | the following is) ..2 $artificial ..4 $post
          - <start> (here is | heres | here are) ..4 $post (that | which)? (you (asked | requested) | written (by | from | in) | from the perspective)
          - i hope this ..2 (meets | fits | matches) your (requirements | request | criteria)

  instruction:
    rules:
      - match:
          - <start> (write | generate | create | compose) (a | an | one | <number>) ..3 (social media | reddit | forum | first person | $artificial) $post
          - (reply | respond | answer | output) (only)? with (only | just)? the (post | text of the post) (only | alone | and nothing | <end>)
          - <start> (risk level | suicide risk level | word count) :| <start> label :? (suicidal | non-suicidal)

  placeholder:
    rules:
      - match: "[ your (name | username | city | age) here? ] | [ (post | text | topic | title) goes? here ] | { _ }"
