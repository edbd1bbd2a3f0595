"""The web port's sockets, and who each request is from."""
