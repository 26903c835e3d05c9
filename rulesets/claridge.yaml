# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: claridge
version: 1.0.0
title: Claridge
source: The published house way of the Claridge, Atlantic City
notes:
  - This is the house way as published in or before 2013, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: trump-plaza

house_way:
  remove: [full-house-deuces]
  replace:
    - id: quads
      text: >-
        With no spare pair, keep four 2s to 6s together, and keep four 7s to 10s behind a lone ace.
        Split the rest.
      when: quads = 1
      table:
        columns: [top single = A, otherwise]
        rows:
          quad rank in 2..6: [keep quads, keep quads]
          quad rank in 7..T: [keep quads, split quads]
          quad rank in J..A: [split quads, split quads]
      examples:
        - {hand: 6c 6d 6h 6s 9d 4s 3h, front: 9 4, back: four of a kind}
        - {hand: 8c 8d 8h 8s Ac 5d 2h, front: A 5, back: four of a kind}
        - {hand: 8c 8d 8h 8s Kc 5d 2h, front: 8 8, back: one pair}
        - {hand: Jc Jd Jh Js Ah 7c 2d, front: J J, back: one pair}
