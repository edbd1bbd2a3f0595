"""Worldbar: waiters seat guests from twelve countries. After Johan Koelman's game of 2007."""
