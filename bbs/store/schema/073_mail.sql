-- The reader and the writer each keep their own copy. The row goes when neither has it.
ALTER TABLE mail ADD COLUMN reader_keeps INTEGER NOT NULL DEFAULT 1;
ALTER TABLE mail ADD COLUMN writer_keeps INTEGER NOT NULL DEFAULT 1;

CREATE TRIGGER mail_nobody_keeps AFTER UPDATE ON mail
WHEN NOT (new.reader_keeps OR new.writer_keeps) BEGIN
    DELETE FROM mail WHERE id = new.id;
END;
