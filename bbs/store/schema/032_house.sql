-- The house is kept apart from the members' results, so it can't take a place, prize or rank.
-- Each bot has its best result on a table, and no other.
CREATE TABLE house_results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    door TEXT NOT NULL,
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    day TEXT NOT NULL,
    bot TEXT NOT NULL,
    score INTEGER NOT NULL,
    second INTEGER NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (door, name, variant, day, bot)
) STRICT;

-- In a round, all of a door's bots play one table on one seed.
CREATE TABLE house_rounds (
    door TEXT NOT NULL,
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    day TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (door, name, variant, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE house_ratings (
    door TEXT NOT NULL,
    bot TEXT NOT NULL,
    rating INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (door, bot)
) STRICT, WITHOUT ROWID;
