"""What callers and watchers see.

A `Scene` paints the whole arena once a tick. Each `PlayerView` copies from it only the tiles in
that player's sight, and adds what is theirs alone: opponents, cashboxes and the status bar.
"""
