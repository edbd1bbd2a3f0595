"""Towns, the distances between them, and the map of the world."""
