# Sealed as stored-2.yaml. Don't edit it: release a new version.
# Built on: stored 1 (first.yaml), sha256-v1:1d3f003f7a86a2181365789e289e6362161a8d97b0da55d413a453477a418e71
format: 1
id: stored
version: 2
effective: 2026-06-01 06:00 Asia/Macau

approval:
  authority: The Board
  reference: A-1
  date: 2026-05-01
  fingerprint: sha256-v1:2dfcd766435bbe51cdbaacb950062700b5d2161f101c630eda22b34aa2a2b7f5

ranking:
  - {name: five of a kind, is: groups 5}
  - {name: four of a kind, is: groups 4-1}
  - {name: full house, is: groups 3-2}
  - {name: three of a kind, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: one pair, is: groups 2-1-1-1}
  - {name: high card, is: groups 1-1-1-1-1}

joker:
  completes: everything
  counts_as: A
  in_flush: highest missing
  in_front: A
copies: player
foul: refused
dealer_hand: face down
banking: allowed

wagers:
  main:
    minimum: 5
    maximum: 100
    commission: none
    step: 0.01
    pays: 1 to 1
    push_when: none

house_way:
  - id: all
    when: any
    play: any
    prefer: front
