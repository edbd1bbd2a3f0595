"""What the sysop has arranged: the folder, its settings, the doors and the art."""
