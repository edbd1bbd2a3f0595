"""Arenas being played: by callers, by a newcomer at the lesson, and by the house."""
