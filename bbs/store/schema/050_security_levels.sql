-- What drop files tell outside doors. A member with no row has the usual level.
CREATE TABLE security_levels (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    level INTEGER NOT NULL
) STRICT;
