"""Reads pictures: our own .pic files, and ANSI from editors and outside doors."""
