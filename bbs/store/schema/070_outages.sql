-- Time in which nobody could call: the board was off or suspended, or its clock jumped. `seconds`
-- is negative if the clock went back.
CREATE TABLE outages (
    id INTEGER PRIMARY KEY,
    ended_at INTEGER NOT NULL,
    seconds INTEGER NOT NULL
) STRICT;
UPDATE texts SET name = 'last up' WHERE name = 'post last up';

-- `topic` is 'page' for a page that could not be shown, and 'daily YYYY-MM-DD' for a verdict.
ALTER TABLE letters ADD COLUMN topic TEXT NOT NULL DEFAULT '';
