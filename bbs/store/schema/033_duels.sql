-- What it takes to race a result. The seed is text because it may have 64 bits; `running` is JSON.
CREATE TABLE traces (
    result_id INTEGER PRIMARY KEY REFERENCES results ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    seed TEXT NOT NULL,
    running TEXT NOT NULL
) STRICT;
CREATE INDEX traces_by_user ON traces (user_id);

-- A result that its member has sent to `user_id`, whose `state` it is.
CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    state TEXT NOT NULL,
    seed TEXT NOT NULL,
    running TEXT NOT NULL,
    UNIQUE (result_id, user_id)
) STRICT;
CREATE INDEX duels_by_user ON duels (user_id);
