"""The sysop's side: the console, the commands and the nightly jobs."""
