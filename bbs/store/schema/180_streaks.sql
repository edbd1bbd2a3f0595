-- A streak is counted at every login, and this spares it the rows themselves.
CREATE INDEX daily_tries_in_streak ON daily_tries (user_id, day) WHERE in_streak;
