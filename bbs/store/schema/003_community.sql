-- A letter waits for a member. With a table, it says that `about_id` took their place there.
CREATE TABLE letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    about_id INTEGER REFERENCES users ON DELETE CASCADE,
    table_id INTEGER REFERENCES score_tables,
    seen INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX letters_by_user ON letters (user_id);
CREATE INDEX letters_by_subject ON letters (about_id) WHERE about_id IS NOT NULL;

CREATE TABLE one_liners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE mutes (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    muted_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (user_id, muted_id)
) STRICT;

-- Private comments to the sysop. A guest's has no user.
CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    answer TEXT
) STRICT;
