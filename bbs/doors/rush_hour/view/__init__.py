"""Everything that is drawn. A cell of the town is two characters wide, which makes it square."""
