# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: emperors-challenge
version: 1.0.0
title: Emperor's Challenge
source: The Emperor's Challenge pay table, from published descriptions of the game
notes:
  - The sources were read in part, some at second hand. The names of games are their owners' trademarks.
  - The house way, ranking and main bet of foxwoods are assumed. A foul loses the main bet only.

extends: foxwoods

wagers:
  emperors-challenge:
    title: Emperor's Challenge
    minimum: 1
    maximum: 100
    assumed: The limits.
    lines:
      - name: natural seven-card straight flush
        when: has suited sequence of 7 and not has joker
        pays: 5000 to 1
        examples: [8h 7h 6h 5h 4h 3h 2h]
      - {name: seven-card straight flush, when: has suited sequence of 7, pays: 1000 to 1}
      - {name: five aces, when: best is five aces, pays: 500 to 1}
      - name: royal flush
        when: best is royal flush
        pays: 150 to 1
        examples: [As Ks Qs Js Ts Kh Qh]
      - {name: straight flush, when: best is straight flush, pays: 50 to 1}
      - {name: four of a kind, when: best is four of a kind, pays: 25 to 1}
      - {name: full house, when: best is full house, pays: 5 to 1}
      - {name: flush, when: best is flush, pays: 4 to 1}
      - name: three of a kind
        when: has three of a kind
        pays: 3 to 1
        examples: [9c 9d 9h 8s 7c 6d 5h]
      - {name: straight, when: best is straight, pays: 2 to 1}
      - name: 9-high
        when: best is high card and best top = 9
        pays: 40 to 1
        examples: [9h 8c 7d 5s 4h 3c 2d]
      - {name: 10-high, when: best is high card and best top = T, pays: 5 to 1}
      - {name: jack-high, when: best is high card and best top = J, pays: 2 to 1}

  insurance: {from: ez-pai-gow}
