-- A guest's card has no user, one about the board has no door, and an unknown place has no
-- position. Distances aren't stored, since the board's home may move.
CREATE TABLE postcards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    door TEXT NOT NULL,
    place TEXT NOT NULL,
    latitude REAL,
    longitude REAL,
    message TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting',
    approved_at INTEGER,
    reply TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX postcards_by_status ON postcards (status, approved_at);
CREATE INDEX postcards_by_user ON postcards (user_id);
