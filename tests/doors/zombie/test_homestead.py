"""Homestead's rules, and its screen."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi import Screen, write_markup
from bbs.doors.kit import Dice, Refused
from bbs.doors.zombie.bots.homesteaders import biggest_number, planner, shop
from bbs.doors.zombie.homestead import view
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.homestead.almanac import forecast, truth
from bbs.doors.zombie.rules.homestead.crops import Crop, Weather
from bbs.doors.zombie.rules.homestead.farm import RAID_AT, SEASONS, Cause, Homestead, Plot
from bbs.doors.zombie.rules.homestead.improvements import Improvement


def with_weather(weather):
    return Homestead(next(seed for seed in range(99) if truth(seed, 0).weather is weather))


def end_raid(farm, fate=Fate.WON):
    farm.raid.fight.fate = fate
    farm.back_to_work()


def played(seed, bot):
    farm = Homestead(seed)
    while not farm.over:
        if farm.raid:
            end_raid(farm)
        shop(farm)
        bot(farm)
    return farm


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
    farm = with_weather(weather)
    farm.grades[Improvement.WINDMILL] = windmill
    farm.sow(1, Crop.CORN)
    farm.rest()
    assert [news.bushels for news in farm.news if news.cause is not Cause.CROWS] == change


def test_a_season_has_two_jobs_and_shopping_is_not_one():
    farm = Homestead(1, money=5000)
    farm.buy(Improvement.SILO)
    farm.manure(1)
    assert farm.season == 0
    farm.sow(1, Crop.BEANS)
    assert (farm.season, farm.plots[1].ripe) == (1, True)


def test_selling_lowers_the_price_and_the_silo_holds_a_crop_back():
    farm = Homestead(1)
    farm.grades[Improvement.SILO] = 1
    price = farm.cents(Crop.CORN)
    farm.plots[1] = Plot(crop=Crop.CORN, bushels=100)
    assert farm.reap(1, keep=True) == 0
    assert farm.sell_lot(Crop.CORN) == 64 * price // 100
    assert (farm.silo[Crop.CORN], farm.plots[1].soil) == (36, 60)
    assert farm.cents(Crop.CORN) < price


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda farm: farm.sow(1, Crop.WHEAT), "not in Summer"),
        (lambda farm: farm.sow(1, Crop.CORN), r"seed is \$30"),
        (lambda farm: farm.sow(2, Crop.BEANS), "has pumpkins in it"),
        (lambda farm: farm.reap(1), "Nothing is ripe"),
        (lambda farm: farm.reap(2, keep=True), "would rot"),
        (lambda farm: farm.reap(3, keep=True), "room for 150"),
        (lambda farm: farm.buy(Improvement.GUNS), r"you have \$0"),
        (lambda farm: farm.sell_lot(Crop.CORN), "has no corn"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(act, cause):
    farm = Homestead(1, money=0)
    farm.grades[Improvement.SILO] = 1
    farm.plots |= {2: Plot(crop=Crop.PUMPKINS, bushels=9), 3: Plot(crop=Crop.CORN, bushels=151)}
    before = msgspec.json.encode(farm)
    with pytest.raises(Refused, match=cause):
        act(farm)
    assert msgspec.json.encode(farm) == before


def test_a_farm_with_no_money_can_still_sow_beans():
    farm = Homestead(1, money=0)
    farm.sow(1, Crop.BEANS)
    assert (farm.money, farm.plots[1].crop) == (0, Crop.BEANS)


def test_the_almanac_is_usually_right():
    right = [
        truth(seed, n).weather is forecast(seed, n).weather
        for seed in range(10)
        for n in range(100)
    ]
    assert 800 < sum(right) < 900


def test_zombies_come_oftener_to_a_rich_farm():
    def raids(money):
        farm = Homestead(1, money=money)
        while not farm.over:
            end_raid(farm) if farm.raid else farm.rest()
        return len(farm.ledger.raids)

    assert raids(20_000) > 2 * raids(0) > 0


def test_a_lost_fight_costs_a_crop_and_some_ground_and_blocks_work_until_it_is_over():
    farm = Homestead(1, threat=RAID_AT)
    farm.plots = {quad: Plot(crop=Crop.CORN, bushels=50) for quad in farm.plots}
    farm.rest()
    with pytest.raises(Refused, match="Zombies first"):
        farm.reap(1)
    quad = farm.raid.quad
    end_raid(farm, Fate.CAUGHT)
    assert [each for each, plot in farm.plots.items() if plot.fouled and not plot.crop] == [quad]


def test_the_silo_is_sold_at_the_end():
    farm = Homestead(1, season=SEASONS - 1, money=0)
    farm.silo[Crop.WHEAT] = 100
    farm.rest()
    assert farm.over
    assert farm.worth == farm.ledger.harvests[Crop.WHEAT] > 0


@pytest.mark.parametrize("seed", range(3))
def test_planning_pays(seed):
    assert played(seed, planner).worth > 1.5 * played(seed, biggest_number).worth


def shown(controls):
    view.draw(screen := Screen(), controls)
    return screen


def test_the_deed_names_the_help_key_since_a_short_window_has_no_row_of_keys():
    assert "or ? for help. │" in shown(HomesteadInput(Homestead(0))).text()


def test_the_deed_stays_inside_its_frame_in_every_county():
    for seed in range(40):
        assert shown(HomesteadInput(Homestead(seed))).text().split("\n")[16][49:51] == " │"


@pytest.mark.parametrize(("weather", "omen"), [(Weather.WET, "+30%"), (Weather.DRY, "-50%")])
def test_the_sowing_card_goes_by_the_almanac_even_when_that_is_wrong(weather, omen):
    seed = next(
        seed
        for seed in range(999)
        if forecast(seed, 0).weather is weather is not truth(seed, 0).weather
    )
    assert f"Corn     $30 Winter -20 {omen}" in shown(HomesteadInput(Homestead(seed), "1")).text()


def test_a_farm_with_nothing_to_do_says_how_to_go_on():
    farm = Homestead(1, season=1)
    farm.plots |= {quad: Plot(crop=Crop.WHEAT, wait=2) for quad in (1, 2, 3)}
    assert "Space waits" not in shown(HomesteadInput(farm)).text()
    farm.sow(4, Crop.WHEAT)
    assert "Space waits" in shown(HomesteadInput(farm)).text()


@pytest.mark.parametrize("item", [Improvement.SILO, Improvement.WINDMILL])
def test_a_building_is_in_the_scene_only_once_it_is_bought(item):
    farm = Homestead(1, money=5000)
    before = shown(HomesteadInput(farm)).rows[2][:52]
    farm.buy(item)
    assert shown(HomesteadInput(farm)).rows[2][:52] != before


@settings(max_examples=5, deadline=None)
@given(st.integers(0, 2**63), st.sampled_from([0, 30_000]))
def test_any_keys_leave_a_farm_that_is_sound_and_whose_cards_fit(seed, money):
    farm = Homestead(seed, money=money)
    dice = Dice(seed)
    screen = Screen()
    controls = HomesteadInput(farm)
    while not farm.over:
        if farm.raid:
            end_raid(farm, dice.choice(list(Fate)))
        controls.press(dice.choice("12341234wcbpmrkstadfg "))
        view.draw(screen, controls)
        assert farm.money >= 0 <= farm.silo_room
        choices = controls.card.choices if controls.card else ()
        assert all(write_markup(screen, 0, 0, choice.text) <= 46 for choice in choices)
        assert len(controls.remark) <= 50
    with pytest.raises(Refused, match="finished"):
        farm.rest()
    assert farm.season == SEASONS
    assert msgspec.json.decode(msgspec.json.encode(farm), type=Homestead) == farm
