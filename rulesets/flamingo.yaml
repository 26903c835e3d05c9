# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: flamingo
version: 1.0.0
title: Flamingo
source: The published house way of the Flamingo Hilton, Las Vegas
notes:
  - This is the house way as published in or before 2013, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: online-variant
foul: loses

house_way:
  replace:
    - id: quads
      text: >-
        Keep four 2s to 6s together. Keep four 7s to 10s behind A-J or better, four jacks to kings behind
        a pair of 10s or better, and four aces behind a pair of 7s or better. Split the rest.
      reading: Any pair is better than A-J. Trips beside quads count as a spare pair.
      when: quads = 1
      table:
        columns:
          - can play (keep quads and front >= pair of T)
          - can play (keep quads and front >= pair of 7)
          - can play (keep quads and front >= A-J)
          - otherwise
        rows:
          quad rank in 2..6: [keep quads, keep quads, keep quads, keep quads]
          quad rank in 7..T: [keep quads, keep quads, keep quads, split quads]
          quad rank in J..K: [keep quads, split quads, split quads, split quads]
          quad rank = A: [keep quads, keep quads, split quads, split quads]
      examples:
        - {hand: 8c 8d 8h 8s Ac Jd 2h, front: A J, back: four of a kind}
        - {hand: 8c 8d 8h 8s Ac Td 2h, front: 8 8, back: one pair}
        - {hand: Qc Qd Qh Qs Tc Td 2h, front: T T, back: four of a kind}
        - {hand: Ac Ad Ah As 6c 6d 2h, front: A A, back: two pair}

    - id: two-pair
      text: >-
        With two pair, keep both in back if the higher is 6s or lower. Behind a lone ace, also keep 7s to
        10s with any lower pair, and jacks to kings with 5s or lower. Otherwise put the lower pair in
        front. A hand that also holds a run is played this way only with a pair of aces, with both pairs
        10s or better, or with both 10s or lower and a lone ace.
      when: >-
        pairs = 2 and (not can play (run) or high pair = A or low pair >= T
        or (high pair <= T and top single = A))
      table:
        columns: [top single = A, otherwise]
        rows:
          high pair in 3..6: [keep, keep]
          high pair in 7..T: [keep, split]
          high pair in J..K and low pair in 2..5: [keep, split]
          high pair in J..K and low pair >= 6: [split, split]
          high pair = A: [n/a, split]
      examples:
        - {hand: 6c 6d 3h 3s Qc 9d 7h, front: Q 9, back: two pair}
        - {hand: 5c 5d 4h 4s Ac 3d 2h, front: A 3, back: two pair}
        - {hand: Qc Qd Th Ts Jc 9d 8h, front: T T, back: one pair}
        - {hand: Jk Ad 9c 9s 5h 4c 2d, front: 9 9, back: straight}

    - id: run
      text: With any other run, play the best front that leaves any run in back.
      reading: >-
        This takes in the royal flush, which is given up only for a front that is king-high or more:
        every front that beats a royal's own is. Where two aces and the joker make a run with only two
        of the three, the third goes in front.
      when: can play (run)
      play: run
      examples:
        - {hand: Ts 9c 9d Jk Qh Qd Kc, front: Q 9, back: straight}
        - {hand: 8c Kc 9c 7c 6d Ac Tc, front: A K, back: straight}

  insert:
    - id: straight-flush
      before: run
      text: Give a straight flush up for a lesser run only if that makes the front A-J or better.
      when: >-
        can play (back is straight flush) and not can play (back is royal flush)
        and not can play (run and front >= A-J)
      play: back is straight flush
      examples:
        - {hand: Kd 7s 5s 8s 6s 4s 3h, front: K 3, back: straight flush}

    - id: flush
      before: run
      text: Give a flush up for a straight only if that makes the front king-high or better.
      when: >-
        can play (back is flush) and not can play (back is one of (straight flush, royal flush))
        and not can play (run and front >= K high)
      play: back is flush
      examples:
        - {hand: Ts 6c Qs 8s 9s 7s 3h, front: 6 3, back: flush}
