"""Homestead as the caller plays it: its keys, its screen and its story."""
