"""The board's side of the kit: visits, matches, saves and results."""
