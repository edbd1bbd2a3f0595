-- `day` is when the money was given or pledged. `import_key` identifies a row of an imported
-- file, and stays when the donation is cancelled so that no later import brings it back.
CREATE TABLE donations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    name TEXT NOT NULL,
    minor_units INTEGER NOT NULL CHECK (minor_units > 0),
    currency TEXT NOT NULL,
    day TEXT NOT NULL,
    public INTEGER NOT NULL,
    note TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'pledged',
    confirmed_at INTEGER,
    import_key TEXT UNIQUE
) STRICT;
CREATE INDEX donations_by_status ON donations (status, confirmed_at);
CREATE INDEX donations_by_user ON donations (user_id);

-- Money that came in stays in the books, with nothing to say whose it was.
CREATE TRIGGER donations_forget_user BEFORE DELETE ON users BEGIN
    DELETE FROM donations WHERE user_id = old.id AND status = 'pledged';
    UPDATE donations SET name = '', note = '', public = 0 WHERE user_id = old.id;
END;
