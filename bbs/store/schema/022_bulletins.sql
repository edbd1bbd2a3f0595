-- One for each local date. It is `final` if it was written after that day had ended, and
-- `published` while its files say what its lines say.
CREATE TABLE bulletins (
    day TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    final INTEGER NOT NULL,
    published INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A line goes when a member whom it names is deleted.
CREATE TABLE bulletin_lines (
    day TEXT NOT NULL REFERENCES bulletins ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    figure TEXT NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    other_id INTEGER REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (day, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX bulletin_lines_by_user ON bulletin_lines (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX bulletin_lines_by_other ON bulletin_lines (other_id) WHERE other_id IS NOT NULL;

CREATE TRIGGER bulletins_go_stale AFTER DELETE ON bulletin_lines BEGIN
    UPDATE bulletins SET published = 0 WHERE day = old.day;
END;
