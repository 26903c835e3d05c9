PRAGMA application_id = 1346858871;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE ledger (
    entry  INTEGER PRIMARY KEY,
    time   TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('bankroll', 'bet', 'return')),
    round  INTEGER REFERENCES rounds,
    amount INTEGER NOT NULL,
    UNIQUE (round, kind)
);
INSERT INTO "ledger" VALUES(1,'2026-12-25T04:57:27.922698+00:00','bankroll',NULL,100000);
INSERT INTO "ledger" VALUES(2,'2026-12-25T04:57:27+00:00','bet',1,-1250);
INSERT INTO "ledger" VALUES(3,'2026-12-25T04:57:27+00:00','return',1,0);
INSERT INTO "ledger" VALUES(4,'2026-12-25T04:57:27+00:00','bet',2,-1250);
INSERT INTO "ledger" VALUES(5,'2026-12-25T04:57:27+00:00','return',2,3045);
INSERT INTO "ledger" VALUES(6,'2026-12-25T04:57:27+00:00','bet',3,-1250);
INSERT INTO "ledger" VALUES(7,'2026-12-25T04:57:27+00:00','return',3,3045);
INSERT INTO "ledger" VALUES(8,'2026-12-25T04:57:27+00:00','bet',4,-1250);
INSERT INTO "ledger" VALUES(9,'2026-12-25T04:57:27+00:00','return',4,1250);
INSERT INTO "ledger" VALUES(10,'2026-12-25T04:57:27+00:00','bet',5,-1250);
CREATE TABLE player (
    one           INTEGER PRIMARY KEY CHECK (one = 1),
    ruleset       TEXT,
    maximum       INTEGER,
    limit_changed TEXT,
    pin           TEXT,
    wrong_pins    INTEGER NOT NULL DEFAULT 0,
    next_try      TEXT
);
INSERT INTO "player" VALUES(1,'saved-1',5000,'2026-12-25T04:57:27+00:00','scrypt$32768$8$3$c4cc795517a57fa48f8bf8bd2d94d546$63d1fba94f1db4c78a4c9f32617e8089fae1c50f747ca0cb5bc0cb2e477012e8',0,NULL);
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
);
INSERT INTO "rounds" VALUES(1,1,'2026-12-25T04:57:27+00:00',1250,'As Ks Qh 7s 4h 3d 2s','6s 6c Jh 5d Qs 2h Jd','Ks Qh','As 7s 4h 3d 2s','6s 6c','Jh Jd Qs 5d 2h','pairs[1,2]','lose',0,0);
INSERT INTO "rounds" VALUES(2,1,'2026-12-25T04:57:27+00:00',1250,'Kh Qs Qc Tc 8s 8d 4h','7s Th 9c Ks 6d 2h 2d','8s 8d','Qs Qc Kh Tc 4h','Ks Th','2h 2d 9c 7s 6d','rest','win',80,3045);
INSERT INTO "rounds" VALUES(3,1,'2026-12-25T04:57:27+00:00',1250,'Td 9d 8s 8c 7s 7c 4h','Ts 4s 5s 5h 2d Kc Ah','7s 7c','8s 8c Td 9d 4h','Ah Kc','5s 5h Ts 4s 2d','rest','win',80,3045);
INSERT INTO "rounds" VALUES(4,1,'2026-12-25T04:57:27+00:00',1250,'Ah Ad Qs Tc 7s 4s 4c','Ts Jk 9c 8h Td Ac Jd','4s 4c','Ah Ad Qs Tc 7s','9c Jk','Ts Td Ac Jd 8h','rest','push',0,1250);
INSERT INTO "rounds" VALUES(5,1,'2026-12-25T04:57:27+00:00',1250,'Ac Kd 9c 8d 7s 7h 4h','9d Qd Td 5s 9s 6d Kc',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE rulesets (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL,
    version     TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    title       TEXT NOT NULL,
    yaml        TEXT NOT NULL UNIQUE,
    listed      INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rulesets" VALUES(1,'format-one','1.0.0','sha256-v1:6b7924597abe16f946ea51455f9a550e06e44d9a2ea482912e67be67516e36cc','Format one','format: 1
id: format-one
version: 1.0.0
title: Format one
source: The test suite
notes:
  - An imaginary game.
effective: 2026-01-01 06:00 America/New_York

ranking:
  - {name: five alike, is: groups 5}
  - {name: royal, is: suited and sequence A-K-Q-J-T}
  - {name: big, is: groups 4-1 or groups 3-2}
  - name: flush
    is: suited and not sequence
    assumed: Nothing.
  - {name: straight, is: sequence, wheel: second}
  - {name: trips, is: groups 3-1-1}
  - {name: two pair, is: groups 2-2-1}
  - {name: pair, is: groups 2-1-1-1}
  - {name: nothing, is: otherwise}

joker:
  counts_as: K
  completes: [flush, straight]
  in_flush: ace
  in_front: wild

copies: player

foul: loses

wagers:
  main:
    minimum: 2.50
    maximum: $1,000
    step: 0.50
    pays: 3:2
    commission:
      rate: 4.5%
      unit: 0.05
      round: down

terms:
  rare: quints = 1 or quads != 0 and quad rank not in (2, 4..6) or high trips > low trips
  spread: singles >= 4 and top single <= A and second single < K and third single > fourth single and low single
    is 2

house_way:
  - id: rare
    when: rare
    play: any split
    prefer: back
  - id: pairs
    text: A grid.
    reading: As written.
    when: pairs in 2..3 and trips = 0 and high pair >= second pair
    table:
      columns: [has joker, otherwise]
      rows:
        count of A < 2: [any, front is pair of low pair]
        always: [n/a, front is not A-K]
    examples:
      - {hand: 9c 9d 4h 4s Ac Jd 7h, front: 4 4, back: pair}
  - id: spread
    when: spread and can play (back >= straight and front >= J high and not joker in front)
    play: back in straight..royal and (joker in back or back top > front top or front bottom >= 2)
  - id: rest
    when: anything
    play: any
',1);
CREATE UNIQUE INDEX one_open_round ON rounds ((outcome IS NULL)) WHERE outcome IS NULL;
COMMIT;
