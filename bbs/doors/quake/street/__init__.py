"""The street: every member's house, which medals build and neighbours rob.

`burglary` has all that goes on inside one house, and this has all that goes on between them.
"""
