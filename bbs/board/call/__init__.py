"""A call from the ring to the hang-up: login, the main menu and goodbye."""
