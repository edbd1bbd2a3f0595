"""Tracks, the language and the robot, with no clock, socket or screen."""
