"""The ways to play, each from its first key to its last."""
