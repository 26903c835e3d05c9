# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: online-variant
version: 1.0.0
title: Online variant
source: An online casino's Vietnamese help page
notes:
  - >-
    The Vietnamese page has the joker complete "three of a kind" where its English editions have
    "straight". The English is followed.
  - The page places the A-2-3-4-5 straight, but not the straight flush, and doesn't say what the joker is in a flush.
  - >-
    The page keeps four 7s to 10s behind an ace, and says "one card A/K" of a full house with 2s. It splits
    "aces or any pair", which would split everything; its English kin says "and". Beside a run, it has
    "jacks and 6s" and "play as two pair". Each rule's reading says how these are taken.

ranking:
  - {name: five aces, is: groups 5}
  - {name: royal flush, is: suited and sequence A-K-Q-J-T}
  - name: straight flush
    is: suited and sequence
    wheel: highest
    assumed: A-2-3-4-5 is the highest straight flush below the royal.
  - {name: four of a kind, is: groups 4-1}
  - {name: full house, is: groups 3-2}
  - {name: flush, is: suited}
  - {name: straight, is: sequence, wheel: second}
  - {name: three of a kind, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: one pair, is: groups 2-1-1-1}
  - {name: high card, is: groups 1-1-1-1-1}

joker:
  counts_as: A
  completes: [straight, flush, straight flush, royal flush]
  in_flush: highest missing
  in_front: A
  assumed: >-
    In a flush the joker is the highest card that the flush lacks, which is common practice.

copies: banker
foul: refused

wagers:
  main:
    minimum: 1
    maximum: 500
    step: 1
    pays: 1 to 1
    assumed: Bets are in whole dollars.
    commission:
      rate: 5%
      unit: 0.01
      round: nearest
      assumed: Commission is exact to the cent.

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

  - id: quads
    text: >-
      Keep four 2s to 6s together. Keep four 7s to 10s behind an ace or a pair, four jacks to kings
      behind a pair of 10s or better, and four aces behind a pair of 7s or better. Split the rest.
    reading: >-
      Where an ace is good enough to keep four 7s to 10s, any pair is taken to be good enough too. Trips
      beside quads count as a spare pair.
    when: quads = 1
    table:
      columns:
        - can play (keep quads and front >= pair of T)
        - can play (keep quads and front >= pair of 7)
        - can play (keep quads and front >= A high)
        - otherwise
      rows:
        quad rank in 2..6: [keep quads, keep quads, keep quads, keep quads]
        quad rank in 7..T: [keep quads, keep quads, keep quads, split quads]
        quad rank in J..K: [keep quads, split quads, split quads, split quads]
        quad rank = A: [keep quads, keep quads, split quads, split quads]
    examples:
      - {hand: 6c 6d 6h 6s 9d 4s 3h, front: 9 4, back: four of a kind}
      - {hand: 8c 8d 8h 8s Ac 5d 2h, front: A 5, back: four of a kind}
      - {hand: 8c 8d 8h 8s 3c 3d 2h, front: 3 3, back: four of a kind}
      - {hand: 8c 8d 8h 8s Kc Qd 2h, front: 8 8, back: one pair}
      - {hand: Qc Qd Qh Qs Tc Td 2h, front: T T, back: four of a kind}
      - {hand: Qc Qd Qh Qs 9c 9d 9h, front: Q Q, back: full house}
      - {hand: Ac Ad Ah Jk 7c 7d 2h, front: 7 7, back: four of a kind}
      - {hand: Ac Ad Ah As 6c 6d 2h, front: A A, back: two pair}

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
    reading: Both the ace and the king are required, as in the ways that spell it out.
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
      With two pair, keep both in back if the higher is 6s or lower. Behind a lone ace, also keep 7s to
      10s with any lower pair, and jacks to kings with 5s or lower. Otherwise put the lower pair in
      front. A hand that also holds a run is played this way only with a lone ace, with a pair of aces,
      or with jacks or better and 6s or better.
    reading: >-
      Aces with any other pair are split. Beside a run, jacks and 6s are thresholds, and the same grid holds.
    when: >-
      pairs = 2 and (not can play (run) or top single = A or high pair = A
      or (high pair >= J and low pair >= 6))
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
      - {hand: 9c 9d 4h 4s Ac Jd 7h, front: A J, back: two pair}
      - {hand: 9c 9d 4h 4s Kc Jd 7h, front: 4 4, back: one pair}
      - {hand: Qd Qh 4s 4h Jk 5c 3d, front: A 5, back: two pair}
      - {hand: Qd Qh 6s 6h Ac 9c 3d, front: 6 6, back: one pair}
      - {hand: Jk Ad 9c 9s 5h 4c 2d, front: 9 9, back: straight}

  - id: run
    text: >-
      With a straight, flush, straight flush or royal flush, play the best front that leaves any of them
      in back. A straight flush is given up for any better front; a royal flush only for a better front
      that is king-high or more.
    reading: >-
      Every front that beats a royal's own is king-high or more, so that clause changes no hand. Where
      two aces and the joker make a run with only two of the three, the third goes in front.
    when: can play (run)
    play: run
    examples:
      - {hand: Ts 6c Qs 8s 9s 7s 3h, front: Q 3, back: straight}
      - {hand: 5h 6c 7d 4s 8h 4d 7s, front: 7 4, back: straight}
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
