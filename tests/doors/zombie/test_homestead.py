"""Homestead's rules, and its screen."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi import Screen, write_markup
from bbs.doors.kit import Dice, Goal, Refused, at_once
from bbs.doors.zombie.bots.homesteaders import SHOPPING, creature_of_habit, planner, until_raid
from bbs.doors.zombie.homestead import description, view
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.homestead import estimates
from bbs.doors.zombie.rules.homestead.answers import Say, answers, settle
from bbs.doors.zombie.rules.homestead.crops import Crop, Weather
from bbs.doors.zombie.rules.homestead.farm import FORFEIT, RAID_AT, Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.homestead.leases import Lease, start_lease
from bbs.doors.zombie.rules.homestead.projection import Projection
from bbs.doors.zombie.rules.homestead.records import Cause, Contract, Matter, Plot, Stop
from bbs.doors.zombie.rules.homestead.rotations import Rotation
from bbs.doors.zombie.rules.homestead.stops import advance
from bbs.doors.zombie.rules.homestead.terms import SEASONS, Climate, Terms
from bbs.doors.zombie.rules.homestead.upgrade import upgrade
from bbs.doors.zombie.tables import HOMESTEADS
from bbs.ui import Medium

GOAL = Goal(HOMESTEADS, HOMESTEADS.marks)
SURE = Terms(climate=Climate(right_in_100=100), lease=True)


def working(seed=1, **fields):
    """A farm that waits for no answer."""
    return Homestead(seed, **{"stop": None} | fields)


def first_farm(is_wanted, **fields):
    return next(filter(is_wanted, (working(seed, **fields) for seed in range(999))))


def pass_seasons(farm, count):
    for _ in range(count):
        farm.pass_season()


def end_raid(farm, fate=Fate.WON):
    farm.raid.fight.fate = fate
    farm.back_to_work()


def played(farm, bot, shopping=()):
    while not farm.over:
        at_once(until_raid(farm, bot, shopping))
        if farm.raid:
            end_raid(farm)
    return farm


def shown(farm, opened=""):
    view.draw(screen := Screen(), HomesteadInput(farm, opened), GOAL)
    return screen


@pytest.mark.parametrize(
    ("weather", "windmill", "change"),
    [
        (Weather.WET, 0, [15]),
        (Weather.FAIR, 0, []),
        (Weather.DRY, 0, [-26]),
        (Weather.DRY, 2, [-10]),
    ],
)
def test_weather_makes_or_breaks_a_crop(weather, windmill, change):
    farm = first_farm(lambda farm: farm.outlook.weather is weather)
    farm.grades[Improvement.WINDMILL] = windmill
    farm.sow(1, Crop.CORN)
    farm.pass_season()
    news = [each for each in farm.news if each.quad == 1 and each.cause is not Cause.CROWS]
    assert [each.bushels for each in news] == change


def crops_over(farm, seasons):
    """The first letter of what stands in quad 1 as each season ends."""
    letters = ""
    for _ in range(seasons):
        farm.pass_season()
        letters += (farm.plots[1].crop or "-")[0]
    return letters


@pytest.mark.parametrize(
    ("rotation", "crops"),
    [
        (Rotation.CORN, "-b-ccb-c"),
        (Rotation.WHEAT, "bwwwbwww"),
        (Rotation.PUMPKINS, "pp-bpp-b"),
        (Rotation.BEANS, "bb-bbb-b"),
        (Rotation.CASH, "-ppccppc"),
    ],
)
def test_a_quad_keeps_its_rotation_with_no_word_from_the_player(rotation, crops):
    farm = working(terms=SURE)
    farm.rotations[1] = rotation
    assert crops_over(farm, 8) == crops
    assert sum(farm.ledger.harvests.values()) > 0


def test_a_quad_that_is_sown_out_of_turn_falls_back_into_its_rotation():
    farm = working(terms=SURE, stop=Stop(Matter.FORECAST, (1,)))
    settle(farm, Crop.PUMPKINS)
    assert crops_over(farm, 8) == "pp-ccb-c"


def test_a_rotation_is_free_to_change_only_at_the_deed():
    farm = Homestead(1)
    farm.set_rotation(1, Rotation.CASH)
    settle(farm, Say.NO)
    assert farm.money == 150
    farm.set_rotation(1, Rotation.BEANS)
    assert farm.money == 50


def test_the_hands_keep_a_crop_in_the_silo_until_its_price_is_good():
    farm = first_farm(
        lambda farm: [farm.forecast(n).demand(Crop.CORN) for n in range(2)] == [100, 200],
        terms=SURE,
    )
    farm.grades[Improvement.SILO] = 1
    farm.plots[1] = Plot(crop=Crop.CORN, bushels=60)
    farm.pass_season()
    assert (farm.silo[Crop.CORN], farm.ledger.harvests[Crop.CORN]) == (60, 0)
    farm.pass_season()
    assert farm.silo[Crop.CORN] == 0
    assert farm.ledger.harvests[Crop.CORN] > 60 * 9


def test_a_ripe_crop_can_be_left_for_a_better_price():
    farm = first_farm(
        lambda farm: [farm.forecast(n).demand(Crop.CORN) for n in (1, 2)] == [100, 200], terms=SURE
    )
    farm.ledger.visitors = 1
    farm.plots = {quad: Plot(crop=Crop.CORN, bushels=200, wait=1) for quad in farm.plots}
    advance(farm)
    assert farm.stop == Stop(Matter.PRICE, (1, 2, 3, 4), Crop.CORN, until=2)
    settle(farm, Say.YES)
    assert crops_over(farm, 2) == "c-"


@pytest.mark.parametrize(("grown", "paid", "short"), [(100, 900, 0), (70, 630, 30)])
def test_a_contract_pays_for_what_is_delivered_and_fines_what_is_not(grown, paid, short):
    offer = Stop(Matter.BUYER, contract=Contract(Crop.CORN, 100, 900, due=1))
    farm = working(stop=offer, terms=SURE)
    farm.plots[1] = Plot(crop=Crop.CORN, bushels=grown)
    settle(farm, Say.YES)
    pass_seasons(farm, 2)
    assert (farm.ledger.harvests[Crop.CORN], farm.ledger.forfeits) == (paid, FORFEIT * short)
    assert farm.contract is None


def test_the_buyers_card_follows_a_change_of_rotation():
    offer = Stop(Matter.BUYER, contract=Contract(Crop.WHEAT, 100, 900, due=7))
    controls = HomesteadInput(working(stop=offer))
    assert "have {W}0{w}" not in controls.card.lines[-1]
    controls.press("2")
    controls.press("b")
    assert "have {W}0{w}" in controls.card.lines[-1]


def test_the_buyers_card_counts_from_what_the_market_would_really_pay():
    def gain(glut):
        farm = working(stop=Stop(Matter.BUYER, contract=contract), terms=SURE)
        farm.plots[1] = Plot(crop=Crop.CORN, bushels=100)
        farm.market.glut[Crop.CORN] = glut
        return estimates.gain(farm, farm.stop, Say.YES)

    contract = Contract(Crop.CORN, 100, 900, due=1)
    assert gain(60) > gain(0) + 100


@pytest.mark.parametrize(("grown", "words"), [(100, "is filled"), (70, "short, and cost $180")])
def test_the_end_of_a_contract_says_how_it_went(grown, words):
    farm = working(contract=Contract(Crop.CORN, 100, 900, due=0))
    farm.plots[1] = Plot(crop=Crop.CORN, bushels=grown)
    controls = HomesteadInput(farm)
    controls.pass_season()
    assert words in controls.remark


def test_no_visitor_stops_the_game_for_a_trifle_or_for_a_choice_of_losses():
    best_gains = {Matter.DROVER: [], Matter.RAINMAKER: [], Matter.MERCHANT: []}

    def watcher(farm, stop):
        yield
        if stop.matter in best_gains:
            gains = [estimates.gain(farm, stop, answer) for answer in answers(farm)[:-1]]
            best_gains[stop.matter].append(max(gains))
        assert stop.matter is not Matter.PEDLAR or farm.season <= 80
        return Say.NO

    for seed in range(8):
        played(Homestead(seed), watcher)
    assert min(best_gains[Matter.DROVER]) >= 150
    assert min(best_gains[Matter.RAINMAKER]) >= 150
    assert min(map(abs, best_gains[Matter.MERCHANT])) >= 150
    assert min(best_gains[Matter.MERCHANT]) < 0


def test_a_stop_points_out_the_store_and_then_a_glut_while_there_is_time_to_gain():
    farm = Homestead(1, money=5000)
    farm.market.glut[Crop.BEANS] = 60
    assert "You can afford a tractor" in shown(farm).text()
    farm.buy(Improvement.TRACTOR)
    assert "A glut of beans" in shown(farm).text()
    farm.season = 90
    assert "A glut of beans" not in shown(farm).text()


def test_a_farmer_who_changes_and_buys_all_he_can_makes_at_most_60_decisions():
    def fiddler(farm, stop):
        yield
        stops.append(stop)
        if stop.matter is not Matter.DEED:
            controls = HomesteadInput(farm)
            for key in "1", "x" if farm.rotations[1] is Rotation.BEANS else "b":
                controls.press(key)
            remarks.append(controls.remark)
        return Say.NO

    stops = []
    remarks = []
    farm = Homestead(1, money=99_000, terms=Terms(stakes=0, visitor_stakes=0))
    played(farm, fiddler, tuple(Improvement))
    changes = sum("now grows" in remark for remark in remarks)
    assert remarks[-1] == "You have made all 7 changes of rotation."
    assert 55 < len(stops) + len(farm.plots) + changes + sum(farm.grades.values()) <= 60


def test_a_lease_shows_its_own_terms_and_nothing_that_it_cannot_buy():
    text = shown(start_lease(1, Lease.BOOM_AND_BUST, weekday=2)).text()
    assert "Almanac 94% right" in text
    assert "▲x4  ▼x0.2" in text
    assert "Silo" not in text


def test_selling_up_is_no_way_out_of_a_contract():
    farm = working(money=1000, contract=Contract(Crop.CORN, 100, 900, due=5))
    farm.sell_up()
    assert farm.worth == 1000 - 100 * FORFEIT


def test_the_drover_pays_eats_the_crop_and_keeps_the_quad_for_a_year():
    farm = working(stop=Stop(Matter.DROVER, (1, 2), dollars=300), terms=SURE)
    farm.rotations[1] = Rotation.BEANS
    farm.sow(1, Crop.CORN)
    settle(farm, 1)
    assert (farm.money, farm.plots[1].soil) == (420, 100)
    assert crops_over(farm, 5) == "----b"


def test_the_rainmaker_never_fails():
    stop = Stop(Matter.RAINMAKER, dollars=50)
    farm = first_farm(lambda farm: farm.outlook.weather is Weather.DRY, stop=stop)
    farm.sow(1, Crop.CORN)
    settle(farm, Weather.WET)
    farm.pass_season()
    assert "wet +15" in shown(farm).text()


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda farm: farm.set_rotation(1, Rotation.CORN), "keeps that rotation already"),
        (lambda farm: farm.set_rotation(1, Rotation.CASH), r"costs \$100"),
        (lambda farm: farm.buy(Improvement.GUNS), r"you have \$0"),
        (lambda farm: farm.pass_season(), "waits for your answer"),
        (lambda farm: settle(farm, Weather.WET), r"costs \$50"),
        (lambda farm: settle(farm, Crop.BEANS), "Nobody asked"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(act, cause):
    farm = Homestead(1, money=0, stop=Stop(Matter.RAINMAKER, dollars=50))
    before = msgspec.json.encode(farm)
    with pytest.raises(Refused, match=cause):
        act(farm)
    assert msgspec.json.encode(farm) == before


def test_a_farm_with_no_money_is_given_its_seed():
    farm = working(money=0)
    farm.pass_season()
    assert (farm.money, farm.plots[3].crop) == (0, Crop.PUMPKINS)


def test_the_almanac_is_usually_right():
    farms = [working(seed) for seed in range(10)]
    right = [farm.weather_in(n) is farm.forecast(n).weather for farm in farms for n in range(100)]
    assert 800 < sum(right) < 900


def test_zombies_come_oftener_to_a_rich_farm():
    def raids(money):
        return len(played(Homestead(1, money=money), creature_of_habit()).ledger.raids)

    assert raids(40_000) > 2 * raids(0) > 0


def test_a_lost_fight_costs_a_crop_and_some_ground_and_stops_the_seasons_until_it_is_over():
    farm = working(threat=RAID_AT)
    farm.plots = {quad: Plot(crop=Crop.CORN, bushels=50, wait=2) for quad in farm.plots}
    advance(farm)
    with pytest.raises(Refused, match="Zombies first"):
        advance(farm)
    quad = farm.raid.quad
    end_raid(farm, Fate.CAUGHT)
    assert [each for each, plot in farm.plots.items() if plot.fouled and not plot.crop] == [quad]


def test_the_last_harvest_and_the_silo_are_sold_at_the_end():
    farm = working(season=SEASONS - 1, money=0)
    farm.grades[Improvement.SILO] = 2
    farm.silo[Crop.WHEAT] = 100
    farm.pass_season()
    harvests = farm.ledger.harvests
    assert farm.over
    assert harvests[Crop.WHEAT] > 0 < harvests[Crop.BEANS]
    assert not any(farm.silo.values())


@pytest.mark.parametrize("seed", range(3))
def test_planning_pays(seed):
    planned = played(Homestead(seed), planner, SHOPPING)
    assert planned.worth > 1.5 * played(Homestead(seed), creature_of_habit()).worth


@pytest.mark.parametrize(("now", "at_harvest"), [(200, 100), (100, 200), (100, 50)])
def test_a_card_estimates_the_price_at_harvest_and_not_todays(now, at_harvest):
    stop = Stop(Matter.FORECAST, (1, 2), Crop.CORN)
    farm = first_farm(
        lambda farm: [farm.forecast(n).demand(Crop.CORN) for n in (0, 2)] == [now, at_harvest],
        terms=SURE,
        stop=stop,
    )
    farm.grades[Improvement.SCARECROW] = 2
    estimate = estimates.of_sowing(farm, stop, Crop.CORN)
    assert f"${estimate.cents / 100:.2f}{f'${estimate.dollars:,}':>7}" in shown(farm).text()
    settle(farm, Crop.CORN)
    pass_seasons(farm, 3)
    # Prices wander by up to 9% in each of the two seasons.
    assert farm.ledger.harvests[Crop.CORN] == pytest.approx(estimate.dollars, rel=0.18)


@pytest.mark.parametrize(("weather", "omen"), [(Weather.WET, "+30%"), (Weather.DRY, "   -")])
def test_the_sowing_card_goes_by_the_almanac_even_when_that_is_wrong(weather, omen):
    farm = first_farm(
        lambda farm: farm.forecast(0).weather is weather is not farm.outlook.weather,
        stop=Stop(Matter.FORECAST, (1,), Crop.BEANS),
    )
    assert f"Beans    Autumn  +15 {omen}" in shown(farm).text()


def test_a_projection_knows_nothing_beyond_the_almanac():
    def bushels_and_price(seed):
        future = replace(Projection.of(working(seed, season=8, terms=SURE)), made_in=0)
        pass_seasons(future, 4)
        return future.money, future.plots

    assert bushels_and_price(1) == bushels_and_price(2)


@pytest.mark.parametrize("item", [Improvement.SILO, Improvement.WINDMILL])
def test_a_building_is_in_the_scene_only_once_it_is_bought(item):
    farm = working(money=5000)
    before = shown(farm).rows[2][:52]
    farm.buy(item)
    assert shown(farm).rows[2][:52] != before


def test_a_save_of_release_1_1_keeps_all_that_it_had():
    old = json.loads((Path(__file__).parent / "homestead-1.1.json").read_bytes())
    farm = msgspec.json.decode(msgspec.json.encode(upgrade(1, old)), type=Homestead)
    new = json.loads(msgspec.json.encode(farm))
    for name in old.keys() - {"jobs", "plots", "ledger"}:
        assert new[name] == old[name]
    assert new["ledger"].items() >= old["ledger"].items()
    assert all(new["plots"][quad].items() >= plot.items() for quad, plot in old["plots"].items())


@settings(max_examples=12, deadline=None)
@given(st.integers(0, 2**63), st.sampled_from([0, 30_000, *Lease]))
def test_any_keys_leave_a_farm_that_is_sound_and_whose_cards_fit(seed, start):
    is_lease = isinstance(start, Lease)
    farm = start_lease(seed, start, seed % 7) if is_lease else Homestead(seed, money=start)
    dice = Dice(seed)
    screen = Screen()
    controls = HomesteadInput(farm)
    while not farm.over:
        if farm.raid:
            end_raid(farm, dice.choice(list(Fate)))
        elif card := controls.card:
            lines = [*card.lines, *card.legend]
            rows = [choice.row or choice.label for choice in card.choices]
            assert all(write_markup(screen, 0, 0, line) <= 48 for line in lines)
            assert all(write_markup(screen, 0, 0, row) <= 46 for row in rows)
            assert len(lines) + len(rows) <= 10
            before = msgspec.json.encode(farm)
            view.draw(screen, controls, GOAL)
            description.content(controls, GOAL, None, dice.choice([Medium.HTML, Medium.LINES]))
            assert msgspec.json.encode(farm) == before
            keys = [choice.key for choice in card.choices]
            controls.press(dice.choice([*keys, *keys, "enter", dice.choice("1234sz")]))
        else:
            controls.pass_season()
        assert farm.money >= 0 <= farm.silo_room
        assert len(controls.remark) <= 50
    with pytest.raises(Refused, match="finished"):
        farm.pass_season()
    assert farm.season == farm.terms.seasons
    assert farm.ledger.visitors + farm.ledger.almanac_stops <= 36
    assert msgspec.json.decode(msgspec.json.encode(farm), type=Homestead) == farm
