import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.doors.kit import Dice
from bbs.doors.zombie import fighter
from bbs.doors.zombie.joystick import Joystick
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.fight import Fate, Fight
from bbs.doors.zombie.rules.horde import Zombie
from bbs.doors.zombie.rules.yard import Direction, distance, in_yard
from scripts.bots.zombie import fight_out

UP = Direction.UP
DOWN = Direction.DOWN
LEFT = Direction.LEFT
RIGHT = Direction.RIGHT
seeds = st.integers(0, 2**64 - 1)


def still_yard(*zombies, player=(14, 10), barriers=()):
    """A fight in which no slot is ever served."""
    return Fight(Dice(0), player, set(barriers), [*zombies, None], haste=0)


@pytest.mark.parametrize("way", Direction)
def test_a_step_is_followed_by_a_beam_that_clears_its_line_to_the_fence(way):
    dx, dy = way.value
    near, far = (Zombie(14 + n * dx, 10 + n * dy, floating=True) for n in (2, 9))
    behind = Zombie(14 - 2 * dx, 10 - 2 * dy, floating=True)
    fight = still_yard(near, far, behind, barriers=[(14 + 4 * dx, 10 + 4 * dy), (0, 1)])
    fight.step(way)
    assert fight.player == (14 + dx, 10 + dy)
    assert (fight.zombies, fight.barriers, fight.heads) == ([behind], {(0, 1)}, 2)
    assert not fight.bodies


def test_standing_still_fires_nothing():
    fight = still_yard(Zombie(20, 10))
    assert not fight.step(None).beams
    assert fight.zombies


def test_a_shot_to_the_body_does_nothing():
    fight = still_yard(Zombie(20, 9))
    fight.step(RIGHT)
    assert fight.zombies == [Zombie(20, 9)]


def test_a_headless_body_is_harmless_and_crumbles():
    fight = still_yard(Zombie(14, 7))
    fight.step(UP)
    fight.step(UP)
    assert [body.spot for body in fight.bodies] == [fight.player]
    for _ in range(17):
        fight.step(None)
    assert (fight.fate, fight.bodies) == (None, [])


@pytest.mark.parametrize(
    ("fight", "fate"),
    [
        (still_yard(barriers=[(15, 10)]), Fate.BARRIER),
        (still_yard(player=(27, 10)), Fate.FENCE),
        (still_yard(Zombie(15, 10)), Fate.CAUGHT),
        (still_yard(Zombie(15, 9)), Fate.CAUGHT),
        (still_yard(Zombie(15, 9, floating=True)), None),
    ],
)
def test_the_step_comes_before_the_shot(fight, fate):
    fight.step(RIGHT)
    assert fight.fate is fate


@pytest.mark.parametrize("floating", [False, True])
@pytest.mark.parametrize("player", [(0, 0), (27, 19), (0, 19), (14, 19), (14, 0), (9, 12)])
def test_the_last_zombie_steps_every_tick_and_reaches_every_corner(player, floating):
    fight = Fight(Dice(0), player, slots=[Zombie(5, 5, floating)], quota=1)
    while not fight.fate and fight.ticks < 46:
        before = fight.zombies[0].head
        fight.step(None)
        assert distance(before, fight.zombies[0].head) == 1
    assert fight.fate is Fate.CAUGHT


def test_one_of_27_slots_is_served_each_tick():
    fight = Fight.start(Dice(4))
    for tick in range(1, 28):
        fight.step(None)
        assert len(fight.zombies) == tick
    before = fight.zombies
    fight.step(None)
    assert [old != new for old, new in zip(before, fight.zombies, strict=True)].count(True) == 1
    assert {zombie.floating for zombie in before} == {False, True}


