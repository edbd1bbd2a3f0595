"""The files that the board writes for a door, reads from it, and keeps about it."""
