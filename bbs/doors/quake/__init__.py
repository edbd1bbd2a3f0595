"""Get Rich Quake, after Mike Danylchuk's Quake mod: a deathmatch where only money scores."""
