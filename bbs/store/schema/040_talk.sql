-- A guest's line has no user, so it keeps their name and address group for muting and bans.
CREATE TABLE chat_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    guest TEXT NOT NULL,
    address_group TEXT NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

-- Letters between members. The board's own are in `letters`, where these can't crowd them out.
CREATE TABLE mail (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    from_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    to_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    seen INTEGER NOT NULL DEFAULT 0,
    reported INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX mail_by_reader ON mail (to_id);
CREATE INDEX mail_by_writer ON mail (from_id);
CREATE INDEX mail_reported ON mail (id) WHERE reported;
