# A side bet on the hand as the player sets it, in the manner of Jackpot Pai Gow Poker. The pays are invented.
format: 1
id: as-set
version: 1.0.0
title: Foxwoods way, with a bonus on both hands
extends: foxwoods

wagers:
  both-hands:
    title: Both Hands Bonus
    looks_at: hand as set
    minimum: 1
    maximum: 100
    lines:
      - {name: four of a kind or better with a pair, when: back >= four of a kind and pair in front, pays: 100 to 1}
      - {name: four of a kind or better, when: back >= four of a kind, pays: 20 to 1}
      - {name: full house with a pair, when: back is full house and pair in front, pays: 15 to 1}
      - name: flush with a pair
        when: back is flush and pair in front
        pays: 8 to 1
        examples: [3d 3h Ac Jc 9c 6c 2c]
      - {name: straight with a pair, when: back is straight and pair in front, pays: 6 to 1}
      - {name: three of a kind with a pair, when: back is three of a kind and pair in front, pays: 4 to 1}
      - {name: straight or better, when: back >= straight, pays: 2 to 1}
      - {name: a pair in each hand, when: pair in front, pays: push}
