-- Renamed so that a node of the first release, if one is left running, can no longer write. It would end games
-- without giving them a row in `results`.
ALTER TABLE events RENAME COLUMN event TO body;
ALTER TABLE games RENAME COLUMN ended_at TO end_time;

-- The pool of any game, private ones too, as a JSON string.
ALTER TABLE games ADD COLUMN any_pool TEXT;
CREATE INDEX games_by_pool ON games (any_pool, id) WHERE any_pool IS NOT NULL;

-- Ended games, numbered in the order in which their ends were committed.
CREATE TABLE results (
    number INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE
);

-- last_result: the newest number in `results`, even if that game has been deleted.
-- delivered:   the last result that the webhook's receiver took. There is no such row until a webhook is set up.
-- upgrade_due: there while older games still lack `any_pool` and their results, which a server adds as it starts.
CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value INTEGER NOT NULL
);
INSERT INTO counters VALUES ('last_result', 0), ('upgrade_due', 1);

-- player_salt: what makes a token's public id impossible to work out without this database.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
