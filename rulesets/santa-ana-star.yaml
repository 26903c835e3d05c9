# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: santa-ana-star
version: 1.0.0
title: Santa Ana Star
source: The house way of the Santa Ana Star, New Mexico, as a reader sent it to Wizard of Odds
notes:
  - This is the house way at second hand, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: trump-plaza

terms:
  ace with face card: top single = A and second single in J..K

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

    - id: quads-spare-pair
      text: With quads and a spare pair, keep the quads together and put the pair in front.
      reading: The source is unclear here. Trips beside quads count as a spare pair.
      when: quads = 1 and (pairs = 1 or trips = 1)
      play: keep quads
      examples:
        - {hand: Ac Ad Ah As 3c 3d 9h, front: 3 3, back: four of a kind}

    - id: quads
      text: >-
        Treat other quads as two pairs of that rank. Keep four 2s to 5s behind a lone king or ace, and
        four 6s to 9s behind a lone ace with a lone jack, queen or king. Split the rest.
      when: quads = 1
      table:
        columns: [ace with face card, top single >= K, otherwise]
        rows:
          quad rank in 2..5: [keep quads, keep quads, split quads]
          quad rank in 6..9: [keep quads, split quads, split quads]
          quad rank in T..A: [split quads, split quads, split quads]
      examples:
        - {hand: 4c 4d 4h 4s Kd 9s 7h, front: K 9, back: four of a kind}
        - {hand: 8c 8d 8h 8s Ac Jd 2h, front: A J, back: four of a kind}
        - {hand: 8c 8d 8h 8s Ac Td 2h, front: 8 8, back: one pair}

    - id: two-pair
      text: >-
        With two pair, run or no run, call 2s to 5s low, 6s to 9s medium, and 10s to kings high. Keep low
        with low or medium behind a lone king or ace. Keep low with high, and two medium pairs, behind a
        lone ace with a lone jack, queen or king. Otherwise put the lower pair in front.
      when: pairs = 2
      table:
        columns: [ace with face card, top single >= K, otherwise]
        rows:
          high pair in 3..9 and low pair in 2..5: [keep, keep, split]
          high pair in T..K and low pair in 2..5: [keep, split, split]
          high pair in 7..9 and low pair in 6..9: [keep, split, split]
          high pair in T..K and low pair >= 6: [split, split, split]
          high pair = A: [n/a, split, split]
      examples:
        - {hand: 9c 9d 4h 4s Kc Jd 7h, front: K J, back: two pair}
        - {hand: Th Td 4c 4s Ah Jc 2d, front: A J, back: two pair}
        - {hand: Jh Jd 4c 4s Ah 9c 2d, front: 4 4, back: one pair}

    - id: run
      text: >-
        With a straight, flush, straight flush or royal flush, play the best front that leaves any of them
        in back.
      reading: >-
        The source is unclear here, and this is the usual choice. Where two aces and the joker
        make a run with only two of the three, the third goes in front.
      when: can play (run)
      play: run
      examples:
        - {hand: Ts 6c Qs 8s 9s 7s 3h, front: Q 3, back: straight}
