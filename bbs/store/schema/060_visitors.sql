-- Members who call through another board. `name` is the bytes that it sends for them, with A-Z in
-- lower case. Their handle is only how that is shown, and may have been cut short.
CREATE TABLE visitors (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    board TEXT NOT NULL,
    name BLOB NOT NULL,
    UNIQUE (board, name)
) STRICT;
