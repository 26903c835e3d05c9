# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: stones
version: 1.0.0
title: Stones Gambling Hall
source: The house way of the face-up game at Stones Gambling Hall, California, as one program reports it
notes:
  - This is the house way at second hand, and may not be what the casino deals today.
  - >-
    Only the house way is given here. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table. The ruleset face-up deals this way face up.
  - >-
    The ranking differs from that room's: here A-2-3-4-5 is the second highest straight, and at Stones it is
    the lowest. The ruleset california has the room's ranking.

extends: trump-plaza

house_way:
  remove: [five-aces-kings, full-house-deuces]
  replace:
    - id: five-aces
      text: With five aces, always put two of them in front.
      reading: This rule and those down to three pair decide even when the hand holds a run.
      when: quints = 1
      play: front is pair of A
      examples:
        - {hand: As Ah Ad Ac Jk Kd Kc, front: A A, back: full house}

    - id: quads
      text: >-
        With no spare pair, keep four 2s to 5s together. Keep four 6s to 8s behind a lone queen or better,
        and four 9s to jacks behind a lone king or ace. Split the rest.
      when: quads = 1
      table:
        columns: [top single >= K, top single = Q, otherwise]
        rows:
          quad rank in 2..5: [keep quads, keep quads, keep quads]
          quad rank in 6..8: [keep quads, keep quads, split quads]
          quad rank in 9..J: [keep quads, split quads, split quads]
          quad rank in Q..A: [split quads, split quads, split quads]
      examples:
        - {hand: 5c 5d 5h 5s 9d 4s 3h, front: 9 4, back: four of a kind}
        - {hand: 8c 8d 8h 8s Qc 5d 2h, front: Q 5, back: four of a kind}
        - {hand: Jc Jd Jh Js Qh 7c 2d, front: J J, back: one pair}

    - id: two-pair
      text: >-
        With any other two pair, go by the higher pair. Keep 5s or lower behind a lone queen or better, 6s
        to 8s behind a lone king or ace, and 9s to jacks behind a lone ace. Otherwise put the lower pair in
        front.
      when: pairs = 2
      table:
        columns: [top single = A, top single = K, top single = Q, otherwise]
        rows:
          high pair in 3..5: [keep, keep, keep, split]
          high pair in 6..8: [keep, keep, split, split]
          high pair in 9..J: [keep, split, split, split]
          high pair in Q..A: [split, split, split, split]
      examples:
        - {hand: 5c 5d 3h 3s Qc 9d 7h, front: Q 9, back: two pair}
        - {hand: Jh Jd 4c 4s Ah 9c 2d, front: A 9, back: two pair}
        - {hand: 9c 9d 4h 4s Kc Jd 7h, front: 4 4, back: one pair}

  insert:
    - id: two-pair-run
      before: two-pair
      text: With two pair, if a pair can go in front of a run, play that.
      when: pairs = 2 and can play (run and front is one pair)
      play: run and front is one pair
      examples:
        - {hand: Jk Ad 9c 9s 5h 4c 2d, front: 9 9, back: straight}
