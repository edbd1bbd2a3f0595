"""The `bbs` commands. They write straight to the database, where a running board sees it."""
