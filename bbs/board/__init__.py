"""A call from login to goodbye. It runs the doors and gives them what they need."""
