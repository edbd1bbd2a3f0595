-- Which of its door's successive rules the try was played under, counted from 0.
ALTER TABLE daily_tries ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
CREATE INDEX daily_tries_by_door ON daily_tries (day, door);
CREATE INDEX daily_tries_by_user ON daily_tries (user_id, day);
DROP INDEX daily_tries_by_day;
