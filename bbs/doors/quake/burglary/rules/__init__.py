"""A house and a raid on it, with no clock, socket or screen.

`lot`, `wares` and `plan` say what a house is. `raid` and `guards` add to the arena's rules what
happens in one. `burglar` is the bot, on which `check`, `builder` and `job` rest.
"""
