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

-- The one seat that a match can take, in a game that is in a lobby. Null if it is not known to be just one.
ALTER TABLE games ADD COLUMN open_seat TEXT;

-- When a waiting game is deleted, if the request that opened it is being held for an opponent.
ALTER TABLE games ADD COLUMN lapses_at INTEGER;
CREATE INDEX games_lapsing ON games (lapses_at) WHERE lapses_at IS NOT NULL AND status = 'waiting';

-- 1 or null. While such a game is in play, each node notes the time every second, in the counter `heartbeat`.
ALTER TABLE games ADD COLUMN forgives_outage INTEGER;
CREATE INDEX games_forgiving ON games (id) WHERE forgives_outage IS NOT NULL AND status = 'playing';

-- The long gaps between two heartbeats.
CREATE TABLE outages (
    ended_at INTEGER PRIMARY KEY,
    began_at INTEGER NOT NULL
);

-- 1 or null, so that finding a player's unfinished games does not slow down as their history grows.
ALTER TABLE seats ADD COLUMN unfinished INTEGER;
UPDATE seats SET unfinished = 1 WHERE game IN (SELECT id FROM games WHERE wake_at IS NOT NULL);
CREATE INDEX seats_unfinished ON seats (token_hash, game) WHERE unfinished IS NOT NULL;

CREATE TABLE chat (
    game            INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number          INTEGER NOT NULL,
    side            INTEGER NOT NULL,
    text            TEXT NOT NULL,
    time            INTEGER NOT NULL,
    idempotency_key TEXT,
    PRIMARY KEY (game, number)
);

-- The rule of an omok game's opening, if it has one. Public lists leave such games out unless asked.
ALTER TABLE games ADD COLUMN opening TEXT;

-- A player's place on a leaderboard, changed in the commit that ends a rated game. `pool` is empty for none,
-- `player` is the public id, `score` is JSON, and a lower `sort_key` is better.
CREATE TABLE standings (
    player      TEXT NOT NULL,
    pool        TEXT NOT NULL,
    leaderboard TEXT NOT NULL,
    name        TEXT,
    games       INTEGER NOT NULL,
    score       TEXT NOT NULL,
    sort_key    INTEGER NOT NULL,
    PRIMARY KEY (player, pool, leaderboard)
);
CREATE INDEX standings_in_order ON standings (pool, leaderboard, sort_key, player);

-- How many players have a `sort_key` in each band, so that a rank is a short sum and not a long count.
CREATE TABLE standing_bands (
    pool        TEXT NOT NULL,
    leaderboard TEXT NOT NULL,
    first_key   INTEGER NOT NULL,
    players     INTEGER NOT NULL,
    PRIMARY KEY (pool, leaderboard, first_key)
);
