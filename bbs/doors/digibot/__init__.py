"""Digibot: program a robot through a track, then make tracks for others. After Bjarne Fich."""
