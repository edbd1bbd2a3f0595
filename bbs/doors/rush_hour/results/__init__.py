"""What comes of a finished game: its table, its badges and its story."""
