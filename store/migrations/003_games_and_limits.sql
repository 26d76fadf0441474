-- == What members and servers may store and do ==

-- The servers in which each member has been seen. language is that of their app
-- when they last were, or empty if it has never said.
CREATE TABLE server_members (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members,
    language  TEXT NOT NULL,
    PRIMARY KEY (server_id, member_id)
);
CREATE INDEX server_members_by_member ON server_members (member_id);
INSERT INTO server_members SELECT server_id, member_id, language FROM app_languages;
DROP TABLE app_languages;
INSERT INTO server_members SELECT DISTINCT server_id, m.id, '' FROM (
        SELECT server_id, creator_id AS member_id FROM games
        UNION SELECT server_id, red_id FROM games
        UNION SELECT server_id, black_id FROM games
        UNION SELECT server_id, member_id FROM server_solvers) seen
    JOIN members m ON m.id = member_id JOIN servers s ON s.id = server_id
    WHERE m.outside_id IS NOT NULL AND s.owner_id IS NULL
    ON CONFLICT DO NOTHING;

DROP INDEX games_by_creator;
CREATE INDEX games_by_creator ON games (creator_id, kind, created_at);
CREATE INDEX imports_by_server ON games (server_id) WHERE kind = 'imported';
CREATE INDEX studies_by_channel ON studies (channel_id);

-- The server in which a search was typed. One without is its member's alone.
ALTER TABLE library_searches ADD COLUMN server_id BIGINT REFERENCES servers ON DELETE CASCADE;

-- == Boards that members show and set up ==

-- fen need not be a legal position, and doubts are the points that a picture left in doubt,
-- each followed by its readings, as in "e7nc- h2C-". earlier has a line for each of the two
-- as it was before the last change. opening is the span of ECCO codes that the board shows, if any.
-- hand is the piece being placed, and file the one chosen for it, from 1.
CREATE TABLE setups (
    id         SERIAL_KEY,
    member_id  BIGINT NOT NULL REFERENCES members,
    channel_id BIGINT NOT NULL REFERENCES channels,
    fen        TEXT NOT NULL,
    earlier    TEXT NOT NULL,
    flipped    BOOLEAN NOT NULL,
    doubts     TEXT NOT NULL,
    asks_turn  BOOLEAN NOT NULL,
    opening    TEXT NOT NULL,
    panel      TEXT NOT NULL,
    hand       TEXT NOT NULL,
    file       INTEGER NOT NULL,
    revision   BIGINT NOT NULL,
    touched_at BIGINT NOT NULL
);
CREATE INDEX setups_by_member ON setups (member_id, touched_at);

-- == The touch board ==

