-- Format 3 adds fees, a banker's stake and the dice.

-- The player's own fee. The ledger's 'bet' includes it, and it never comes back.
ALTER TABLE rounds ADD COLUMN fee INTEGER NOT NULL DEFAULT 0;

-- The stake of whoever banks, and the three dice, as in '261', where a stake limits the bank.
ALTER TABLE rounds ADD COLUMN stake INTEGER;
ALTER TABLE rounds ADD COLUMN dice TEXT;

-- Where the house never banks, `dealer` has the player-dealer's cards, which may be the player's own.
