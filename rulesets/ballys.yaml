# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: ballys
version: 1.0.0
title: Bally's
source: The published house way of Bally's Atlantic City
notes:
  - This is the house way as published in or before 2013, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: trump-plaza

terms:
  joker broadway: back is one of (straight, royal flush) and back top = A and joker in back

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
      text: With no spare pair, keep four 2s to 9s together. Keep four 10s to kings only behind a lone ace.
      when: quads = 1
      table:
        columns: [top single = A, otherwise]
        rows:
          quad rank in 2..9: [keep quads, keep quads]
          quad rank in T..K: [keep quads, split quads]
      examples:
        - {hand: 9c 9d 9h 9s 7d 4s 3h, front: 7 4, back: four of a kind}
        - {hand: Tc Td Th Ts Ac 5d 2h, front: A 5, back: four of a kind}
        - {hand: Tc Td Th Ts Kc 5d 2h, front: T T, back: one pair}

  insert:
    - id: four-aces
      before: quads-spare-pair
      text: Split four aces, unless there is a spare pair of kings to put in front.
      reading: Kings are the only spare pair that keeps four aces together.
      when: quad rank = A and count of K < 2
      play: split quads
      examples:
        - {hand: Ac Ad Ah As Qc Qd 2h, front: A A, back: two pair}

    - id: ace-joker-pair
      before: run
      text: >-
        Play an ace and the joker as one pair if they are the hand's only group, and its only run is
        A-K-Q-J-10 with the joker in back.
      reading: This covers the straight and the royal flush, and applies only if no other run can be played.
      when: >-
        pairs = 1 and high pair = A and has joker
        and can play (run) and not can play (run and not joker broadway)
      play: back is one pair
      examples:
        - {hand: As Jk Kd Qc Jh 6d 3c, front: K Q, back: one pair}
