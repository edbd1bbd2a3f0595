"""What a browser connects to: HTTP sockets, and the WebSockets of calls and viewers."""
