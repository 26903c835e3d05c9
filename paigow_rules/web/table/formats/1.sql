-- Format 1 of the table's database. Money is whole cents; times are ISO 8601, in UTC.

-- Each ruleset that was played or added, resolved into one YAML text, so that a round never
-- depends on a file. The picker offers those that are listed.
CREATE TABLE rulesets (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL,
    version     TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    title       TEXT NOT NULL,
    yaml        TEXT NOT NULL UNIQUE,
    listed      INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE player (
    one           INTEGER PRIMARY KEY CHECK (one = 1),
    ruleset       TEXT,
    maximum       INTEGER,
    limit_changed TEXT,
    pin           TEXT,
    wrong_pins    INTEGER NOT NULL DEFAULT 0,
    next_try      TEXT
);
INSERT INTO player (one) VALUES (1);

-- A round is open until it has an outcome.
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
CREATE UNIQUE INDEX one_open_round ON rounds ((outcome IS NULL)) WHERE outcome IS NULL;

-- The balance is the sum of this table, and is stored nowhere else.
CREATE TABLE ledger (
    entry  INTEGER PRIMARY KEY,
    time   TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('bankroll', 'bet', 'return')),
    round  INTEGER REFERENCES rounds,
    amount INTEGER NOT NULL,
    UNIQUE (round, kind)
);
