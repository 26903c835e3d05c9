# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: ez-pai-gow
version: 1.0.0
title: EZ Pai Gow
source: The rules of EZ Pai Gow, from published descriptions of the game
notes:
  - The sources were read in part, some at second hand. The names of games are their owners' trademarks.
  - The house way of trump-plaza is assumed.
  - >-
    Assumed: the ranking and main limits of foxwoods; a foul loses the main bet only; and an automatic
    push stands even over a foul.

extends: trump-plaza
banking: none

wagers:
  main:
    commission: none
    push_when: dealer (best is high card and best top = Q)
    assumed: Bets are in whole dollars, within the limits of foxwoods.

  queens-dragon:
    title: Queen's Dragon
    minimum: 1
    maximum: 100
    assumed: The limits.
    lines:
      - name: dealer's queen-high
        when: dealer (best is high card and best top = Q)
        pays: 50 to 1
        examples: [Qd Tc 9h 7s 5d 3c 2h]

  insurance:
    title: Pai Gow Insurance
    minimum: 1
    maximum: 100
    assumed: The limits.
    lines:
      - name: 9-high
        when: best is high card and best top = 9
        pays: 100 to 1
        examples: [9h 8c 7d 5s 4h 3c 2d]
      - {name: 10-high, when: best is high card and best top = T, pays: 25 to 1}
      - {name: jack-high, when: best is high card and best top = J, pays: 15 to 1}
      - {name: queen-high, when: best is high card and best top = Q, pays: 7 to 1}
      - {name: king-high, when: best is high card and best top = K, pays: 5 to 1}
      - name: ace-high
        when: best is high card and best top = A
        pays: 3 to 1
        examples: [Jk Kd Qc 8h 7s 3d 2c]
