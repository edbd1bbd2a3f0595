"""The WebSockets of callers and viewers."""
