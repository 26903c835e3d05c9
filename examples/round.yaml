dealer: Kc Jd 9h 8c 5d 4s 2h
banker: 2
dealer_bet: 25
seats:
  - seat: 1
    cards: As Ah Ad Ac 7s 6d 3c
    bet: 50
    side_bets: {fortune: 5}
  - seat: 2
    cards: Qs Qh Ts Th 9c 6s 2d
    front: Ts Th
  - seat: 4
    cards: Ks Js 8d 7h 5c 3d 2c
    bet: 100
    side_bets: {fortune: 5}
