# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: foxwoods
version: 1.0.0
title: Foxwoods
source: The house way of Foxwoods, as published by Wizard of Odds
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
        With no spare pair, keep four 2s to 6s together, and keep four 7s to 10s behind a lone king or
        ace. Split the rest.
      when: quads = 1
      table:
        columns: [top single >= K, otherwise]
        rows:
          quad rank in 2..6: [keep quads, keep quads]
          quad rank in 7..T: [keep quads, split quads]
          quad rank in J..A: [split quads, split quads]
      examples:
        - {hand: 6c 6d 6h 6s 9d 4s 3h, front: 9 4, back: four of a kind}
        - {hand: 8c 8d 8h 8s Kc 5d 2h, front: K 5, back: four of a kind}
        - {hand: 8c 8d 8h 8s Qc 5d 2h, front: 8 8, back: one pair}
        - {hand: Jc Jd Jh Js Ah 7c 2d, front: J J, back: one pair}

    - id: two-pair
      text: >-
        With two pair, run or no run, go by the higher pair. Keep 6s or lower behind a lone king or ace,
        and 7s to 10s behind a lone ace. Otherwise put the lower pair in front.
      when: pairs = 2
      table:
        columns: [top single = A, top single = K, otherwise]
        rows:
          high pair in 3..6: [keep, keep, split]
          high pair in 7..T: [keep, split, split]
          high pair in J..A: [split, split, split]
      examples:
        - {hand: 6h 6s 5c 5d Ks Jc Td, front: K J, back: two pair}
        - {hand: 9c 9d 4h 4s Ac Jd 7h, front: A J, back: two pair}
        - {hand: 9h 9s 6s 6d Ks 5s 2s, front: 6 6, back: one pair}
        - {hand: Jh Jd 4c 4s Ah 9c 2d, front: 4 4, back: one pair}

  insert:
    - id: run-or-pair-behind-ace
      before: run
      text: >-
        With a run, one pair of 10s to kings and a lone ace, keep the pair in back in place of the run
        if that gives a better front.
      reading: A lone joker counts as the ace. If the fronts are equal, the run is played.
      when: can play (run) and pairs = 1 and high pair in T..K and top single = A
      play: run or back is one pair
      examples:
        - {hand: 9d Qc Ts Kd Qd Ad Jd, front: A K, back: one pair}
        - {hand: Qd Qs Jk 8s 7c 5s 4s, front: Q Q, back: straight}
