from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.doors.kit import Dice, Refused
from bbs.doors.zombie.bots import farmers
from bbs.doors.zombie.rules import farm as farm_rules
from bbs.doors.zombie.rules.crew import Crew
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.horde import Zombie
from bbs.doors.zombie.rules.land import QUAD_CELLS, QUADS, Chore, Ground
from bbs.doors.zombie.rules.luck import Luck, roll
from bbs.doors.zombie.rules.seasons import date_of
from bbs.doors.zombie.rules.yard import Direction
from scripts.bots.zombie import farm_out

each_crew = pytest.mark.parametrize("people", range(1, 6))
UNBROKEN, PLOWED, SEEDLINGS, CROPS, STUBBLE, FOULED = Ground


@pytest.fixture
def no_luck(monkeypatch):
    monkeypatch.setattr(farm_rules, "roll", lambda dice: [])


def farm_of(people=1, ground=UNBROKEN, seed=1, **rest):
    return Farm(Dice(seed), ground=[ground] * 256, crew=Crew(people - 1), **rest)


def lose(farm):
    while not farm.invasion.fight.fate:
        farm.defend(Direction.UP)


def cells_of(farm, ground):
    return {at for at, kind in enumerate(farm.ground) if kind is ground}


def test_the_calendar_runs_from_summer_1900_to_summer_2000():
    assert [date_of(count) for count in (0, 1, 2, 3, 20, 400)] == [
        "Summer 1900",
        "Autumn 1900",
        "Winter 1900",
        "Spring 1901",
        "Summer 1905",
        "Summer 2000",
    ]


def test_quads_1_and_2_lie_above_3_and_4():
    assert [(cells[0], cells[-1]) for cells in QUAD_CELLS.values()] == [
        (0, 119),
        (8, 127),
        (128, 247),
        (136, 255),
    ]


@each_crew
@pytest.mark.usefixtures("no_luck")
@pytest.mark.parametrize("before", Ground)
@pytest.mark.parametrize("chore", Chore)
def test_a_chore_changes_only_its_own_ground_in_its_own_quad(chore, before, people):
    after = {
        (Chore.PLOW, UNBROKEN): PLOWED,
        (Chore.PLOW, STUBBLE): PLOWED,
        (Chore.SEED, PLOWED): SEEDLINGS,
        (Chore.REAP, CROPS): STUBBLE,
    }.get((chore, before), before)
    farm = farm_of(people, before)
    assert farm.would_change(chore, 3) == farm.work(chore, 3) == 64 * (after is not before)
    assert farm.ground == [after if at in QUAD_CELLS[3] else before for at in range(256)]
    assert (farm.season, farm.money) == (1, 64 * (before is CROPS and after is STUBBLE))


@pytest.mark.usefixtures("no_luck")
def test_seedlings_ripen_as_spring_ends_and_crops_keep():
    farm = farm_of(ground=SEEDLINGS)
    crops = []
    for _ in range(9):
        farm.work(Chore.PLOW, 1)
        crops.append(farm.ground.count(CROPS))
    assert crops == [0, 0, 0] + [256] * 6


@pytest.mark.usefixtures("no_luck")
def test_hands_are_hired_in_order_for_250_and_a_season_each():
    farm = farm_of(money=1300)
    assert [farm.hire() for _ in range(4)] == ["Katie Sue", "Slim Buck", "Fat Roy", "L'il Rex"]
    assert (farm.money, farm.season) == (300, 4)


@pytest.mark.parametrize(
    ("people", "money", "why"), [(1, 249, r"\$250, and you have \$249"), (5, 999, "four hands")]
)
def test_a_hire_that_cannot_be_made_says_why_and_costs_nothing(people, money, why):
    farm = farm_of(people, money=money)
    with pytest.raises(Refused, match=why):
        farm.hire()
    assert farm == farm_of(people, money=money)


def test_kin_fill_a_lost_hands_place():
    crew = Crew(buried=[1, 3, 48, 0])
    assert [crew.name(place) for place in range(4)] == [
        "Katie Sue II",
        "Slim Buck IV",
        "Fat Roy XLIX",
        "L'il Rex",
    ]


LAND_EVENTS = [
    (Luck.DROUGHT, PLOWED, UNBROKEN, (16, 15, 13, 11, 9)),
    (Luck.BIRDS, SEEDLINGS, PLOWED, (16, 15, 13, 11, 9)),
    (Luck.INSECTS, CROPS, PLOWED, (16, 15, 13, 11, 9)),
    (Luck.TRACTOR, UNBROKEN, PLOWED, (9, 11, 13, 15, 16)),
    (Luck.TRACTOR, STUBBLE, PLOWED, (9, 11, 13, 15, 16)),
    (Luck.SELF_SEEDING, PLOWED, SEEDLINGS, (9, 11, 13, 15, 16)),
    (Luck.RAIN, SEEDLINGS, CROPS, (9, 11, 13, 15, 16)),
]


