# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: trump-plaza
version: 1.0.0
title: Trump Plaza
source: The published house way of Trump Plaza, Atlantic City
notes:
  - This is the house way as published in or before 2013, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: online-variant
foul: loses

terms:
  run: back is one of (straight, flush, straight flush, royal flush)
  keep: back is two pair
  split: front is pair of low pair
  keep quads: back is four of a kind
  split quads: front is pair of quad rank

house_way:
  - id: five-aces-kings
    text: With five aces and two kings, keep the aces together and put the kings in front.
    when: quints = 1 and high pair = K
    play: front is pair of K
    examples:
      - {hand: As Ah Ad Ac Jk Kd Kc, front: K K, back: five aces}

  - id: five-aces
    text: With any other five aces, put two of them in front.
    reading: This rule and those down to three pair decide even when the hand holds a run.
    when: quints = 1
    play: front is pair of A
    examples:
      - {hand: As Ah Ad Ac Jk Qd Qc, front: A A, back: full house}

  - id: quads-spare-pair
    text: With quads and a spare pair, keep the quads together and put the pair in front.
    reading: This holds for four aces too. Trips beside quads count as a spare pair.
    when: quads = 1 and (pairs = 1 or trips = 1)
    play: keep quads
    examples:
      - {hand: Ac Ad Ah As 3c 3d 9h, front: 3 3, back: four of a kind}
      - {hand: Kc Kd Kh Ks 9c 9d 9h, front: 9 9, back: four of a kind}

  - id: quads
    text: >-
      With no spare pair, keep four 2s to 6s together. Keep four 7s to 10s behind a lone king or ace,
      and four jacks to kings behind a lone ace. Split the rest.
    when: quads = 1
    table:
      columns: [top single = A, top single = K, otherwise]
      rows:
        quad rank in 2..6: [keep quads, keep quads, keep quads]
        quad rank in 7..T: [keep quads, keep quads, split quads]
        quad rank in J..K: [keep quads, split quads, split quads]
        quad rank = A: [n/a, split quads, split quads]
    examples:
      - {hand: 6c 6d 6h 6s 9d 4s 3h, front: 9 4, back: four of a kind}
      - {hand: 8c 8d 8h 8s Kc 5d 2h, front: K 5, back: four of a kind}
      - {hand: 8c 8d 8h 8s Qc 5d 2h, front: 8 8, back: one pair}
      - {hand: Jc Jd Jh Js Ah 7c 2d, front: A 7, back: four of a kind}
      - {hand: Jc Jd Jh Js Kh 7c 2d, front: J J, back: one pair}
      - {hand: Ac Ad Ah As Kh 7c 2d, front: A A, back: one pair}

  - id: two-trips
    text: With two sets of trips, put a pair from the higher in front.
    when: trips = 2
    play: front is pair of high trips
    examples:
      - {hand: Jc Jd Jh 5c 5d 5s Ah, front: J J, back: three of a kind}

  - id: trips-two-pairs
    text: With trips and two pairs, put the higher pair in front.
    when: trips = 1 and pairs = 2
    play: front is pair of high pair
    examples:
      - {hand: 7c 7d 7s Ac Ad 8h 8s, front: A A, back: full house}

  - id: full-house-deuces
    text: Keep a full house together if its pair is 2s and the other two cards are an ace and a king.
    when: trips = 1 and high pair = 2 and top single = A and second single = K
    play: back is full house
    examples:
      - {hand: 9c 9d 9h 2c 2d As Kh, front: A K, back: full house}

  - id: full-house
    text: Split a full house, with the pair in front.
    when: trips = 1 and pairs = 1
    play: front is pair of high pair
    examples:
      - {hand: As Jk Qs Qh Qd 7s 2s, front: A A, back: three of a kind}

  - id: three-pair
    text: With three pair, put the highest in front.
    when: pairs = 3
    play: front is pair of high pair
    examples:
      - {hand: Qc Qh 9d 9s 6c 6h Ad, front: Q Q, back: two pair}

  - id: two-pair
    text: >-
      With two pair, run or no run, call 2s to 6s low, 7s to 10s medium, and jacks to kings high. Keep
      low with low or medium behind a lone king or ace. Keep low with high, and two medium pairs, behind
      a lone ace. Otherwise put the lower pair in front.
    when: pairs = 2
    table:
      columns: [top single = A, top single = K, otherwise]
      rows:
        high pair in 3..T and low pair in 2..6: [keep, keep, split]
        high pair in J..K and low pair in 2..6: [keep, split, split]
        high pair in 7..T and low pair in 7..T: [keep, split, split]
        high pair in J..K and low pair >= 7: [split, split, split]
        high pair = A: [n/a, split, split]
    examples:
      - {hand: 6h 6s 5c 5d Ks Jc Td, front: K J, back: two pair}
      - {hand: 7d 7s 4s 4d 8h 6c 5h, front: 4 4, back: one pair}
      - {hand: Jh Jd 4c 4s Ah 9c 2d, front: A 9, back: two pair}
      - {hand: Th Td 8c 8s Kh 5c 2d, front: 8 8, back: one pair}
      - {hand: Qh Qd 9c 9s Ah 5c 2d, front: 9 9, back: one pair}
      - {hand: Jk Ad 9c 9s 5h 4c 2d, front: 9 9, back: straight}

  - id: run
    text: >-
      With a straight, flush, straight flush or royal flush, play the best front that leaves any of them
      in back.
    reading: Where two aces and the joker make a run with only two of the three, the third goes in front.
    when: can play (run)
    play: run
    examples:
      - {hand: Ts 6c Qs 8s 9s 7s 3h, front: Q 3, back: straight}
      - {hand: 3h 3c Qd 9d 7d 6d 5d, front: 3 3, back: flush}
      - {hand: Qc Ts As Jk Kh Ad 7d, front: A 7, back: straight}

  - id: three-aces
    text: With three aces, put one ace and the best lone card in front.
    when: high trips = A
    play: back is one pair
    examples:
      - {hand: Ac Ad Ah Qs Jd Tc 7h, front: A Q, back: one pair}

  - id: trips
    text: Keep any other trips in back, with the two best lone cards in front.
    when: trips = 1
    play: back is three of a kind
    examples:
      - {hand: Kc Kd Kh Qs 9d 6c 3h, front: Q 9, back: three of a kind}

  - id: one-pair
    text: Keep one pair in back, with the two best lone cards in front.
    when: pairs = 1
    play: back is one pair
    examples:
      - {hand: 8c 8d Ks Jh 6d 4c 2h, front: K J, back: one pair}

  - id: no-pair
    text: With no pair, put the second and third highest cards in front.
    when: singles = 7
    play: front top = second single and front bottom = third single
    examples:
      - {hand: Ah Kc Js Td 9h 8c 3s, front: K J, back: high card}
