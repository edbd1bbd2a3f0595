"""Donations: the sysop's plea, pledges and thanks. The board handles no payments."""
