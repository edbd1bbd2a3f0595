"""Maps as their authors write them: the file format, and the stock maps."""
