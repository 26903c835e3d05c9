PRAGMA application_id = 1346858871;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE exercises (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    ruleset  INTEGER NOT NULL REFERENCES rulesets,
    time     TEXT NOT NULL,
    question TEXT NOT NULL,
    given    TEXT,
    is_right INTEGER
);
CREATE TABLE ledger (
    entry  INTEGER PRIMARY KEY,
    time   TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('bankroll', 'bet', 'return')),
    round  INTEGER REFERENCES rounds,
    amount INTEGER NOT NULL,
    UNIQUE (round, kind)
);
INSERT INTO "ledger" VALUES(1,'2026-12-29T22:58:07.201795+00:00','bankroll',NULL,100000);
INSERT INTO "ledger" VALUES(2,'2026-07-01T12:00:00+00:00','bet',1,-10300);
INSERT INTO "ledger" VALUES(3,'2026-07-01T12:00:00+00:00','return',1,18100);
INSERT INTO "ledger" VALUES(4,'2026-07-01T12:00:00+00:00','bet',2,-1700);
CREATE TABLE player (
    one           INTEGER PRIMARY KEY CHECK (one = 1),
    ruleset       TEXT,
    maximum       INTEGER,
    limit_changed TEXT,
    pin           TEXT,
    wrong_pins    INTEGER NOT NULL DEFAULT 0,
    next_try      TEXT
, put_away INTEGER);
INSERT INTO "player" VALUES(1,'california',NULL,NULL,NULL,0,NULL,NULL);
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
, bank TEXT CHECK (bank IN ('bank', 'co-bank')), dealer_bet INTEGER NOT NULL DEFAULT 0, fee INTEGER NOT NULL DEFAULT 0, stake INTEGER, dice TEXT);
INSERT INTO "rounds" VALUES(1,1,'2026-07-01T12:00:00+00:00',10100,'As Ah Ad 9d 7s 7h 4c','Qs Qh Kc Jd 8c 5d 2h','7s 7h','As Ah Ad 9d 4c','Kc Jd','Qs Qh 8c 5d 2h','one-pair','win',0,18100,NULL,0,200,10000,'111');
INSERT INTO "rounds" VALUES(2,1,'2026-07-01T12:00:00+00:00',1500,'Kc Qs Qh Jd 8c 5d 2h','Qs Qh Kc Jd 8c 5d 2h',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'bank',0,200,1500,'334');
CREATE TABLE rulesets (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL,
    version     TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    title       TEXT NOT NULL,
    yaml        TEXT NOT NULL UNIQUE,
    listed      INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rulesets" VALUES(1,'california','1.0.0','sha256-v1:97b4f3d926052da88be82c93be714c01ba8a404b79ae7f0e21e22f8bcf8d1f73','California card room','format: 1
id: california
version: 1.0.0
title: California card room
source: Penal Code 330.11, and the posted rules of Stones Gambling Hall and other California card rooms
notes:
  - The sources were read in part, and the house way of stones is at second hand. This is no room''s approved game.
  - As at Stones, the hand is dealt face up, and the ace is low whenever it begins a straight or straight flush.
  - ''Assumed: the player-dealer''''s hand is set by the house way; so is a foul; and the main bet pushes when the
    player-dealer''''s hand is ace-high, as in face-up.''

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
  assumed: In a flush the joker is the highest card that the flush lacks, which is common practice.

copies: banker

foul: house way

dealer_hand: face up

seats: 7

banking: required

bank:
  limit: action
  fee: 2
  assumed: The fee, and how the bets use up the stake. No source gives the order of settling in full.

wagers:
  main:
    minimum: 10
    maximum: 500
    step: 1
    pays: 1 to 1
    commission: none
    fee:
      10: 1
      101: 2
    push_when: dealer (best is high card and best top = A)
    assumed: The limits, in whole dollars, and the collection. No room''s schedule of fees was found.

terms:
  run: back is one of (straight, flush, straight flush, royal flush)
  keep: back is two pair
  split: front is pair of low pair
  keep quads: back is four of a kind
  split quads: front is pair of quad rank

house_way:
  - id: five-aces
    text: With five aces, always put two of them in front.
    reading: This rule and those down to three pair decide even when the hand holds a run.
    when: quints = 1
    play: front is pair of A
    examples:
      - {hand: As Ah Ad Ac Jk Kd Kc, front: A A, back: full house}
  - id: quads-spare-pair
    text: With quads and a spare pair, keep the quads together and put the pair in front.
    reading: This holds for four aces too. Trips beside quads count as a spare pair.
    when: quads = 1 and (pairs = 1 or trips = 1)
    play: keep quads
    examples:
      - {hand: Ac Ad Ah As 3c 3d 9h, front: 3 3, back: four of a kind}
      - {hand: Kc Kd Kh Ks 9c 9d 9h, front: 9 9, back: four of a kind}
  - id: quads
    text: With no spare pair, keep four 2s to 5s together. Keep four 6s to 8s behind a lone queen or better, and
      four 9s to jacks behind a lone king or ace. Split the rest.
    when: quads = 1
    table:
      columns: [top single >= K, top single = Q, otherwise]
      rows:
        quad rank in 2..5: [keep quads, keep quads, keep quads]
        quad rank in 6..8: [keep quads, keep quads, split quads]
        quad rank in 9..J: [keep quads, split quads, split quads]
        quad rank in Q..A: [split quads, split quads, split quads]
    examples:
      - {hand: 5c 5d 5h 5s 9d 4s 3h, front: 9 4, back: four of a kind}
      - {hand: 8c 8d 8h 8s Qc 5d 2h, front: Q 5, back: four of a kind}
      - {hand: Jc Jd Jh Js Qh 7c 2d, front: J J, back: one pair}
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
  - id: two-pair-run
    text: With two pair, if a pair can go in front of a run, play that.
    when: pairs = 2 and can play (run and front is one pair)
    play: run and front is one pair
    examples:
      - {hand: Jk Ad 9c 9s 5h 4c 2d, front: 9 9, back: straight}
  - id: two-pair
    text: With any other two pair, go by the higher pair. Keep 5s or lower behind a lone queen or better, 6s to
      8s behind a lone king or ace, and 9s to jacks behind a lone ace. Otherwise put the lower pair in front.
    when: pairs = 2
    table:
      columns: [top single = A, top single = K, top single = Q, otherwise]
      rows:
        high pair in 3..5: [keep, keep, keep, split]
        high pair in 6..8: [keep, keep, split, split]
        high pair in 9..J: [keep, split, split, split]
        high pair in Q..A: [split, split, split, split]
    examples:
      - {hand: 5c 5d 3h 3s Qc 9d 7h, front: Q 9, back: two pair}
      - {hand: Jh Jd 4c 4s Ah 9c 2d, front: A 9, back: two pair}
      - {hand: 9c 9d 4h 4s Kc Jd 7h, front: 4 4, back: one pair}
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
INSERT INTO "seats" VALUES(1,2,2000,'Js Th 8d 6c 5h 3s 2d','Th 8d','Js 6c 5h 3s 2d','lose',0,0);
INSERT INTO "seats" VALUES(1,3,1000,'Kh Kd 9c 8s 6h 4d 3c','9c 8s','Kh Kd 6h 4d 3c','push',0,1000);
INSERT INTO "seats" VALUES(2,2,2000,'As Ah Ad 7s 7h 9d 4c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,3,1000,'Js Th 8d 6c 5h 3s 2d',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE side_bets (
    round    INTEGER NOT NULL REFERENCES rounds,
    wager    TEXT NOT NULL,
    bet      INTEGER NOT NULL CHECK (bet > 0),
    line     TEXT,
    returned INTEGER,
    envy     INTEGER,
    UNIQUE (round, wager)
);
CREATE UNIQUE INDEX one_open_round ON rounds ((outcome IS NULL)) WHERE outcome IS NULL;
CREATE INDEX exercises_by_question ON exercises (question);
DELETE FROM "sqlite_sequence";
COMMIT;
