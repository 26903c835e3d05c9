PRAGMA application_id = 1346858871;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE exercises (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    ruleset  INTEGER NOT NULL REFERENCES rulesets,
    time     TEXT NOT NULL,
    question TEXT NOT NULL,
    given    TEXT,
    is_right INTEGER
);
INSERT INTO "exercises" VALUES(1,1,'2026-07-01T12:00:00+00:00','{"kind": "bank", "hands": ["5h Kh 4d Js Qd 5c Ks", "2h Jh 2s 2d Kd 6s 4h", "6c 6h 8h Tc Ac Qh Jd"], "dealer": "3d 3c Ad 9d 7h 4c 8s", "bets": [9500, 3500, 9600], "side_bets": null, "co_bank": false}','9999.00',0);
CREATE TABLE ledger (
    entry  INTEGER PRIMARY KEY,
    time   TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('bankroll', 'bet', 'return')),
    round  INTEGER REFERENCES rounds,
    amount INTEGER NOT NULL,
    UNIQUE (round, kind)
);
INSERT INTO "ledger" VALUES(1,'2026-12-25T16:10:34.186930+00:00','bankroll',NULL,100000);
INSERT INTO "ledger" VALUES(2,'2026-07-01T12:00:00+00:00','bet',1,-2000);
INSERT INTO "ledger" VALUES(3,'2026-07-01T12:00:00+00:00','return',1,7450);
INSERT INTO "ledger" VALUES(4,'2026-07-01T12:00:00+00:00','bet',2,-4500);
CREATE TABLE player (
    one           INTEGER PRIMARY KEY CHECK (one = 1),
    ruleset       TEXT,
    maximum       INTEGER,
    limit_changed TEXT,
    pin           TEXT,
    wrong_pins    INTEGER NOT NULL DEFAULT 0,
    next_try      TEXT
, put_away INTEGER);
INSERT INTO "player" VALUES(1,'fortune',NULL,NULL,NULL,0,NULL,NULL);
CREATE TABLE rounds (
    number       INTEGER PRIMARY KEY,
    ruleset      INTEGER NOT NULL REFERENCES rulesets,
    time         TEXT NOT NULL,
    bet          INTEGER NOT NULL CHECK (bet > 0),
    player       TEXT NOT NULL,
    dealer       TEXT NOT NULL,
    player_front TEXT,
    player_back  TEXT,
    dealer_front TEXT,
    dealer_back  TEXT,
    dealer_rule  TEXT,
    outcome      TEXT CHECK (outcome IN ('win', 'push', 'lose')),
    commission   INTEGER,
    returned     INTEGER
, bank TEXT CHECK (bank IN ('bank', 'co-bank')), dealer_bet INTEGER NOT NULL DEFAULT 0);
INSERT INTO "rounds" VALUES(1,1,'2026-07-01T12:00:00+00:00',1000,'Jk As Qs Qh Qd 7s 2s','Kc Jd 9h 8c 5d 4s 2h','As Jk','Qs Qh Qd 7s 2s','Jd 9h','Kc 8c 5d 4s 2h','no-pair','win',50,1950,NULL,0);
INSERT INTO "rounds" VALUES(2,1,'2026-07-01T12:00:00+00:00',3500,'Jk As Qs Qh Qd 7s 2s','Kc Jd 9h 8c 5d 4s 2h',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'bank',2000);
CREATE TABLE rulesets (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL,
    version     TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    title       TEXT NOT NULL,
    yaml        TEXT NOT NULL UNIQUE,
    listed      INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rulesets" VALUES(1,'fortune','1.0.0','sha256-v1:34d78b6d95c7c09ef28a0b8afbf7d5ed8bce76ecb3336ded020b4260c4d0f494','Fortune Pai Gow Poker','format: 1
id: fortune
version: 1.0.0
title: Fortune Pai Gow Poker
source: The Fortune and progressive pay tables, from published descriptions of the game
notes:
  - The sources were read in part, some at second hand. The names of games are their owners'' trademarks.
  - The house way, ranking and main bet of foxwoods are assumed. A foul loses the main bet only.

ranking:
  - {name: five aces, is: groups 5}
  - {name: royal flush, is: suited and sequence A-K-Q-J-T}
  - name: straight flush
    is: suited and sequence
    wheel: highest
    assumed: A-2-3-4-5 is the highest straight flush below the royal.
  - {name: four of a kind, is: groups 4-1}
  - {name: full house, is: groups 3-2}
  - {name: flush, is: suited}
  - {name: straight, is: sequence, wheel: second}
  - {name: three of a kind, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: one pair, is: groups 2-1-1-1}
  - {name: high card, is: groups 1-1-1-1-1}

joker:
  counts_as: A
  completes: [straight, flush, straight flush, royal flush]
  in_flush: highest missing
  in_front: A
  assumed: In a flush the joker is the highest card that the flush lacks, which is common practice.

copies: banker

foul: loses

wagers:
  main:
    minimum: 1
    maximum: 500
    step: 1
    pays: 1 to 1
    assumed: Bets are in whole dollars.
    commission:
      rate: 5%
      unit: 0.01
      round: nearest
      assumed: Commission is exact to the cent.
  fortune:
    title: Fortune Bonus
    minimum: 1
    maximum: 100
    envy_from: 5
    assumed: The limits, and the sums for envy, which vary by casino. A hand earns envy for others whether or
      not its own player made this bet.
    lines:
      - name: natural seven-card straight flush
        when: has suited sequence of 7 and not has joker
        pays: 8000 to 1
        envy: 5000
        examples: [8h 7h 6h 5h 4h 3h 2h, 7c 6c 5c 4c 3c 2c Ac]
      - name: royal match
        when: can play (back is royal flush and front is suited and front = K-Q)
        pays: 2000 to 1
        envy: 1000
        examples: [As Ks Qs Js Ts Kh Qh]
      - name: seven-card straight flush
        when: has suited sequence of 7
        pays: 1000 to 1
        envy: 500
        examples: [8h 7h 6h Jk 4h 3h 2h]
      - name: five aces
        when: best is five aces
        pays: 400 to 1
        envy: 250
      - name: royal flush
        when: best is royal flush
        pays: 150 to 1
        envy: 50
        examples: [As Ks Qs Js Ts Kh Qd]
      - name: straight flush
        when: best is straight flush
        pays: 50 to 1
        envy: 20
      - name: four of a kind
        when: best is four of a kind
        pays: 25 to 1
        envy: 5
      - name: full house
        when: best is full house
        pays: 5 to 1
      - name: flush
        when: best is flush
        pays: 4 to 1
      - name: three of a kind
        when: has three of a kind
        pays: 3 to 1
        examples: [9c 9d 9h 8s 7c 6d 5h]
      - name: straight
        when: best is straight
        pays: 2 to 1
  progressive:
    title: Progressive
    minimum: 5
    maximum: 5
    meters:
      mega: 500000
      major: 25000
      minor: 1000
    assumed: The values of the meters, which change with every bet. Give those of the day with --meter.
    lines:
      - name: seven-card straight flush
        when: has suited sequence of 7
        pays: 100% of mega
      - name: five aces
        when: best is five aces
        pays: 100% of major
      - name: royal flush
        when: best is royal flush
        pays: 100% of minor
      - name: straight flush
        when: best is straight flush
        pays: $500
      - name: four of a kind
        when: best is four of a kind
        pays: $375
      - name: full house
        when: best is full house
        pays: $20

terms:
  run: back is one of (straight, flush, straight flush, royal flush)
  keep: back is two pair
  split: front is pair of low pair
  keep quads: back is four of a kind
  split quads: front is pair of quad rank

house_way:
  - id: five-aces-kings
    text: With five aces and two kings, keep the aces together and put the kings in front.
    when: quints = 1 and high pair = K
    play: front is pair of K
    examples:
      - {hand: As Ah Ad Ac Jk Kd Kc, front: K K, back: five aces}
  - id: five-aces
    text: With any other five aces, put two of them in front.
    reading: This rule and those down to three pair decide even when the hand holds a run.
    when: quints = 1
    play: front is pair of A
    examples:
      - {hand: As Ah Ad Ac Jk Qd Qc, front: A A, back: full house}
  - id: quads-spare-pair
    text: With quads and a spare pair, keep the quads together and put the pair in front.
    reading: This holds for four aces too. Trips beside quads count as a spare pair.
    when: quads = 1 and (pairs = 1 or trips = 1)
    play: keep quads
    examples:
      - {hand: Ac Ad Ah As 3c 3d 9h, front: 3 3, back: four of a kind}
      - {hand: Kc Kd Kh Ks 9c 9d 9h, front: 9 9, back: four of a kind}
  - id: quads
    text: With no spare pair, keep four 2s to 6s together, and keep four 7s to 10s behind a lone king or ace.
      Split the rest.
    when: quads = 1
    table:
      columns: [top single >= K, otherwise]
      rows:
        quad rank in 2..6: [keep quads, keep quads]
        quad rank in 7..T: [keep quads, split quads]
        quad rank in J..A: [split quads, split quads]
    examples:
      - {hand: 6c 6d 6h 6s 9d 4s 3h, front: 9 4, back: four of a kind}
      - {hand: 8c 8d 8h 8s Kc 5d 2h, front: K 5, back: four of a kind}
      - {hand: 8c 8d 8h 8s Qc 5d 2h, front: 8 8, back: one pair}
      - {hand: Jc Jd Jh Js Ah 7c 2d, front: J J, back: one pair}
  - id: two-trips
    text: With two sets of trips, put a pair from the higher in front.
    when: trips = 2
    play: front is pair of high trips
    examples:
      - {hand: Jc Jd Jh 5c 5d 5s Ah, front: J J, back: three of a kind}
  - id: trips-two-pairs
    text: With trips and two pairs, put the higher pair in front.
    when: trips = 1 and pairs = 2
    play: front is pair of high pair
    examples:
      - {hand: 7c 7d 7s Ac Ad 8h 8s, front: A A, back: full house}
  - id: full-house
    text: Split a full house, with the pair in front.
    when: trips = 1 and pairs = 1
    play: front is pair of high pair
    examples:
      - {hand: As Jk Qs Qh Qd 7s 2s, front: A A, back: three of a kind}
  - id: three-pair
    text: With three pair, put the highest in front.
    when: pairs = 3
    play: front is pair of high pair
    examples:
      - {hand: Qc Qh 9d 9s 6c 6h Ad, front: Q Q, back: two pair}
  - id: two-pair
    text: With two pair, run or no run, go by the higher pair. Keep 6s or lower behind a lone king or ace, and
      7s to 10s behind a lone ace. Otherwise put the lower pair in front.
    when: pairs = 2
    table:
      columns: [top single = A, top single = K, otherwise]
      rows:
        high pair in 3..6: [keep, keep, split]
        high pair in 7..T: [keep, split, split]
        high pair in J..A: [split, split, split]
    examples:
      - {hand: 6h 6s 5c 5d Ks Jc Td, front: K J, back: two pair}
      - {hand: 9c 9d 4h 4s Ac Jd 7h, front: A J, back: two pair}
      - {hand: 9h 9s 6s 6d Ks 5s 2s, front: 6 6, back: one pair}
      - {hand: Jh Jd 4c 4s Ah 9c 2d, front: 4 4, back: one pair}
  - id: run-or-pair-behind-ace
    text: With a run, one pair of 10s to kings and a lone ace, keep the pair in back in place of the run if that
      gives a better front.
    reading: A lone joker counts as the ace. If the fronts are equal, the run is played.
    when: can play (run) and pairs = 1 and high pair in T..K and top single = A
    play: run or back is one pair
    examples:
      - {hand: 9d Qc Ts Kd Qd Ad Jd, front: A K, back: one pair}
      - {hand: Qd Qs Jk 8s 7c 5s 4s, front: Q Q, back: straight}
  - id: run
    text: With a straight, flush, straight flush or royal flush, play the best front that leaves any of them in
      back.
    reading: Where two aces and the joker make a run with only two of the three, the third goes in front.
    when: can play (run)
    play: run
    examples:
      - {hand: Ts 6c Qs 8s 9s 7s 3h, front: Q 3, back: straight}
      - {hand: 3h 3c Qd 9d 7d 6d 5d, front: 3 3, back: flush}
      - {hand: Qc Ts As Jk Kh Ad 7d, front: A 7, back: straight}
  - id: three-aces
    text: With three aces, put one ace and the best lone card in front.
    when: high trips = A
    play: back is one pair
    examples:
      - {hand: Ac Ad Ah Qs Jd Tc 7h, front: A Q, back: one pair}
  - id: trips
    text: Keep any other trips in back, with the two best lone cards in front.
    when: trips = 1
    play: back is three of a kind
    examples:
      - {hand: Kc Kd Kh Qs 9d 6c 3h, front: Q 9, back: three of a kind}
  - id: one-pair
    text: Keep one pair in back, with the two best lone cards in front.
    when: pairs = 1
    play: back is one pair
    examples:
      - {hand: 8c 8d Ks Jh 6d 4c 2h, front: K J, back: one pair}
  - id: no-pair
    text: With no pair, put the second and third highest cards in front.
    when: singles = 7
    play: front top = second single and front bottom = third single
    examples:
      - {hand: Ah Kc Js Td 9h 8c 3s, front: K J, back: high card}
',0);
CREATE TABLE seats (
    round      INTEGER NOT NULL REFERENCES rounds,
    seat       INTEGER NOT NULL,
    bet        INTEGER NOT NULL CHECK (bet > 0),
    cards      TEXT NOT NULL,
    front      TEXT,
    back       TEXT,
    outcome    TEXT CHECK (outcome IN ('win', 'push', 'lose')),
    commission INTEGER,
    returned   INTEGER,
    UNIQUE (round, seat)
);
INSERT INTO "seats" VALUES(1,2,1000,'3c 3d 3h 3s 9c Td 6h','Td 9c','3s 3h 3d 3c 6h','push',0,1000);
INSERT INTO "seats" VALUES(1,3,500,'Ks Jh 8d 7h 6c 4c 2d','Jh 8d','Ks 7h 6c 4c 2d','lose',0,0);
INSERT INTO "seats" VALUES(2,2,1000,'3c 3d 3h 3s 9c Td 6h',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,3,500,'Ks Jh 8d 7h 6c 4c 2d',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE side_bets (
    round    INTEGER NOT NULL REFERENCES rounds,
    wager    TEXT NOT NULL,
    bet      INTEGER NOT NULL CHECK (bet > 0),
    line     TEXT,
    returned INTEGER,
    envy     INTEGER,
    UNIQUE (round, wager)
);
INSERT INTO "side_bets" VALUES(1,'fortune',500,'full house',3000,500);
INSERT INTO "side_bets" VALUES(1,'progressive',500,'full house',2000,0);
INSERT INTO "side_bets" VALUES(2,'fortune',500,NULL,NULL,NULL);
INSERT INTO "side_bets" VALUES(2,'progressive',500,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_open_round ON rounds ((outcome IS NULL)) WHERE outcome IS NULL;
CREATE INDEX exercises_by_question ON exercises (question);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('exercises',1);
COMMIT;
