"""The editor: `workshop` changes and pays for the plan, and `page` is how a caller asks it to."""
