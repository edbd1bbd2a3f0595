-- The name by which outside and remote doors know a member. It is fixed at their first visit.
CREATE TABLE door_names (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
) STRICT;
-- No record was kept of who had been in such a door, so any member may have.
INSERT INTO door_names SELECT id, handle FROM users WHERE instr(handle, '@') = 0;

-- Deleted members' door names, as SHA-256 of the name in lower case.
CREATE TABLE retired_door_names (digest BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The board that has a tag. `proofs` is digests of what it is known by, with spaces between.
CREATE TABLE tag_holders (
    tag TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    proofs TEXT NOT NULL,
    listed INTEGER NOT NULL
) STRICT;

-- The Atom feed's ids are made from this, so that they outlast a change of address.
INSERT INTO texts VALUES ('board id', lower(hex(randomblob(16))), 0);
