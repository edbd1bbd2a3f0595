"""Zombie MOTIF: a century of farming in Iowa, and the fights that interrupt it."""
