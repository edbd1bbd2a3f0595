"""A caller at the lights."""
