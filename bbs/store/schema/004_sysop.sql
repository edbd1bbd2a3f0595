-- The news, the plea for donations and the board's secret.
CREATE TABLE texts (
    name TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- `target` is a handle, an address or a network.
CREATE TABLE bans (
    target TEXT PRIMARY KEY COLLATE NOCASE,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL,
    until INTEGER
) STRICT;

CREATE TABLE door_states (
    door TEXT PRIMARY KEY,
    closed INTEGER NOT NULL DEFAULT 0,
    nodes INTEGER
) STRICT;

CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL
) STRICT;
