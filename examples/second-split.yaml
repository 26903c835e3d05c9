# A house way that leaves the dealer a choice, as some regulations do. The casino is imaginary.
format: 1
id: second-split
version: 1.0.0
title: Foxwoods way, with a dealer's choice
extends: foxwoods

house_way:
  replace:
    - id: two-pair
      text: >-
        With two pair, go by the higher pair. Keep 6s or lower behind a lone king or ace, and 7s to 10s
        behind a lone ace. Otherwise put the lower pair in front.
      reading: With a lone ace, the dealer may keep any two pair in back.
      when: pairs = 2
      table:
        columns: [top single = A, top single = K, otherwise]
        rows:
          high pair in 3..6: [keep, keep, split]
          high pair in 7..T: [keep, split, split]
          high pair in J..A: [split, split, split]
      also: keep and top single = A
      examples:
        - {hand: Jh Jd 4c 4s Ah 9c 2d, front: 4 4, back: one pair}
