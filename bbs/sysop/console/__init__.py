"""The full-screen console, on the local socket or behind `!`."""
