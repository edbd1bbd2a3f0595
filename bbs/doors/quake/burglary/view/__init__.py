"""What a raider and a builder see, in the arena's own tiles."""
