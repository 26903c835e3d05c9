# Uses every key and every phrase of format 1 that goes into the fingerprint.
format: 1
id: format-one
version: 1.0.0
title: Format one
source: The test suite
notes: [An imaginary game.]
effective: 2026-01-01 06:00 America/New_York
ranking:
  - {name: five alike, is: groups 5}
  - {name: royal, is: suited and sequence A-K-Q-J-T}
  - {name: big, is: groups 4-1 or groups 3-2}
  - {name: flush, is: suited and not sequence, assumed: Nothing.}
  - {name: straight, is: sequence, wheel: second}
  - {name: trips, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: pair, is: groups 2-1-1-1}
  - {name: nothing, is: otherwise}
joker: {counts_as: K, completes: [flush, straight], in_flush: ace, in_front: wild}
copies: player
foul: loses
wagers:
  main: {minimum: 2.50, maximum: "$1,000", step: 0.50, pays: 3:2, commission: {rate: 4.5%, unit: 0.05, round: down}}
terms:
  rare: quints = 1 or quads != 0 and quad rank not in (2, 4..6) or high trips > low trips
  spread: singles >= 4 and top single <= A and second single < K and third single > fourth single and low single is 2
house_way:
  - {id: rare, when: rare, play: any split, prefer: back}
  - id: pairs
    text: A grid.
    reading: As written.
    when: pairs in 2..3 and trips = 0 and high pair >= second pair
    table:
      columns: [has joker, otherwise]
      rows:
        count of A < 2: [any, front is pair of low pair]
        always: [n/a, front is not A-K]
    examples: [{hand: 9c 9d 4h 4s Ac Jd 7h, front: 4 4, back: pair}]
  - id: spread
    when: spread and can play (back >= straight and front >= J high and not joker in front)
    play: back in straight..royal and (joker in back or back top > front top or front bottom >= 2)
  - {id: rest, when: anything, play: any}
