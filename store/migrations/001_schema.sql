-- One text serves SQLite and PostgreSQL. SERIAL_KEY stands for each one's way
-- of numbering rows without ever reusing a number. Times are milliseconds
-- since 1970. An outside id is NULL once its owner has asked to be forgotten.

CREATE TABLE members (
    id            SERIAL_KEY,
    platform      TEXT NOT NULL,
    outside_id    TEXT,
    name          TEXT NOT NULL DEFAULT '',
    handle        TEXT NOT NULL DEFAULT '',
    language      TEXT NOT NULL DEFAULT '',
    pieces        TEXT NOT NULL DEFAULT '',
    notation      TEXT NOT NULL DEFAULT '',
    muted         BOOLEAN NOT NULL DEFAULT FALSE,
    confirm_moves BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (platform, outside_id)
);
CREATE INDEX members_by_handle ON members (platform, handle);

-- A private chat is a server of its own, with an owner.
CREATE TABLE servers (
    id         SERIAL_KEY,
    platform   TEXT NOT NULL,
    outside_id TEXT,
    owner_id   BIGINT REFERENCES members,
    locale     TEXT NOT NULL DEFAULT '',
    language   TEXT NOT NULL DEFAULT '',
    pieces     TEXT NOT NULL DEFAULT '',
    level      INTEGER NOT NULL DEFAULT 0,
    levels     TEXT NOT NULL DEFAULT '',
    threads    BOOLEAN NOT NULL DEFAULT FALSE,
    greeted    BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (platform, outside_id)
);
CREATE INDEX servers_by_owner ON servers (owner_id) WHERE owner_id IS NOT NULL;

CREATE TABLE channels (
    id         SERIAL_KEY,
    server_id  BIGINT NOT NULL REFERENCES servers,
    outside_id TEXT,
    topic      TEXT NOT NULL DEFAULT '',
    parent     TEXT NOT NULL DEFAULT '',
    closed     BOOLEAN NOT NULL DEFAULT FALSE,
    for_games  BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (server_id, outside_id, topic)
);
CREATE INDEX channels_for_games ON channels (server_id) WHERE for_games;

