"""Seeded monkeys in each view. Nothing may raise, and Ctrl+X must always lead out.

With `-s`, each test says how many pages it has reached. With `-sv`, it names the rest.
"""

import pytest

from bbs.feature_list import FEATURES
from tests.doors.outside.dos.conftest import assemble, emulator  # noqa: F401
from tests.endurance.monkey import other_doors
from tests.endurance.monkey.monkeys import VIEWS
from tests.endurance.monkey.outing import BURSTS, DOORS, SEED, Outing
from tests.endurance.monkey.reach import every_page, note_pages
from tests.endurance.monkey.ways_in import BY_COOKIE
from tests.web.conftest import start_site  # noqa: F401

MENU_KEYS = "tyvkhrmenbpdcwaloxs"
GAMES = [
    (str(number), key)
    for number, door in enumerate(DOORS, 1)
    for key in ["enter", *(mode.key for mode in door.modes), *"l" * bool(door.matches), "y"]
]
GAMES += [(str(number), "p") for number, door in enumerate(DOORS, 1) if door.post]
OTHERS = {name: str(number) for number, name in enumerate(other_doors.NAMES, len(DOORS) + 1)}
STREET = [("k", "enter", "enter"), "kv", "kb", "kt", "kl", ("k", "right", "enter")]
PAGES = [*MENU_KEYS, "/", "+", "ts", ("v", "enter", "enter")]
CONSOLE_KEYS = [*"ubga", *(page.key for feature in FEATURES for page in feature.console)]

pytestmark = pytest.mark.timeout(0 if SEED else 300)


async def test_the_monkey_starts_from_every_entry_that_features_add(board):
    assert sorted(MENU_KEYS) == sorted(entry.key for entry in board.inner.menu.entries)


@pytest.fixture
async def outing(start_site, start_board, view, monkeypatch, request):  # noqa: F811
    others = None
    if SEED:
        needs = map(request.getfixturevalue, ["emulator", "assemble"])
        others = other_doors.OtherDoors(start_board, *needs)
    outing = await Outing(request.node.name, others).start(start_site, monkeypatch)
    outing.reached = note_pages(monkeypatch, VIEWS[view].medium)
    yield outing
    if request.config.getoption("capture") == "no":
        missed = every_page() - outing.reached
        print(f"\n{outing.bursts} bursts reached {len(outing.reached)} and missed {len(missed)}")
        if request.config.getoption("verbose") > 0:
            print("Missed:", *sorted(missed))


@pytest.mark.parametrize("view", VIEWS)
async def test_callers_can_break_nothing_and_always_get_out(outing, view):
    monkey = outing.monkey(view, "monkey")
    companion = outing.some_companion()
    for start in *STREET, *GAMES, *PAGES:
        if outing.dice.chance(0.15):
            await outing.hang_up(companion)
            companion = outing.some_companion()
        await outing.trip(monkey, start, companion if SEED or outing.dice.chance(0.3) else None)
    await outing.check_the_books()
    assert len(outing.reached) >= 30, "the monkey no longer gets anywhere"


@pytest.mark.parametrize("view", VIEWS)
async def test_nor_can_a_sysop_or_a_stranger(outing, view):
    stranger = outing.monkey(view)
    for _ in range(2 * BURSTS):
        if not stranger.node or stranger.node.number:
            await outing.hang_up(stranger)
            await stranger.call()
            await stranger.answer(outing.dice.choice(["new", "regular", "stranger"]))
            await outing.board.settle()
        await outing.burst(stranger)
    sysop = outing.monkey(view, "monkey", sysop=True)
    owner = outing.owner(view)
    for number, key in enumerate(CONSOLE_KEYS):
        # The quick run shares the pages between the two.
        is_the_owners = owner and number % 2
        if SEED or not is_the_owners:
            await outing.trip(sysop, ("!", key))
        if owner and (SEED or is_the_owners):
            await outing.trip(owner, (key,))
    await outing.check_the_books()


if SEED:

    @pytest.mark.parametrize("view", BY_COOKIE)
    async def test_nor_can_a_sysop_who_has_stayed_signed_in(outing, view):
        monkey = outing.monkey(view, "monkey", sysop=True, kinds=BY_COOKIE)
        for start in *PAGES, *"!!!sss", *(outing.dice.choice(GAMES) for _ in range(8)):
            await outing.trip(monkey, start, risk=0.08)
        await outing.check_the_books()

    @pytest.mark.parametrize("view", VIEWS)
    async def test_nor_can_anybody_in_a_door_that_is_another_program(outing, view):
        monkey = outing.monkey(view, "monkey")
        await outing.trip(monkey, (OTHERS["echo"], "enter", "enter", "ctrl+x", "up"))
        for key in [*OTHERS.values()] * 3:
            companion = outing.some_companion()
            await outing.trip(monkey, key, companion, risk=0.08)
            await outing.hang_up(companion)
        await outing.check_the_books()
        assert outing.doors_entered == {*OTHERS}, "the monkey no longer gets into every one"
