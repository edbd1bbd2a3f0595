import pytest

from tests.support.board import MENU


async def watching(board, handle="watcher", down=0, **options):
    """Someone who presses Enter on the first node in who's on."""
    caller = await (board.member(handle, **options) if handle else board.guest(**options))
    caller.press("w", *["down"] * down, "enter")
    await board.settle()
    return caller


async def counting(board):
    player = await board.member("alice")
    player.type("1\r")
    await player.sees("count 0")
    return player


async def test_a_game_is_watched_live_on_the_watchers_own_terminal(toys):
    player = await counting(toys)
    watcher = await watching(toys, terminal="xterm")
    await player.sees("watcher is watching")
    player.type("++")
    await watcher.sees("count 2")
    await toys.advance(8)
    assert "1 watching" in player.lines[23]
    watcher.type("+q")
    await watcher.sees("Last callers")
    assert "count 2" in player.text
    assert "watching" not in player.lines[23]


async def test_help_and_notices_are_private(toys):
    player = await counting(toys)
    watcher = await watching(toys)
    player.press("ctrl+g", "?")
    await player.sees("How to count")
    await toys.settle()
    assert b"How to count" not in watcher.received
    assert b"bell" not in watcher.received


async def test_a_player_can_forbid_it_at_any_time(toys):
    player = await counting(toys)
    watcher = await watching(toys)
    player.press("ctrl+o", "+")
    await watcher.sees("does not want to be watched")
    assert "count 1" not in watcher.text
    assert "does not want" in (await watching(toys, None)).text


@pytest.mark.parametrize("keys", ["", "s", "p", "c", "1", "1h", "4\r"])
async def test_only_play_can_be_watched(toys, keys):
    (await toys.member("alice")).type(keys)
    assert "not playing anything that can be watched" in (await watching(toys)).text


async def test_the_watcher_sees_nothing_of_what_follows_the_game(toys):
    player = await counting(toys)
    watcher = await watching(toys)
    player.press("ctrl+x", "s")
    await watcher.sees("That game is over")
    assert b"speaker" not in watcher.received.split(b"count")[-1]


async def test_the_watcher_gets_the_last_frame(toys):
    player = await toys.member("alice")
    player.type("2\r\r")
    await player.sees("racing")
    watcher = await watching(toys)
    player.type("+++f")
    await watcher.sees("That game is over")
    assert "alice=3" in watcher.text


async def test_a_puzzle_is_shown_only_to_those_who_have_finished_it(toys):
    player = await toys.member("alice")
    solver = await toys.member("solver")
    player.type("4\r ")
    solver.type("4\r  ")
    await solver.sees("Your rank")
    solver.press("ctrl+x", "w", "enter")
    await solver.sees("the answer is a person")
    for handle in "novice", None:
        assert "No spoilers" in (await watching(toys, handle)).text


async def test_a_match_with_secrets_shows_its_gallery_but_not_to_a_players_address(toys):
    player = await toys.member("alice", source="127.0.0.2")
    player.type("3\r")
    await player.sees("secret of alice")
    watcher = await toys.member("bob", source="127.0.0.3")
    watcher.type("3lw")
    await watcher.sees("gallery alice=0")
    assert b"secret" not in watcher.received
    accomplice = await watching(toys, None, source="127.0.0.2")
    assert "Somebody at your address is in that match" in accomplice.text


async def test_a_watcher_is_not_idle(toys):
    player = await counting(toys)
    watcher = await watching(toys)
    for _ in range(3):
        await toys.skip(600)
        player.type("+")
    await watcher.sees("count 3")
    watcher.press("ctrl+x")
    await toys.advance(2)
    assert MENU in watcher.text


async def test_twenty_watchers_cost_the_player_no_frames(toys, monkeypatch):
    player = await counting(toys)
    watchers = [await watching(toys, None) for _ in range(20)]
    watchers[0].stall()
    await toys.advance(10)
    assert "20 watching" in player.text
    frames = []
    terminal = toys.inner.nodes.of_member(1).terminal
    write = terminal.line.write
    monkeypatch.setattr(terminal.line, "write", lambda data: (frames.append(data), write(data)))
    await toys.advance(10)
    assert len(frames) == 20
    assert player.lines[0] == watchers[-1].lines[0]


async def test_watchers_talk_to_each_other_and_the_player_hears_by_choice(toys):
    player = await counting(toys)
    ann = await watching(toys, "ann")
    bob = await watching(toys, "bob")
    ann.type("tquiet, isn't it?\r")
    await bob.sees(r"ann \(watching\): quiet, isn't it\?")
    await toys.advance(8)
    assert "Ctrl+B lets you hear" in player.text
    assert b"quiet" not in player.received
    player.press("ctrl+b")
    await toys.advance(20)
    bob.type("tgo on\r")
    await player.sees(r"bob \(watching\): go on")


async def test_a_player_with_secrets_to_learn_never_hears_the_watchers(toys):
    player = await toys.member("alice")
    player.press("ctrl+b", "3", "enter")
    await player.sees("secret of alice")
    (watcher := await watching(toys)).type("tbehind you\r")
    await watcher.sees("behind you")
    await toys.advance(20)
    assert b"behind" not in player.received
