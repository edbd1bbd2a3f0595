"""Beat my game."""

import pytest

from bbs.doors.testing import Playtest
from bbs.store import scores
from tests.support.counter import DAY, count_to, hang_up, score, to_menu
from tests.support.doors import COUNTER, POINTS


async def dare(board, points=3):
    """Returns bob, at the menu, with a game of ann's waiting."""
    ann = await board.member("ann")
    await board.add_member("bob")
    await count_to(board, ann, points)
    ann.type("sbob\r")
    await ann.sees("Sent. bob has one try")
    await to_menu(board, ann)
    bob = await board.member("bob")
    await bob.sees(f"V ann dares you: beat {points} points in Counter")
    return ann, bob


@pytest.mark.parametrize(
    ("points", "for_bob", "for_ann"),
    [
        (4, "You won! Your 4 points beat ann's 3", "bob beat your 3 points in Counter"),
        (3, "A draw", "bob matched your 3 points"),
        (2, "ann wins, with 3 points", "stands: bob got 2 points"),
    ],
)
async def test_same_seed_one_try_and_both_hear(toys, points, for_bob, for_ann):
    ann, bob = await dare(toys)
    bob.type("v\r")
    await bob.sees(r"seed 1\b[\s\S]*ann had 0")
    await toys.advance(1)
    await bob.sees("ann had 2")
    bob.type("+" * points + "f")
    await bob.sees(for_bob)
    await toys.advance(1)
    await ann.sees(for_ann)
    assert [each.handle for each in await toys.store.read(scores.results)] == ["ann"]
    bob.type("\rv")
    await bob.sees("No dare waits for you")
    await to_menu(toys, ann)
    ann.type("hs\r")
    await ann.sees("You have sent bob that game before")


async def test_both_scores_are_shown_as_they_grew(toys):
    _, bob = await dare(toys, 9)
    bob.type("v")
    await bob.sees(r"9 points.*Enter plays[\s\S]*from start to finish")
    assert bob.lines[19].count("█") > bob.lines[15].count("█") > 0
    bob.type("\r++f")
    await bob.sees(r"9 points .* 2 points[\s\S]*from start to finish[\s\S]*ann wins")


async def test_its_save_is_kept_apart_and_outlives_a_restart(toys):
    _, bob = await dare(toys)
    bob.type("v\r++")
    await bob.sees("count 2")
    await toys.restart()
    bob = await toys.member("bob")
    await score(toys, bob, 1)
    bob.type("v")
    await bob.sees("Enter goes on with it")
    bob.type("\r++f")
    await bob.sees("You won")
    bob.type("\rmfann\r")
    await bob.sees("Games sent +1 +0")


async def test_it_can_be_declined_and_lapses_in_two_weeks(toys):
    ann, bob = await dare(toys)
    bob.type("vdy")
    await toys.advance(1)
    await ann.sees("bob declined")
    await count_to(toys, ann, 4)
    ann.type("s\r")
    await toys.advance(1)
    await bob.sees("dares you: beat 4")
    await toys.skip(14 * DAY)
    await toys.advance(2)
    (bob := await toys.member("bob")).type("v")
    await bob.sees("No dare waits for you")


async def test_a_daily_is_sent_only_once_its_day_is_settled(toys):
    await toys.add_member("bob")
    ann = await toys.member("ann")
    await count_to(toys, ann, 2, "1yy")
    ann.type("s")
    await ann.sees("once its day is settled")
    await to_menu(toys, ann)
    ann.type("mfbob\rs")
    await ann.sees("once its day is settled")
    await hang_up(toys, ann)
    await toys.skip(DAY)
    await toys.command("bulletin", "run")
    (ann := await toys.member("ann")).type("mfbob\rs\r")
    await ann.sees("Sent.")
    (bob := await toys.member("bob")).type("v\r+++f")
    await bob.sees("You won")
    assert len(await toys.store.read(scores.results)) == 1


async def test_whom_it_cannot_go_to(toys):
    ann, bob = await dare(toys)
    for handle, refusal in ("ann", "That is you"), ("zed", "No member has zed"):
        ann.type(f"hs\x1b[A\r{handle}\r")
        await ann.sees(refusal)
        await to_menu(toys, ann)
    for answer in "Sent.", "Sent.", "bob has 3 of your games":
        await count_to(toys, ann, 1)
        ann.type("s\r")
        await ann.sees(answer)
        await to_menu(toys, ann)
    bob.type("wmy")
    await to_menu(toys, bob)
    assert "dares you" not in bob.text
    ann.type("hs\r")
    await ann.sees("bob is not taking games")


def test_a_doors_author_can_test_it():
    with Playtest(COUNTER) as board:
        board.call("ann").type("\r++f")
        bob = board.send_game("ann", "bob")
        assert "ann had 0" in bob.text
        bob.type("+++f")
        assert "You won" in bob.text
        assert [each.handle for each in board.leaders(POINTS)] == ["ann"]
