"""The parts of a running board that every call shares."""
