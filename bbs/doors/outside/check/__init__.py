"""`bbs doors check`: a pretend call, to a copy of the door."""
