"""The stock maps, and the reading of map files."""
