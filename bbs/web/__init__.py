"""The browser's terminal and the site. Nothing imports this unless the web port is on."""
