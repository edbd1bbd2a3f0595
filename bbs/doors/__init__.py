"""The games, each a package of its own above `kit`, the public door API."""
