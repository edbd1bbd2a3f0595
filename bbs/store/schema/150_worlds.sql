-- A door's lasting world. `afresh_on` is the day on which the sysop last started it afresh.
CREATE TABLE worlds (
    name TEXT PRIMARY KEY,
    last_night TEXT NOT NULL DEFAULT '',
    afresh_on TEXT NOT NULL DEFAULT ''
) STRICT;

-- `state` is the door's JSON, or NULL while it is new, and `value` is what the door says that is
-- worth. `bronze`, `silver` and `gold` count the daily medals since `paid_from` that have been
-- paid for, and `wages_due` says that the medals have changed since they were counted.
CREATE TABLE residents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    world TEXT NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE CASCADE,
    bot TEXT CHECK ((bot IS NULL) != (user_id IS NULL)),
    moved_in TEXT NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0,
    value INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 0,
    paid_from TEXT NOT NULL,
    bronze INTEGER NOT NULL DEFAULT 0,
    silver INTEGER NOT NULL DEFAULT 0,
    gold INTEGER NOT NULL DEFAULT 0,
    wages_due INTEGER NOT NULL DEFAULT 0,
    state BLOB,
    UNIQUE (user_id, world),
    UNIQUE (world, bot)
) STRICT;
CREATE INDEX residents_due ON residents (world) WHERE wages_due;

CREATE TRIGGER medal_earns_wages AFTER INSERT ON medals WHEN new.day != '' BEGIN
    UPDATE residents SET wages_due = 1 WHERE user_id = new.user_id;
END;

CREATE TRIGGER medal_loses_wages AFTER DELETE ON medals WHEN old.day != '' BEGIN
    UPDATE residents SET wages_due = 1 WHERE user_id = old.user_id;
END;

-- One row for each movement of money. NULL is the outside, which a deleted member becomes part
-- of, so that the books of those whom they dealt with still add up.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    world TEXT NOT NULL,
    at INTEGER NOT NULL,
    payer_id INTEGER REFERENCES residents ON DELETE SET NULL,
    payee_id INTEGER REFERENCES residents ON DELETE SET NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX ledger_by_payer ON ledger (payer_id, amount);
CREATE INDEX ledger_by_payee ON ledger (payee_id, amount);

CREATE TRIGGER ledger_forgets_resident BEFORE DELETE ON residents BEGIN
    DELETE FROM ledger WHERE (payer_id = old.id AND payee_id IS NULL)
                          OR (payee_id = old.id AND payer_id IS NULL);
END;

-- Who may see each of a world's replays. The frames are in a file.
CREATE TABLE world_replays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    one_id INTEGER NOT NULL REFERENCES residents ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES residents ON DELETE CASCADE,
    public INTEGER NOT NULL DEFAULT 0
) STRICT;

-- With a banner, a happening is a story of its own on the bulletin's front page.
ALTER TABLE happenings ADD COLUMN banner TEXT NOT NULL DEFAULT '';
ALTER TABLE happenings ADD COLUMN detail TEXT NOT NULL DEFAULT '';
