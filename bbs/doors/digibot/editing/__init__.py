"""What a caller is working on: a program, its run, or a track. Nothing here draws."""
