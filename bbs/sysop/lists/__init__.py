"""The lists that every board has: members, bans, doors and the audit log."""
