# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: face-up
version: 1.0.0
title: Face Up Pai Gow Poker
source: The rules of Face Up Pai Gow Poker, from published descriptions of the game
notes:
  - The sources were read in part, some at second hand. The names of games are their owners' trademarks.
  - The house way of stones is assumed.
  - >-
    The ranking differs from that of Stones Gambling Hall: here A-2-3-4-5 is the second highest straight, and
    there it is the lowest, as in the ruleset california.
  - >-
    Assumed: the ranking and main limits of foxwoods; a foul loses the main bet only; and an automatic
    push stands even over a foul.

extends: stones
dealer_hand: face up
banking: none

wagers:
  main:
    commission: none
    push_when: dealer (best is high card and best top = A)
    assumed: Bets are in whole dollars, within the limits of foxwoods.

  fortune: {from: fortune}

  ace-high:
    title: Ace-High Bonus
    minimum: 1
    maximum: 100
    assumed: The limits and the pays.
    terms:
      ace-high: best is high card and best top = A
    lines:
      - name: both ace-high
        when: ace-high and dealer (ace-high)
        pays: 40 to 1
        examples: [{hand: Ah Kc 9d 8s 6h 4c 2d, dealer: As Qd Tc 7h 5s 3d 2c}]
      - name: dealer's ace-high with the joker
        when: dealer (ace-high and has joker)
        pays: 15 to 1
        examples: [{hand: Kh Kc 9d 8s 6h 4c 2d, dealer: Jk Kd Qc 8h 7s 3d 2c}]
      - name: dealer's ace-high
        when: dealer (ace-high)
        pays: 5 to 1
