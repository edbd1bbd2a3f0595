"""Everything that people wait for, on a new board and on a large one."""
