-- AUTOINCREMENT, so that a deleted member's id is never someone else's.
CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    handle TEXT NOT NULL UNIQUE COLLATE NOCASE,
    password_hash TEXT NOT NULL,
    joined_at INTEGER NOT NULL,
    sysop INTEGER NOT NULL DEFAULT 0,
    locked INTEGER NOT NULL DEFAULT 0,
    preferences TEXT NOT NULL DEFAULT '{}',
    calls INTEGER NOT NULL DEFAULT 0,
    last_call_at INTEGER
) STRICT;

CREATE TABLE ssh_keys (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    key BLOB NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (user_id, key)
) STRICT;

-- A guest's call has no user.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    household TEXT NOT NULL,
    transport TEXT NOT NULL,
    at INTEGER NOT NULL,
    seconds INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX calls_by_user ON calls (user_id, at);
CREATE INDEX calls_by_time ON calls (at);

CREATE TABLE saves (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    door TEXT NOT NULL,
    slot TEXT NOT NULL,
    version INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (user_id, door, slot)
) STRICT;
