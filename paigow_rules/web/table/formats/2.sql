-- Format 2 adds side bets, other seats, banking and the drill's record.

-- When the player banks, `bet` is the cover: the most that the bank can cost. `returned` is the cover
-- with the net result. The ledger's 'bet' and 'return' include the side bets.
ALTER TABLE rounds ADD COLUMN bank TEXT CHECK (bank IN ('bank', 'co-bank'));
ALTER TABLE rounds ADD COLUMN dealer_bet INTEGER NOT NULL DEFAULT 0;

-- The last round that had been settled when the ruleset was changed. It is not shown at the new table.
ALTER TABLE player ADD COLUMN put_away INTEGER;

CREATE TABLE side_bets (
    round    INTEGER NOT NULL REFERENCES rounds,
    wager    TEXT NOT NULL,
    bet      INTEGER NOT NULL CHECK (bet > 0),
    line     TEXT,
    returned INTEGER,
    envy     INTEGER,
    UNIQUE (round, wager)
);

-- The other players. Their money is not in the ledger.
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

-- `question` is JSON. It is unanswered while `is_right` is NULL.
CREATE TABLE exercises (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    ruleset  INTEGER NOT NULL REFERENCES rulesets,
    time     TEXT NOT NULL,
    question TEXT NOT NULL,
    given    TEXT,
    is_right INTEGER
);
CREATE INDEX exercises_by_question ON exercises (question);
