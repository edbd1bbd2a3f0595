"""The SQL for scores, saves, daily tries, doors and uploads."""
