"""DOS doors: the emulator's set-up, the relay that joins its COM1 to the board, and the driver."""
