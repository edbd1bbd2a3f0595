"""One caller's place on the board: their keys, their display and the life of their call."""
