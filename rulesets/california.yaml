# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: california
version: 1.0.0
title: California card room
source: Penal Code 330.11, and the posted rules of Stones Gambling Hall and other California card rooms
notes:
  - >-
    The sources were read in part, and the house way of stones is at second hand. This is no room's
    approved game.
  - As at Stones, the hand is dealt face up, and the ace is low whenever it begins a straight or straight flush.
  - >-
    Assumed: the player-dealer's hand is set by the house way; so is a foul; and the main bet pushes when
    the player-dealer's hand is ace-high, as in face-up.
  - >-
    The position of player-dealer is offered clockwise after two rounds. The engine does not enforce that,
    and an audit does not check it.

extends: stones

ranking:
  - {name: five aces, is: groups 5}
  - {name: royal flush, is: suited and sequence A-K-Q-J-T}
  - {name: straight flush, is: suited and sequence, wheel: lowest}
  - {name: four of a kind, is: groups 4-1}
  - {name: full house, is: groups 3-2}
  - {name: flush, is: suited}
  - {name: straight, is: sequence, wheel: lowest}
  - {name: three of a kind, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: one pair, is: groups 2-1-1-1}
  - {name: high card, is: groups 1-1-1-1-1}

foul: house way
dealer_hand: face up
seats: 7
banking: required

bank:
  limit: action
  fee: 2
  assumed: The fee, and how the bets use up the stake. No source gives the order of settling in full.

wagers:
  main:
    minimum: 10
    maximum: 500
    fee: {10: 1, 101: 2}
    commission: none
    push_when: dealer (best is high card and best top = A)
    assumed: The limits, in whole dollars, and the collection. No room's schedule of fees was found.
