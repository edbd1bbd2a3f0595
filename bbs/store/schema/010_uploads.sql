-- `title_key` is the title with its case folded. What a sysop imports may have no user.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    at INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('waiting', 'approved', 'rejected')),
    reason TEXT NOT NULL DEFAULT '',
    title TEXT NOT NULL,
    title_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    remark TEXT NOT NULL,
    text TEXT NOT NULL,
    public_text TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX uploads_by_title ON uploads (kind, title_key) WHERE status != 'rejected';
CREATE UNIQUE INDEX uploads_by_fingerprint ON uploads (kind, fingerprint) WHERE status != 'rejected';
CREATE INDEX uploads_by_status ON uploads (status, kind);
CREATE INDEX uploads_by_user ON uploads (user_id, kind);

-- Hiscores are kept by title, so a title that was once approved never names anything else.
CREATE TABLE published_titles (
    kind TEXT NOT NULL,
    title_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (kind, title_key)
) STRICT;
