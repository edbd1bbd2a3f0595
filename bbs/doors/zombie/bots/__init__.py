"""Computer players, for the house, the tests and the balance figures."""
