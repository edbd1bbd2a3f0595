"""The ways to play: a Game, a Peak or a Practice on a chosen map, by a caller or the house."""
