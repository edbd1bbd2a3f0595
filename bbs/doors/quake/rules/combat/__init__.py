"""Weapons, what they fire, and the harm that it does."""
