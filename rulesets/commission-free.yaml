# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: commission-free
version: 1.0.0
title: Commission-Free Pai Gow Poker
source: The rules of Commission-Free Pai Gow Poker, from published descriptions of the game
notes:
  - The sources were read in part, some at second hand. The names of games are their owners' trademarks.
  - >-
    Assumed: the ranking and main limits of foxwoods; a foul loses the main bet only; and an automatic
    push stands even over a foul.

extends: trump-plaza
banking: none

wagers:
  main:
    commission: none
    push_when: dealer (front is high card and front top = 9)
    assumed: Bets are in whole dollars, within the limits of foxwoods.

  fortune: {from: fortune}

  tiger-nine:
    title: Tiger 9
    minimum: 1
    maximum: 100
    assumed: The limits.
    lines:
      - name: dealer's 9-high front
        when: dealer (front is high card and front top = 9)
        pays: 30 to 1
        examples: [Kd Kc 9h 7s 5d 3c 2h]
