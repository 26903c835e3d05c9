# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: atlantic-city
version: 1.0.0
title: Atlantic City
source: >-
  An online casino's Chinese help page, which declares Atlantic City rules, under the New Jersey Casino
  Control Commission, with no exceptions
notes:
  - This ruleset follows that page, not the text of the regulation, which has not been checked against it.
  - The page prints no house way. Trump Plaza's is assumed.
  - >-
    The page does not say what the joker is in a flush, or which way commission is rounded to $0.25. Its keys
    change a bet by $1.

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
    minimum: 5
    maximum: 300
    step: 1
    pays: 1 to 1
    assumed: Bets are in whole dollars.
    commission:
      rate: 5%
      unit: 0.25
      round: up
      assumed: Commission is rounded up, and not down or to the nearest $0.25.

house_way: {from: trump-plaza}
