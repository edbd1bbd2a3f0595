"""The ways to play: at a table, alone, by post, and as the house's bots."""
