# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: fortune
version: 1.0.0
title: Fortune Pai Gow Poker
source: The Fortune and progressive pay tables, from published descriptions of the game
notes:
  - The sources were read in part, some at second hand. The names of games are their owners' trademarks.
  - The house way, ranking and main bet of foxwoods are assumed. A foul loses the main bet only.

extends: foxwoods

wagers:
  fortune:
    title: Fortune Bonus
    minimum: 1
    maximum: 100
    envy_from: 5
    assumed: >-
      The limits, and the sums for envy, which vary by casino. A hand earns envy for others whether or not
      its own player made this bet.
    lines:
      - name: natural seven-card straight flush
        when: has suited sequence of 7 and not has joker
        pays: 8000 to 1
        envy: 5000
        examples: [8h 7h 6h 5h 4h 3h 2h, 7c 6c 5c 4c 3c 2c Ac]
      - name: royal match
        when: can play (back is royal flush and front is suited and front = K-Q)
        pays: 2000 to 1
        envy: 1000
        examples: [As Ks Qs Js Ts Kh Qh]
      - name: seven-card straight flush
        when: has suited sequence of 7
        pays: 1000 to 1
        envy: 500
        examples: [8h 7h 6h Jk 4h 3h 2h]
      - {name: five aces, when: best is five aces, pays: 400 to 1, envy: 250}
      - name: royal flush
        when: best is royal flush
        pays: 150 to 1
        envy: 50
        examples: [As Ks Qs Js Ts Kh Qd]
      - {name: straight flush, when: best is straight flush, pays: 50 to 1, envy: 20}
      - {name: four of a kind, when: best is four of a kind, pays: 25 to 1, envy: 5}
      - {name: full house, when: best is full house, pays: 5 to 1}
      - {name: flush, when: best is flush, pays: 4 to 1}
      - name: three of a kind
        when: has three of a kind
        pays: 3 to 1
        examples: [9c 9d 9h 8s 7c 6d 5h]
      - {name: straight, when: best is straight, pays: 2 to 1}

  progressive:
    title: Progressive
    minimum: 5
    maximum: 5
    meters: {mega: 500000, major: 25000, minor: 1000}
    assumed: The values of the meters, which change with every bet.
    lines:
      - {name: seven-card straight flush, when: has suited sequence of 7, pays: 100% of mega}
      - {name: five aces, when: best is five aces, pays: 100% of major}
      - {name: royal flush, when: best is royal flush, pays: 100% of minor}
      - {name: straight flush, when: best is straight flush, pays: $500}
      - {name: four of a kind, when: best is four of a kind, pays: $375}
      - {name: full house, when: best is full house, pays: $20}
