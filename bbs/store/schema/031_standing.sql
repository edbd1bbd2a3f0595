CREATE TABLE badges (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    door TEXT NOT NULL,
    name TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (user_id, door, name)
) STRICT, WITHOUT ROWID;

-- Worked out from `bests`, and so a little behind them. `doors` is JSON: the points from each.
CREATE TABLE overall (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    points INTEGER NOT NULL,
    doors TEXT NOT NULL
) STRICT;
CREATE INDEX overall_in_order ON overall (points DESC);

-- `text` has {who} and {whom}. Each is a member's id, or else the name of a guest or a computer.
CREATE TABLE happenings (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    door TEXT NOT NULL,
    text TEXT NOT NULL,
    weight INTEGER NOT NULL,
    who_id INTEGER REFERENCES users ON DELETE CASCADE,
    who TEXT NOT NULL,
    whom_id INTEGER REFERENCES users ON DELETE CASCADE,
    whom TEXT NOT NULL,
    result_id INTEGER REFERENCES results ON DELETE CASCADE
) STRICT;
CREATE INDEX happenings_by_result ON happenings (result_id) WHERE result_id IS NOT NULL;
