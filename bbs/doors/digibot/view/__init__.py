"""Everything that Digibot draws."""
