"""Postcards: where callers are, how far that is from the board, and the wall they hang on."""
