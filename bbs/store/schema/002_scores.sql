-- `day` is YYYY-MM-DD for a daily challenge, and otherwise empty.
CREATE TABLE score_tables (
    id INTEGER PRIMARY KEY,
    door TEXT NOT NULL,
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    day TEXT NOT NULL,
    low_wins INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    UNIQUE (door, name, day, variant)
) STRICT;

-- `record` marks a result that took first place, and `beaten_id` is who had held it.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES score_tables,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    score INTEGER NOT NULL,
    second INTEGER NOT NULL,
    at INTEGER NOT NULL,
    struck INTEGER NOT NULL DEFAULT 0,
    record INTEGER NOT NULL DEFAULT 0,
    beaten_id INTEGER REFERENCES users ON DELETE SET NULL
) STRICT;
CREATE INDEX results_by_time ON results (table_id, at);
CREATE INDEX results_by_user ON results (user_id, table_id);
CREATE INDEX results_by_beaten ON results (beaten_id) WHERE beaten_id IS NOT NULL;

-- Each member's best result (on a ladder, their latest), so that all-time ranks need no scan.
-- The keys are the scores, negated where high wins.
CREATE TABLE bests (
    table_id INTEGER NOT NULL REFERENCES score_tables,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    first_key INTEGER NOT NULL,
    second_key INTEGER NOT NULL,
    result_id INTEGER NOT NULL UNIQUE REFERENCES results ON DELETE CASCADE,
    PRIMARY KEY (user_id, table_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (table_id, first_key, second_key, result_id);

-- A try is open until it has ended, with or without a result.
CREATE TABLE daily_tries (
    day TEXT NOT NULL,
    door TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    ended INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, door, day)
) STRICT;
CREATE INDEX daily_tries_by_day ON daily_tries (day);
