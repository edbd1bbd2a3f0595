"""SSH: terminals, and folders that members copy files into."""