@each_crew
@pytest.mark.parametrize(("luck", "before", "after", "sides"), LAND_EVENTS)
def test_a_land_event_covers_a_square_sized_by_the_crew(luck, before, after, sides, people):
    side = sides[people - 1]
    corners = set()
    for seed in range(12):
        farm = farm_of(people, before, seed)
        farm.befall(luck)
        changed = cells_of(farm, after)
        corner = min(changed)
        corners.add(corner)
        assert changed == {corner + 16 * y + x for y in range(side) for x in range(side)}
        assert changed == set(farm.news[0].cells)
    assert (len(corners) > 1) == (side < 16)


@pytest.mark.parametrize("luck", sorted({row[0] for row in LAND_EVENTS}))
def test_a_land_event_leaves_other_ground_alone(luck):
    for ground in set(Ground) - {row[1] for row in LAND_EVENTS if row[0] is luck}:
        farm = farm_of(3, ground)
        farm.befall(luck)
        assert farm.ground == [ground] * 256


@each_crew
@pytest.mark.parametrize(
    ("luck", "sums"),
    [(Luck.TAX, (900, 910, 917, 924, 929)), (Luck.WINDFALL, (1100, 1111, 1125, 1142, 1166))],
)
def test_hands_soften_tax_and_swell_windfalls(luck, sums, people):
    farm = farm_of(people, money=1000)
    farm.befall(luck)
    assert farm.money == sums[people - 1]


@each_crew
def test_a_free_hand_joins_or_pays_250(people):
    farm = farm_of(people)
    farm.befall(Luck.FREE_HAND)
    assert (farm.crew.size, farm.money) == ((5, 250) if people == 5 else (people + 1, 0))


def test_each_event_comes_one_season_in_64():
    dice = Dice(1)
    counts = Counter(luck for _ in range(32_000) for luck in roll(dice))
    assert all(430 < counts[luck] < 570 for luck in Luck)


@each_crew
def test_a_lost_fight_costs_the_newest_hand_and_some_land(people):
    farm = farm_of(people)
    farm.befall(Luck.ZOMBIES)
    fighters = ("Farmer McOwen", "Katie Sue", "Slim Buck", "Fat Roy", "L'il Rex")
    assert farm.invasion.fighter == fighters[people - 1]
    lose(farm)
    fouled = {quad: len(cells_of(farm, FOULED) & set(QUAD_CELLS[quad])) for quad in QUADS}
    assert fouled == {quad: 4 * (people == 1 or quad == farm.invasion.quad) for quad in QUADS}
    assert farm.crew.size == max(1, people - 1)


@each_crew
def test_a_won_fight_costs_nothing(people):
    farm = farm_of(people)
    farm.befall(Luck.ZOMBIES)
    fight = farm.invasion.fight
    fight.slots = [Zombie(20, 10)]
    fight.quota = 1
    farm.defend(Direction.RIGHT)
    assert fight.fate is Fate.WON
    assert (farm.crew.size, farm.ground.count(FOULED), farm.books.fights_won) == (people, 0, 1)


def test_a_fight_cannot_be_dodged():
    farm = farm_of(money=500)
    farm.befall(Luck.ZOMBIES)
    for dodge in (lambda: farm.work(Chore.PLOW, 1), farm.hire, farm.sell, farm.back_to_work):
        with pytest.raises(Refused, match=r"[Zz]ombies"):
            dodge()
    farm.season = 400
    assert not farm.over


@pytest.mark.usefixtures("no_luck")
@pytest.mark.parametrize("came_before", [False, True])
def test_zombies_come_by_summer_1905(came_before):
    farm = farm_of(season=19)
    farm.books.invasions = [7] * came_before
    farm.work(Chore.PLOW, 1)
    assert bool(farm.invasion) != came_before


@pytest.mark.usefixtures("no_luck")
def test_with_no_events_a_good_farmer_earns_about_8500():
    farm = farm_of(5)
    farm.books.invasions = [0]
    farm_out(farm, farmers.good_farmer)
    assert farm.season == 400
    assert 8300 < farm.money <= 8533


def play_a_move(farm, number):
    if not farm.invasion:
        job = farmers.JOBS[number % 12]
        farm.hire() if farm.money >= 250 and not farm.crew.full else farm.work(*job)
    elif farm.invasion.fight.fate:
        farm.back_to_work()
    else:
        farm.defend([*Direction, None][number % 9])


@settings(max_examples=30, deadline=None)
@given(seed=st.integers(0, 2**64 - 1), saves=st.sets(st.integers(0, 399), min_size=20))
def test_a_farm_saved_and_loaded_at_any_point_goes_on_as_one_that_was_not(seed, saves):
    kept = Farm(Dice(seed))
    reloaded = Farm(Dice(seed))
    moves = Dice(seed)
    for turn in range(400):
        if turn in saves:
            saved = msgspec.json.encode(reloaded)
            assert len(saved) < 6000
            reloaded = msgspec.json.decode(saved, type=Farm)
        number = moves.below(36)
        play_a_move(kept, number)
        play_a_move(reloaded, number)
        assert kept == reloaded
    books = kept.books
    assert books.invasions
    assert kept.money == books.harvests + books.gifts - books.taxes - books.wages
