"""Doors' lasting worlds: who lives there, their money, and their private replays."""