CREATE TABLE games (
    id              SERIAL_KEY,
    kind            TEXT NOT NULL,
    state           TEXT NOT NULL,
    platform        TEXT NOT NULL,
    server_id       BIGINT NOT NULL REFERENCES servers,
    channel_id      BIGINT NOT NULL REFERENCES channels,
    creator_id      BIGINT NOT NULL REFERENCES members,
    red_id          BIGINT REFERENCES members,
    black_id        BIGINT REFERENCES members,
    invited_handle  TEXT NOT NULL,
    level           INTEGER NOT NULL,
    rated           BOOLEAN NOT NULL,
    handicap        TEXT NOT NULL,
    rules           TEXT NOT NULL,
    tags            TEXT NOT NULL,
    start_fen       TEXT NOT NULL,
    moves           TEXT NOT NULL,
    undone          TEXT NOT NULL,
    revision        BIGINT NOT NULL,
    news_revision   BIGINT NOT NULL,
    notify_id       BIGINT REFERENCES members,
    notice          TEXT NOT NULL,
    offer           TEXT NOT NULL,
    offer_by_id     BIGINT REFERENCES members,
    offers_made     INTEGER NOT NULL,
    takebacks       INTEGER NOT NULL,
    hints           INTEGER NOT NULL,
    per_move        BIGINT NOT NULL,
    deadline        BIGINT NOT NULL,
    clock           TEXT NOT NULL,
    result          TEXT NOT NULL,
    reason          TEXT NOT NULL,
    rematch_id      BIGINT,
    created_at      BIGINT NOT NULL,
    updated_at      BIGINT NOT NULL,
    card_channel_id BIGINT NOT NULL REFERENCES channels,
    card_message    TEXT NOT NULL DEFAULT '',
    card_revision   BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX games_by_red ON games (red_id, state);
CREATE INDEX games_by_black ON games (black_id, state);
CREATE INDEX games_by_creator ON games (creator_id, kind);
CREATE INDEX games_by_server ON games (server_id, state);
CREATE INDEX challenges_by_handle ON games (invited_handle) WHERE invited_handle <> '';

-- Positions that no search may be run on while a game between members stands
-- at them, or one move before them.
CREATE TABLE guarded_positions (
    game_id  BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    position BIGINT NOT NULL,
    PRIMARY KEY (game_id, position)
);
CREATE INDEX guards_by_position ON guarded_positions (position);

CREATE TABLE ratings (
    server_id  BIGINT NOT NULL REFERENCES servers,
    member_id  BIGINT NOT NULL REFERENCES members,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games      INTEGER NOT NULL,
    played_at  BIGINT NOT NULL,
    PRIMARY KEY (member_id, server_id)
);
CREATE INDEX ratings_by_rank ON ratings (server_id, rating);

-- What each rated game did to each player, so that voiding it can undo that.
CREATE TABLE rating_changes (
    game_id    BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    member_id  BIGINT NOT NULL REFERENCES members,
    reached    DOUBLE PRECISION NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (game_id, member_id)
);

-- Level 0 is games between members.
CREATE TABLE tallies (
    server_id     BIGINT NOT NULL REFERENCES servers,
    member_id     BIGINT NOT NULL REFERENCES members,
    level         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    assisted_wins INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    streak        INTEGER NOT NULL,
    PRIMARY KEY (member_id, server_id, level)
);

CREATE TABLE jobs (
    kind       TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    platform   TEXT NOT NULL,
    due_at     BIGINT NOT NULL,
    PRIMARY KEY (kind, subject_id)
);
CREATE INDEX jobs_by_due ON jobs (platform, due_at);

CREATE TABLE events (
    platform   TEXT NOT NULL,
    outside_id TEXT NOT NULL,
    seen_at    BIGINT NOT NULL,
    PRIMARY KEY (platform, outside_id)
);
CREATE INDEX events_by_age ON events (seen_at);

CREATE TABLE heartbeats (
    platform TEXT PRIMARY KEY,
    seen_at  BIGINT NOT NULL,
    downtime BIGINT NOT NULL
);

CREATE TABLE workers (
    name  TEXT PRIMARY KEY,
    seats INTEGER NOT NULL,
    pulse BIGINT NOT NULL
);

-- The games of a member's latest upload, while they pick one.
CREATE TABLE shelved_games (
    member_id   BIGINT NOT NULL REFERENCES members,
    place       INTEGER NOT NULL,
    uploaded_at BIGINT NOT NULL,
    tags        TEXT NOT NULL,
    start_fen   TEXT NOT NULL,
    moves       TEXT NOT NULL,
    result      TEXT NOT NULL,
    fault       TEXT NOT NULL,
    PRIMARY KEY (member_id, place)
);

-- busy_until is when all the coaching that a member has had will have been paid off.
CREATE TABLE coaching_debts (
    member_id  BIGINT PRIMARY KEY REFERENCES members,
    busy_until BIGINT NOT NULL
);

CREATE TABLE analyses (
    id         SERIAL_KEY,
    fen        TEXT NOT NULL,
    lines      TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX analyses_by_age ON analyses (created_at);

CREATE TABLE reviews (
    game_id    BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    member_id  BIGINT NOT NULL REFERENCES members,
    channel_id BIGINT NOT NULL REFERENCES channels,
    message    TEXT NOT NULL,
    verdicts   TEXT NOT NULL
);

CREATE TABLE solvers (
    member_id   BIGINT PRIMARY KEY REFERENCES members,
    rating      DOUBLE PRECISION NOT NULL,
    deviation   DOUBLE PRECISION NOT NULL,
    volatility  DOUBLE PRECISION NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    solved      INTEGER NOT NULL
);

CREATE TABLE puzzle_attempts (
    id         SERIAL_KEY,
    member_id  BIGINT NOT NULL REFERENCES members,
    puzzle     TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    ply        INTEGER NOT NULL,
    hinted     BOOLEAN NOT NULL,
    rated      BOOLEAN NOT NULL,
    finished   BOOLEAN NOT NULL,
    updated_at BIGINT NOT NULL,
    UNIQUE (member_id, puzzle)
);
CREATE INDEX open_attempts ON puzzle_attempts (member_id, updated_at) WHERE NOT finished;

-- hour is in UTC, and posted_day counts days since 1970.
CREATE TABLE daily_puzzles (
    server_id  BIGINT PRIMARY KEY REFERENCES servers,
    channel_id BIGINT NOT NULL REFERENCES channels,
    hour       INTEGER NOT NULL,
    posted_day BIGINT NOT NULL
);
