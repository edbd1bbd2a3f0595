"""Games that callers play together, from the lobby to the last screen."""
