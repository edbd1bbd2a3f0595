"""Homestead: 25 years of crops, prices and improvements. Its dataclasses are also the save."""