-- The key that signs its links, made on the first start that serves it.
CREATE TABLE signing_keys (
    name   TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

-- == Problems that members set ==

-- solution has the score of each of the solver's moves, and doubt is the engine's line
-- against it, if any. lasts is how long the problem is to be open. due_at is when it
-- closes if it is open, and otherwise when it is removed.
CREATE TABLE problems (
    id         SERIAL_KEY,
    member_id  BIGINT NOT NULL REFERENCES members,
    channel_id BIGINT NOT NULL REFERENCES channels,
    state      TEXT NOT NULL,
    fen        TEXT NOT NULL,
    solution   TEXT NOT NULL,
    doubt      TEXT NOT NULL,
    lasts      BIGINT NOT NULL,
    due_at     BIGINT NOT NULL
);
CREATE INDEX problems_by_member ON problems (member_id);
CREATE INDEX problems_by_channel ON problems (channel_id);

-- line is the solution, or another as good that the member has gone into, and found is how
-- many of its moves they have made. place counts the solvers from 1, and is 0 until then.
CREATE TABLE problem_attempts (
    problem_id BIGINT NOT NULL REFERENCES problems ON DELETE CASCADE,
    member_id  BIGINT NOT NULL REFERENCES members,
    line       TEXT NOT NULL,
    found      INTEGER NOT NULL,
    misses     INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    PRIMARY KEY (problem_id, member_id)
);
CREATE INDEX problem_attempts_by_member ON problem_attempts (member_id);

-- As guarded_positions, for the problems that are open.
CREATE TABLE guarded_problems (
    problem_id BIGINT NOT NULL REFERENCES problems ON DELETE CASCADE,
    position   BIGINT NOT NULL,
    PRIMARY KEY (problem_id, position)
);
CREATE INDEX guarded_problems_by_position ON guarded_problems (position);

-- == Results ==

-- The order in which rated games ended. A game keeps its place whatever becomes
-- of its result, and a server's ratings are what its games give in this order.
CREATE TABLE rated_games (
    place    SERIAL_KEY,
    game_id  BIGINT NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    ended_at BIGINT NOT NULL
);
INSERT INTO rated_games (game_id, ended_at)
SELECT id, updated_at FROM games WHERE id IN (SELECT game_id FROM rating_changes) ORDER BY updated_at, id;
INSERT INTO jobs SELECT 'rate-again', id, platform, 0 FROM servers WHERE id IN (SELECT server_id FROM ratings);

-- == Forgotten members ==

-- What earlier releases left of the private chats of members who were forgotten.
DELETE FROM daily_puzzles WHERE server_id IN (SELECT id FROM servers WHERE outside_id IS NULL);
DELETE FROM cards WHERE kind = 'daily' AND subject_id IN (SELECT id FROM servers WHERE outside_id IS NULL);
DELETE FROM jobs WHERE kind IN ('daily-puzzle', 'daily-card') AND subject_id IN (SELECT id FROM servers WHERE outside_id IS NULL);
UPDATE cards SET message = '' WHERE channel_id IN (SELECT id FROM channels WHERE outside_id IS NULL);
UPDATE channels SET topic = '', parent = '', for_games = FALSE WHERE outside_id IS NULL;
UPDATE servers SET level = 0, levels = '', threads = FALSE WHERE outside_id IS NULL;

-- == Muted channels, and replies ==

-- When a closed channel first refused the bot in a way that can end unannounced, or 0.
ALTER TABLE channels ADD COLUMN muted_at BIGINT NOT NULL DEFAULT 0;
-- Earlier formats did not tell a mute from a removal, so each closed channel gets another try.
UPDATE channels SET muted_at = 1 WHERE closed;

-- Which board each of the bot's messages shows, so that a reply finds it.
CREATE TABLE shown_boards (
    channel_id BIGINT NOT NULL REFERENCES channels ON DELETE CASCADE,
    message    TEXT NOT NULL,
    kind       TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    part       TEXT NOT NULL,
    -- Whom the message answered. A card has nobody.
    member_id  BIGINT REFERENCES members,
    shown_at   BIGINT NOT NULL,
    PRIMARY KEY (channel_id, message)
);
CREATE INDEX shown_boards_by_age ON shown_boards (shown_at);
CREATE INDEX shown_boards_by_member ON shown_boards (member_id) WHERE member_id IS NOT NULL;
INSERT INTO shown_boards SELECT cards.channel_id, cards.message, 'game', games.id, '', NULL, games.updated_at
    FROM cards JOIN games ON games.id = cards.subject_id
    WHERE cards.kind = 'game' AND cards.message <> '' AND games.platform = 'telegram' AND games.state IN ('challenge', 'playing')
    ON CONFLICT DO NOTHING;

-- == One row for a game, whoever plays it ==

-- host_side is the side of the challenger, or of the member or channel that plays
-- the bot. base, increment and the sides' time left are those of a whole-game
-- clock, and held is how long rate limits have stopped it in this turn. event
-- names the tournament that arranged the game, which ends it at closes_at.
-- strength is that of an adaptive opponent, and next_strength where the result has moved it.
ALTER TABLE games ADD COLUMN host_side INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN base BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN increment BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN red_left BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN black_left BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN held BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN event TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN closes_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN strength DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN next_strength DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE games SET host_side = 1 WHERE black_id = creator_id;
UPDATE games SET base = t.base, increment = t.increment, red_left = t.red_left, black_left = t.black_left, held = t.held,
    event = t.event, strength = t.strength, next_strength = t.next_strength
    FROM game_terms t WHERE t.game_id = games.id;
DROP TABLE game_terms;
UPDATE games SET closes_at = COALESCE((
    SELECT t.closes_at FROM tournament_pairings p JOIN tournaments t ON t.id = p.tournament_id
    WHERE p.game_id = games.id AND p.result = ''), 0)
WHERE event <> '';

-- The secret by which a challenge made in a private chat is passed on, or empty.
ALTER TABLE games ADD COLUMN invitation TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX games_by_invitation ON games (invitation) WHERE invitation <> '';

-- The card alone knows what is owed of it, and an imported game has none.
ALTER TABLE games DROP COLUMN news_revision;
DELETE FROM cards WHERE kind = 'game' AND subject_id IN (SELECT id FROM games WHERE kind = 'imported');

-- A channel's game becomes a game of the kind 'vote'. Its moves had no times or
-- scores: they get a score at which the bot declines a draw until it has moved again.
-- Members never saw a number for it, so it takes none of theirs, but one below zero.
INSERT INTO games (id, kind, state, platform, server_id, channel_id, creator_id, host_side, invited_handle, level, rated, handicap,
    rules, tags, start_fen, moves, undone, revision, notice, offer, offers_made, takebacks, hints, per_move, deadline, clock,
    result, reason, created_at, updated_at)
SELECT -v.id, 'vote', CASE state WHEN 'over' THEN 'over' ELSE 'playing' END, s.platform, server_id, channel_id, starter_id, side, '', v.level, FALSE, '',
    'wxf-2018', '', 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1',
    CASE moves WHEN '' THEN '' ELSE REPLACE(moves, ' ', ',' || updated_at || ',100 ') || ',' || updated_at || ',100' END,
    '', 1, '', '', 0, 0, 0, 0, 0, '', result, reason, created_at, updated_at
    FROM vote_games v JOIN servers s ON s.id = server_id;
CREATE INDEX votes_by_channel ON games (channel_id) WHERE kind = 'vote' AND state = 'playing';

-- What is left of vote_games is the voting on one game. Buttons carry its id.
ALTER TABLE vote_games ADD COLUMN game_id BIGINT REFERENCES games;
ALTER TABLE vote_games ADD COLUMN aside BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE vote_games SET game_id = -id, aside = (state = 'aside');
CREATE UNIQUE INDEX votes_by_game ON vote_games (game_id);

-- The bot's move is now a job of the game's. A draw that it had yet to answer is put to it again.
DELETE FROM jobs WHERE kind = 'vote-answer';
INSERT INTO jobs SELECT 'vote-answer', g.id, platform, 0 FROM vote_games v JOIN games g ON g.id = game_id WHERE v.state = 'thinking';
INSERT INTO jobs SELECT 'vote-close', v.id, platform, 0 FROM vote_games v JOIN games g ON g.id = game_id WHERE v.state = 'offered'
    ON CONFLICT DO NOTHING;

INSERT INTO guarded_positions SELECT game_id, position FROM guarded_boards JOIN vote_games v ON v.id = subject_id;
DROP TABLE guarded_boards;

DROP INDEX vote_games_by_channel;
DROP INDEX vote_games_by_server;
ALTER TABLE vote_games DROP COLUMN server_id;
ALTER TABLE vote_games DROP COLUMN channel_id;
ALTER TABLE vote_games DROP COLUMN starter_id;
ALTER TABLE vote_games DROP COLUMN side;
ALTER TABLE vote_games DROP COLUMN level;
ALTER TABLE vote_games DROP COLUMN created_at;
ALTER TABLE vote_games DROP COLUMN state;
ALTER TABLE vote_games DROP COLUMN moves;
ALTER TABLE vote_games DROP COLUMN result;
ALTER TABLE vote_games DROP COLUMN reason;
ALTER TABLE vote_games RENAME TO votes;
ALTER TABLE vote_ballots RENAME COLUMN game_id TO vote_id;

-- zone is a name in the IANA database, an offset such as UTC+08:00, or empty.
ALTER TABLE servers ADD COLUMN zone TEXT NOT NULL DEFAULT '';
UPDATE servers SET zone = z.zone FROM server_zones z WHERE z.server_id = servers.id;
DROP TABLE server_zones;

-- == Rows that go with their server ==
-- These tables have one row for each server, or for each member of one. When two
-- groups merge, the rows of the one that is absorbed go with it.
ALTER TABLE daily_puzzles RENAME TO old_daily_puzzles;
-- The hour, the minute and posted_day are in the zone, or in UTC if it is empty.
-- posted_day counts days since 1970.
CREATE TABLE daily_puzzles (
    server_id  BIGINT PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel_id BIGINT NOT NULL REFERENCES channels,
    hour       INTEGER NOT NULL,
    posted_day BIGINT NOT NULL,
    minute     INTEGER NOT NULL,
    zone       TEXT NOT NULL
);
INSERT INTO daily_puzzles SELECT * FROM old_daily_puzzles;
DROP TABLE old_daily_puzzles;

ALTER TABLE ratings RENAME TO old_ratings;
CREATE TABLE ratings (
    server_id  BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    member_id  BIGINT NOT NULL REFERENCES members,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games      INTEGER NOT NULL,
    played_at  BIGINT NOT NULL,
    PRIMARY KEY (member_id, server_id)
);
INSERT INTO ratings SELECT * FROM old_ratings;
DROP TABLE old_ratings;
CREATE INDEX ratings_by_rank ON ratings (server_id, rating);

ALTER TABLE tallies RENAME TO old_tallies;
-- Level 0 is games between members.
CREATE TABLE tallies (
    server_id     BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    member_id     BIGINT NOT NULL REFERENCES members,
    level         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    assisted_wins INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    streak        INTEGER NOT NULL,
    PRIMARY KEY (member_id, server_id, level)
);
INSERT INTO tallies SELECT * FROM old_tallies;
DROP TABLE old_tallies;

-- A review's card knows its message.
ALTER TABLE reviews DROP COLUMN message;

-- An analysis is of the position after the moves in lead_up, which are in ICCS and start from fen.
ALTER TABLE analyses ADD COLUMN lead_up TEXT NOT NULL DEFAULT '';
ALTER TABLE analyses ADD COLUMN depth INTEGER NOT NULL DEFAULT 0;

-- == The notebook ==

-- A member's missed puzzle, or else their mistake at a ply of a game. solved counts the times
-- in a row that it has been solved at the first try. waiting is set from when it is set, at
-- set_at, until that try.
CREATE TABLE notebook (
    id        SERIAL_KEY,
    member_id BIGINT NOT NULL REFERENCES members,
    puzzle    TEXT NOT NULL,
    game_id   BIGINT REFERENCES games ON DELETE CASCADE,
    ply       INTEGER NOT NULL,
    solved    INTEGER NOT NULL DEFAULT 0,
    waiting   BOOLEAN NOT NULL DEFAULT FALSE,
    set_at    BIGINT NOT NULL DEFAULT 0,
    due_at    BIGINT NOT NULL
);
CREATE INDEX notebook_by_member ON notebook (member_id);
CREATE INDEX notebook_by_game ON notebook (game_id);

-- == One table for what is open of puzzles, /learn, retries and guesses ==
ALTER TABLE open_exercises RENAME TO open_drills;
-- The exercises that each member's typed moves may be meant for, and where they
-- were last shown. What subject_id, part and step stand for depends on the kind.
CREATE TABLE open_exercises (
    member_id  BIGINT NOT NULL REFERENCES members,
    kind       TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    part       TEXT NOT NULL,
    channel_id BIGINT NOT NULL REFERENCES channels,
    step       INTEGER NOT NULL,
    finished   BOOLEAN NOT NULL,
    shown_at   BIGINT NOT NULL,
    PRIMARY KEY (member_id, kind, subject_id, part)
);
INSERT INTO open_exercises SELECT member_id, 'exercise', member_id, exercise, channel_id, step, solved, shown_at FROM open_drills;
INSERT INTO open_exercises SELECT member_id, 'retry', game_id, CAST(ply AS TEXT), channel_id, ply, solved, shown_at FROM open_retries;
INSERT INTO open_exercises SELECT member_id, 'guess', id, '', channel_id, ply, finished, updated_at FROM library_guesses;
-- An attempt that was set aside has channel 0, and a finished one stayed open for ten minutes.
INSERT INTO open_exercises SELECT member_id, 'puzzle', id, '', channel_id, ply, finished, updated_at FROM puzzle_attempts
    WHERE channel_id IN (SELECT id FROM channels)
    AND (NOT finished OR updated_at >= (SELECT MAX(updated_at) - 600000 FROM puzzle_attempts));
DROP TABLE open_drills;
DROP TABLE open_retries;
ALTER TABLE library_guesses DROP COLUMN channel_id;
ALTER TABLE library_guesses DROP COLUMN updated_at;
DROP INDEX attempts_by_channel;
DROP INDEX open_attempts;
ALTER TABLE puzzle_attempts DROP COLUMN channel_id;

-- == Cards with several addresses ==

-- A card has a row for each of its addresses. They are numbered from 0, which
-- is the one that it was opened at.
CREATE TABLE card_addresses (
    kind       TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL REFERENCES channels,
    message    TEXT NOT NULL,
    revision   BIGINT NOT NULL,
    wanted     BIGINT NOT NULL,
    news       BIGINT NOT NULL,
    address    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject_id, address)
);
INSERT INTO card_addresses SELECT kind, subject_id, channel_id, message, revision, wanted, news, 0 FROM cards;
DROP TABLE cards;
ALTER TABLE card_addresses RENAME TO cards;
CREATE INDEX cards_by_channel ON cards (channel_id);
