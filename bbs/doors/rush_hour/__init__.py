"""Rush Hour, after the 1987 game by Steve Leonard: five traffic lights and two hours of cars."""
