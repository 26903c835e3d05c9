# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: mgm-grand
version: 1.0.0
title: MGM Grand
source: MGM Grand's procedures of 2002, in part as two programs report them
notes:
  - This is the house way of 2002, partly at second hand, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: trump-plaza

terms:
  high pair beside ace: pairs = 1 and high pair in T..K and top single = A

house_way:
  replace:
    - id: quads-spare-pair
      text: With any other quads and a spare pair, keep the quads together and put the pair in front.
      reading: Trips beside quads count as a spare pair.
      when: quads = 1 and (pairs = 1 or trips = 1)
      play: keep quads
      examples:
        - {hand: Ac Ad Ah As Kc Kd 9h, front: K K, back: four of a kind}
        - {hand: Kc Kd Kh Ks 9c 9d 9h, front: 9 9, back: four of a kind}

    - id: quads
      text: >-
        With no spare pair, keep four 2s to 6s together, and keep four 7s to 10s behind a lone ace.
        Split four jacks to kings.
      when: quads = 1
      table:
        columns: [top single = A, otherwise]
        rows:
          quad rank in 2..6: [keep quads, keep quads]
          quad rank in 7..T: [keep quads, split quads]
          quad rank in J..K: [split quads, split quads]
      examples:
        - {hand: 6c 6d 6h 6s 9d 4s 3h, front: 9 4, back: four of a kind}
        - {hand: 8c 8d 8h 8s Ac 5d 2h, front: A 5, back: four of a kind}
        - {hand: Jc Jd Jh Js Ah 7c 2d, front: J J, back: one pair}

    - id: two-pair
      text: >-
        With two pair, go by the higher pair. Keep 6s or lower. Behind a lone ace, also keep 7s to 10s,
        and jacks to kings with 6s or lower. Otherwise put the lower pair in front. But with two pairs of
        6s or lower, no lone ace and a run, play the run.
      when: pairs = 2 and (high pair >= 7 or top single = A or not can play (run))
      table:
        columns: [top single = A, otherwise]
        rows:
          high pair in 3..6: [keep, keep]
          high pair in 7..T: [keep, split]
          high pair in J..K and low pair in 2..6: [keep, split]
          high pair in J..K and low pair >= 7: [split, split]
          high pair = A: [n/a, split]
      examples:
        - {hand: 6c 6d 3h 3s Qc 9d 7h, front: Q 9, back: two pair}
        - {hand: Qd Qh 6s 6h Ac 9c 3d, front: A 9, back: two pair}
        - {hand: 9c 9d 4h 4s Kc Jd 7h, front: 4 4, back: one pair}

  insert:
    - id: four-aces
      before: quads-spare-pair
      text: Split four aces, unless there is a spare pair of kings to put in front.
      reading: Three kings count as that pair.
      when: quad rank = A and count of K < 2
      play: split quads
      examples:
        - {hand: Ac Ad Ah As Qc Qd 2h, front: A A, back: two pair}

    - id: pair-behind-ace
      before: run
      text: >-
        With a run, one pair of 10s to kings and a lone ace, keep the pair in back, unless the run can
        have an ace or the pair in front.
      reading: The pair in front is taken to be as good a reason as an ace.
      when: can play (run) and high pair beside ace and not can play (run and front >= A high)
      play: back is one pair
      examples:
        - {hand: Ac Kd Qh Qs Jd Tc 4h, front: A K, back: one pair}
