# A side bet whose pays add up: one line for the player's hand, and one for the banker's.
format: 1
id: imperial
version: 1.0.0
title: Imperial Pai Gow
source: The pay table of N.J.A.C. 13:69F-11.20, read in part
notes:
  - The house way, ranking and main bet of foxwoods are assumed. The names of games are their owners' trademarks.
extends: foxwoods

wagers:
  imperial:
    title: Imperial
    minimum: 1
    maximum: 100
    assumed: The limits, and that the pay for the banker's cards is added to the pay for the player's.
    lines:
      - {name: five aces, group: player, when: best is five aces, pays: 1000 to 1}
      - {name: royal flush, group: player, when: best is royal flush, pays: 200 to 1}
      - {name: straight flush, group: player, when: best is straight flush, pays: 50 to 1}
      - {name: four of a kind, group: player, when: best is four of a kind, pays: 25 to 1}
      - {name: full house, group: player, when: best is full house, pays: 5 to 1}
      - {name: flush, group: player, when: best is flush, pays: 4 to 1}
      - {name: straight, group: player, when: best is straight, pays: 2 to 1}
      - {name: three of a kind, group: player, when: best is three of a kind, pays: 2 to 1}
      - name: banker 9-high
        group: banker
        when: dealer (best is high card and best top = 9)
        pays: 100 to 1
      - name: banker 10-high
        group: banker
        when: dealer (best is high card and best top = T)
        pays: 20 to 1
      - name: banker jack-high
        group: banker
        when: dealer (best is high card and best top = J)
        pays: 5 to 1
