"""The track, a run and the workbench as words and content, for callers who have no cells."""
