format: 1
id: stored
version: 1
effective: 2026-01-01
ranking:
  - {name: five of a kind, is: groups 5}
  - {name: four of a kind, is: groups 4-1}
  - {name: full house, is: groups 3-2}
  - {name: three of a kind, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: one pair, is: groups 2-1-1-1}
  - {name: high card, is: groups 1-1-1-1-1}
joker: {completes: everything}
wagers: {main: {minimum: 5, maximum: 100}}
house_way:
  - {id: all, when: any, play: any}
