CREATE INDEX calls_of_members ON calls (id) WHERE user_id IS NOT NULL;
CREATE INDEX calls_by_household ON calls (user_id, household) WHERE user_id IS NOT NULL;

-- Calls in each quarter of an hour since 1970, so that counting them doesn't mean reading them.
-- Every time zone's midnight falls on a quarter. `board` is a visitor's tag, or empty.
CREATE TABLE call_counts (
    quarter INTEGER NOT NULL,
    board TEXT NOT NULL,
    calls INTEGER NOT NULL,
    PRIMARY KEY (quarter, board)
) STRICT, WITHOUT ROWID;

INSERT INTO call_counts
SELECT at / 900, coalesce(board, ''), count(*) FROM calls LEFT JOIN visitors USING (user_id)
GROUP BY 1, 2;

CREATE TRIGGER calls_are_counted AFTER INSERT ON calls BEGIN
    INSERT INTO call_counts
    VALUES (new.at / 900, coalesce((SELECT board FROM visitors WHERE user_id = new.user_id), ''), 1)
    ON CONFLICT DO UPDATE SET calls = calls + 1;
END;
