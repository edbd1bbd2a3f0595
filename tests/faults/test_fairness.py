from bbs.store import scores
from bbs.store.games.scores import TableKey


async def test_a_game_between_callers_at_one_address_moves_no_rating(toys):
    alice = await toys.member("alice", source="127.0.0.9")
    bob = await toys.member("bob", source="127.0.0.9")
    for caller in alice, bob:
        caller.type("2\r")
        await caller.sees("Players, ")
    alice.type("\r+f")
    await toys.settle()
    assert len(await toys.store.read(scores.results)) == 2
    assert not (await toys.store.read(scores.ranking, TableKey("race", "ladder"))).top


async def test_an_editor_is_not_watched(board):
    alice = await board.member("alice")
    bob = await board.member("bob")
    alice.type("1e")
    await board.settle()
    bob.press("w", "enter")
    await board.settle()
    assert "not playing anything that can be watched" in bob.text
