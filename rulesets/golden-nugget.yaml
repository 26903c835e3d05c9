# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: golden-nugget
version: 1.0.0
title: Golden Nugget
source: The published house way of the Golden Nugget, Las Vegas
notes:
  - This is the house way as published in or before 2013, and may not be what the casino deals today.
  - >-
    Only the house way is published. The ranking and the wager are those of online-variant, and a foul
    loses the bet, as at a live table.

extends: online-variant
foul: loses

house_way:
  insert:
    - id: straight-flush
      before: run
      text: Give a straight flush up for a straight or flush only if that makes the front jack-high or more.
      when: can play (back is straight flush) and not can play (run and front >= J high)
      play: back is straight flush
      examples:
        - {hand: 7s 4s 8s 6s 3c Ts 5s, front: T 3, back: straight flush}

  replace:
    - id: run
      text: >-
        With any other straight, flush, straight flush or royal flush, play the best front that leaves
        any of them in back. A royal flush is given up only for a better front that is king-high or more.
      reading: >-
        Every front that beats a royal's own is king-high or more, so that clause changes no hand. Where
        two aces and the joker make a run with only two of the three, the third goes in front.
      when: can play (run)
      play: run
      examples:
        - {hand: Tc 7c 6c 9c 8c 5s Qd, front: Q T, back: straight}
        - {hand: 5h 6c 7d 4s 8h 4d 7s, front: 7 4, back: straight}
