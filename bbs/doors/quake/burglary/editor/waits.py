"""What a caller is told while trial raids are run for them."""

BUILDING = "The builders are in..."
HIDING = "Looking for a hiding place..."
TRYING = "Burglars are trying the house..."
