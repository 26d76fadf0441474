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
