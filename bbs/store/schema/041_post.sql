-- `to_move` is a seat, or NULL once the game is over. `due_at` is then when it ended.
CREATE TABLE post_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    door TEXT NOT NULL,
    seed INTEGER NOT NULL,
    to_move INTEGER,
    due_at INTEGER NOT NULL,
    rated INTEGER NOT NULL DEFAULT 1,
    outcome TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX post_games_by_time ON post_games (due_at);

-- A deleted member's seat stays, so that the others' game can go on without them.
CREATE TABLE post_seats (
    game_id INTEGER NOT NULL REFERENCES post_games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    points INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'invited',
    address_group TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game_id, seat)
) STRICT;
CREATE INDEX post_seats_by_user ON post_seats (user_id);

-- A move with no text is a forfeit.
CREATE TABLE post_moves (
    game_id INTEGER NOT NULL REFERENCES post_games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    text TEXT,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

-- It outlasts the games, which are forgotten after a month.
CREATE TABLE post_wins (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    loser_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, loser_id)
) STRICT, WITHOUT ROWID;
