"""What a terminal is sent beyond plain ANSI: fonts, colours, and the modes that are put back."""
