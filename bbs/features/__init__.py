"""One folder for each thing on the menu that isn't a door. Each exports one `FEATURE`."""