@settings(max_examples=15, deadline=None)
@given(seeds)
def test_any_fight_keeps_its_rules_and_ends(seed):
    fight = Fight.start(Dice(seed))
    bot = fighter.Fighter()
    assert 30 < len(fight.barriers) <= 50
    while not fight.fate:
        slots = len(fight.slots)
        alive = len(fight.zombies)
        moment = fight.step(bot.choose(fight))
        assert len(fight.slots) <= slots
        assert len(fight.zombies) == alive + len(moment.risen) - len(moment.heads)
        assert all(in_yard(part) for zombie in fight.zombies for part in zombie.parts)
        assert all(distance(part, fight.player) > 3 for new in moment.risen for part in new.parts)
        assert fight.ticks < 6 * 120
    if fight.fate is Fate.WON:
        assert moment.heads
        assert not fight.zombies
        assert fight.ticks > 6 * 60


@settings(max_examples=5, deadline=None)
@given(seeds, st.integers(1, 9))
def test_a_drill_saved_and_loaded_at_any_point_goes_on_as_one_that_was_not(seed, every):
    kept = Drill.start(seed)
    reloaded = Drill.start(seed)
    bot = fighter.Fighter()
    while not kept.over and kept.wave < 3:
        if kept.fight.ticks % every == 0:
            reloaded = msgspec.json.decode(msgspec.json.encode(reloaded), type=Drill)
        way = bot.choose(kept.fight)
        for drill in (kept, reloaded):
            drill.go_on() if drill.fight.fate else drill.step(way)
        assert kept == reloaded


def test_each_wave_is_faster_and_worth_more():
    drill = Drill.start(1)
    risen = []
    for _ in range(4):
        risen.append(sum(len(drill.step(None).risen) for _ in range(10)))
        drill.fight.slots = [Zombie(20, 10)]
        drill.fight.quota = 1
        drill.step(RIGHT)
        drill.step(RIGHT)
        drill.go_on()
    assert risen == [10, 13, 17, 20]
    assert drill.score == 260 * (1 + 2 + 3 + 4)


def test_no_haste_lets_the_last_zombie_outrun_the_player():
    fight = Fight(Dice(0), slots=[Zombie(0, 10)], quota=1, haste=900)
    fight.step(None)
    assert fight.zombies == [Zombie(1, 10)]


def test_one_seed_gives_everyone_the_same_yards_however_they_fight():
    idle = Drill.start(9)
    busy = Drill.start(9)
    fight_out(busy.fight, busy.step)
    idle.go_on()
    busy.go_on()
    assert idle.fight == busy.fight


def steps(*ticks, player=(14, 10)):
    joystick = Joystick()
    taken = []
    for keys in ticks:
        for key in keys:
            joystick.press(key)
        taken.append(joystick.take(player))
    return taken


NAMED_KEYS = ["up", "down", "left", "right", "home", "pgup", "end", "pgdn"]


@pytest.mark.parametrize("keys", ["exsdwrzc", "EXSDWRZC", "82467913", NAMED_KEYS])
def test_letters_arrows_and_the_keypad_all_steer(keys):
    assert steps(*([key] for key in keys)) == list(Direction)


def test_a_press_is_one_step_and_a_held_key_runs_until_it_is_let_go():
    assert steps("d", "", "ddddd", "ddddd", "", "q") == [RIGHT, None, RIGHT, RIGHT, None, None]


def test_keys_that_pile_up_are_one_step():
    assert steps("d" * 200 + "eee", "", "") == [UP, None, None]


def test_two_quick_taps_are_both_taken_but_a_released_key_is_not():
    assert steps("de", "", "") == [RIGHT, UP, None]
    assert steps("ddddd", "de", "") == [RIGHT, UP, None]


@pytest.mark.parametrize("repeats", [("d", "d", "d"), ("", "d"), ("", "", "d", "", "d")])
def test_a_held_key_stops_at_the_fence_though_its_repeats_come_unevenly(repeats):
    assert not any(steps("ddddd", *repeats, player=(27, 10)))


def test_a_key_that_was_let_go_for_half_a_second_is_fresh_again():
    assert steps("ddddd", "", "", "", "d", player=(27, 10))[-1] is RIGHT


def test_only_a_fresh_press_goes_into_the_fence():
    assert steps("ddd", "ddddd", "d", "ed", "", "d", player=(27, 10)) == [
        None, None, None, UP, None, RIGHT
    ]  # fmt: skip
