-- Matches between callers that are under way, so that a board which stops can resume them or say
-- that they ended. `data` is the JSON of `stored_matches.StoredMatch`.
CREATE TABLE matches (
    key TEXT PRIMARY KEY,
    data BLOB NOT NULL
) STRICT;

CREATE INDEX duels_by_state ON duels (state, at);
