"""How keys and typed lines become commands."""
