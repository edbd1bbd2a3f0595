"""Time, ticks, slices of work and the care of the process. Nothing here knows the board."""
