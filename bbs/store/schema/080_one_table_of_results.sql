-- A bot's result is a row of `results` with a `bot` and no member. Only its best on a table is kept.

-- SQLite can't drop NOT NULL, and a new table would take the rows that refer to the old one with it.
ALTER TABLE results ADD COLUMN member_id INTEGER REFERENCES users ON DELETE CASCADE;
UPDATE results SET member_id = user_id;
DROP INDEX results_by_user;
ALTER TABLE results DROP COLUMN user_id;
ALTER TABLE results RENAME COLUMN member_id TO user_id;
CREATE INDEX results_by_user ON results (user_id, table_id);
ALTER TABLE results ADD COLUMN bot TEXT CHECK ((bot IS NULL) != (user_id IS NULL));

-- Which way these tables sort is not known here. The first result that is added to one says.
INSERT OR IGNORE INTO score_tables (door, name, variant, day, low_wins, rating)
SELECT DISTINCT door, name, variant, day, 0, 0 FROM house_results;

-- The board adds this to the number of each bot's replay as it starts.
INSERT INTO texts
SELECT 'bots renumbered by', '', coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'results';

INSERT INTO results (id, table_id, bot, score, second, at)
SELECT old.id + (SELECT at FROM texts WHERE name = 'bots renumbered by'),
       score_tables.id, bot, score, second, at
FROM house_results AS old JOIN score_tables USING (door, name, variant, day);

DROP TABLE house_results;
