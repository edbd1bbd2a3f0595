"""The font, and screens as pictures and as messages to a browser."""
