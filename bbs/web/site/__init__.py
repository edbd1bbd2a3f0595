"""The pages. Each shows only what a guest on the board could see."""
