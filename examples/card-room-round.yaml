# A round at a card room: paigow settle california --round examples/card-room-round.yaml
banker: 1
stake: 100
action: 3
seats:
  - {seat: 1, cards: Qs Qh Kc Jd 8c 5d 2h}
  - {seat: 2, cards: Ts 9h 7c 6d 4s 3h 2c, bet: 50}
  - {seat: 3, cards: Js Th 8d 6c 5h 3s 2d, bet: 60}
  - {seat: 5, cards: Kh Kd 9c 8s 6h 4d 3c, bet: 25}
  - {seat: 7, cards: As Ah Ad 7s 7h 9d 4c, bet: 70}
