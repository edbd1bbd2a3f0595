"""The arena's rules. Orders change a `World`, and `game.step` moves it on by one tick.

`level`, `numbers`, `ruleset`, `events` and `world` say what there is. The rest, `combat` included,
say what happens to it. Callers and bots give the same orders and see through `sight`.
"""
