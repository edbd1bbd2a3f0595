-- The browsers in which a member stays signed in. `cookie` and `browser_key` are SHA-256 digests.
-- AUTOINCREMENT, so that a call which began with an ended one is never taken for a newer one's.
CREATE TABLE sign_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    cookie BLOB NOT NULL UNIQUE,
    browser_key BLOB NOT NULL,
    -- The address group of its last use.
    household TEXT NOT NULL,
    -- Such as "Firefox on Android".
    label TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sign_ins_by_user ON sign_ins (user_id);
