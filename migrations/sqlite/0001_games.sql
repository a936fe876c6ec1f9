-- A game is its setup and its events. The other columns of `games` serve lists and the reaper.
CREATE TABLE games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid     TEXT NOT NULL UNIQUE,
    format   INTEGER NOT NULL, -- of the JSON in `setup` and in the game's events
    setup    TEXT NOT NULL,
    kind     TEXT NOT NULL,
    pool     TEXT,             -- null unless public; '' for no pool
    lobby    TEXT,             -- equal for games that may be matched with one another
    status   TEXT NOT NULL,
    version  INTEGER NOT NULL, -- at which this row was last written
    wake_at  INTEGER,          -- milliseconds since 1970; may be early, never late; null once ended
    ended_at INTEGER
);
CREATE INDEX games_due ON games (wake_at, id) WHERE wake_at IS NOT NULL;
CREATE INDEX games_ended ON games (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX games_public ON games (pool, status, id, kind) WHERE pool IS NOT NULL;
CREATE INDEX games_open ON games (lobby, id) WHERE status = 'waiting' AND lobby IS NOT NULL;

-- Rows lie in the order of writing, so the moves of one commit share a page, whatever their games.
CREATE TABLE events (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    event   TEXT NOT NULL,
    PRIMARY KEY (game, version)
);

CREATE TABLE seats (
    game       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game, token_hash)
) WITHOUT ROWID;
CREATE INDEX seats_by_token ON seats (token_hash, game);
