"""The SQL for members, their calls and letters, bans and the audit log."""
