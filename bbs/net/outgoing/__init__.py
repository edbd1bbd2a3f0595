"""Calls that the board makes itself, to the servers that its remote doors name."""
