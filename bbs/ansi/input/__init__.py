"""What a terminal sends: keys, clicks, releases, and its answers to queries."""
