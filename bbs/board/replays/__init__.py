"""Recorded screen changes, which outlive any change to a game's rules."""
