-- The richest residents, and those nearest to one's own worth.
CREATE INDEX residents_by_worth ON residents (world, balance + value DESC);
