-- The richest residents, and those nearest to one's own worth.
CREATE INDEX residents_by_worth ON residents (world, balance + value DESC);

-- Those between whom no money may move.
CREATE INDEX calls_from_household ON calls (household, at);
CREATE INDEX mutes_by_muted ON mutes (muted_id);
