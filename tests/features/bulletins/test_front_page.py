"""The front page: which story leads, and what its columns say. The board starts on a Wednesday."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bbs.ansi import Box, block_letters
from bbs.ansi.art.files import load_art, read_ans
from bbs.board.setup.catalog import Catalog, installed_doors
from bbs.features.bulletins import pictures
from bbs.store import dailies, notifications, scores, users
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.store.games import happenings
from bbs.store.games.happenings import Happened, Party
from bbs.store.games.scores import TableKey
from tests.support.faults import night_is_over
from tests.support.medals import MEDALLISTS, store_daily

DAY = 86400
WEDNESDAY = date(2026, 3, 11)
SUNDAY = date(2026, 3, 15)


class Paper:
    """Ann, Bob and Cy, on a board where a score of 1, 2 or 3 is bronze, silver or gold."""

    def __init__(self, board, members):
        self.board = board
        self.members = members

    async def play(self, day, door="north", **results):
        for handle, score in results.items():
            member = self.members[handle]
            await self.board.store.write(dailies.begin, str(day), door, member.id)
            await self.board.store.write(dailies.end, str(day), door, member.id, finished=True)
            await store_daily(self.board, member, door, day, score)

    async def score(self, day, handle, score):
        at = self.board.inner.calendar.start_of(day)
        key = TableKey("east", "points")
        await self.board.store.write(scores.add, key, self.members[handle].id, score, 0, at)
        await self.board.inner.marks.mark_stored_tables()

    async def run(self, day):
        assert (await self.board.command("bulletin", "run", "--date", day)).exit_code == 0
        return await self.read(day)

    async def read(self, day):
        shown = await self.board.command("bulletin", "show", "--date", day)
        return re.sub(r"(\s|\.{2,}|-{2,})+", " ", shown.output)

    async def headline(self, day):
        return (await self.board.store.read(bulletins.get, str(day))).headline


@pytest.fixture
def start_paper(start_board):
    async def start(settings=""):
        board = await start_board(f"[nightly]\nbackups = 0\n{settings}", doors=MEDALLISTS)
        members = {handle: await board.add_member(handle) for handle in ("Ann", "Bob", "Cy")}
        return Paper(board, members)

    return start


@pytest.fixture
async def paper(start_paper):
    return await start_paper()


def before(days):
    return WEDNESDAY - timedelta(days)


async def test_the_first_screen_stands_alone(paper):
    await paper.play(WEDNESDAY, Ann=3, Bob=1)
    await paper.play(WEDNESDAY, "east", Bob=2, Ann=1)
    await paper.run(WEDNESDAY)
    guest = await paper.board.guest()
    guest.type("b")
    await guest.sees(r"MEDALS +4 +THE WEEK'S RACE +THURSDAY BRINGS")
    await guest.sees(r"Ann +GB +1 Ann +4 +North +Points")
    await guest.sees(r"Bob +SB +2 Bob +3 +East +Points")
    await guest.sees("It came in North")
    assert await paper.headline(WEDNESDAY) in guest.text
    assert block_letters("GOLD!").text().split("\n")[1].strip() in guest.text
    page = (paper.board.data.bulletins / f"{WEDNESDAY}.html").read_text()
    assert [source[:15] for source in re.findall('src="(.*?)"', page)] == ["data:image/png;"] * 2


async def test_a_gold_is_a_first_only_once_wherever_it_was_won(paper):
    await paper.score(before(2), "Ann", 3)
    await paper.play(before(1), Ann=3)
    assert "It came in East" in await paper.run(before(2))
    assert "It came in" not in await paper.run(before(1))


async def test_a_table_gives_a_medal_only_on_the_day_that_it_is_bettered(paper):
    for days, score in (3, 1), (2, 1), (1, 2):
        await paper.score(before(days), "Ann", score)
    assert "Medals (1) Ann B" in await paper.run(before(3))
    assert "Medals None was won" in await paper.run(before(2))
    assert "Medals (1) Ann S" in await paper.run(before(1))


async def test_a_run_of_wins_is_news_and_its_end_is_an_upset(paper):
    for days in 6, 5, 4:
        await paper.play(before(days), Ann=2, Bob=1)
    await paper.play(before(3), Ann=1, Bob=2)
    assert "AGAIN! Ann wins North 3 days running" in await paper.run(before(4))
    assert "Ann's run of 3 wins in North" in await paper.run(before(3))


async def test_a_week_without_a_miss_leads(paper):
    for days in range(1, 8):
        await paper.play(before(days), ["north", "east"][days % 2], Ann=0)
    assert "7 DAYS! Ann" in await paper.run(before(1))


async def test_several_wins_are_one_story(paper):
    for door in "north", "east", "south":
        await paper.play(before(1), door, Ann=2)
    assert "SWEEP! Ann wins 3 of the day's challenges" in await paper.run(before(1))


async def test_a_doors_own_story_can_lead_and_is_not_told_again(paper):
    theft = Happened("west", "{who} robbed {whom}.", Party(1), Party(2), weight=2)
    await paper.board.store.write(happenings.add, theft, paper.board.inner.calendar.now())
    await paper.play(WEDNESDAY, Cy=2)
    text = await paper.run(WEDNESDAY)
    assert "SCOOP! Ann robbed Bob." in text
    assert text.count("robbed") == 1
    assert "The talk of the board" not in text


async def test_below_bronze_is_no_win_no_record_and_no_news(paper):
    await paper.play(before(1), Ann=0)
    await paper.play(before(1), "south", Bob=2, Ann=0)
    await paper.score(before(2), "Ann", 0)
    await paper.score(before(1), "Bob", 1)
    assert "East (" not in await paper.run(before(2))
    text = await paper.run(before(1))
    assert "Ann" not in text
    assert "New record: Bob." in text
    assert "won by nobody (North)" in text
    letters = [await paper.board.store.read(notifications.of_member, each) for each in (1, 2)]
    assert [each[0].text for each in letters] == [
        "North daily, 10 Mar: needed 1 more for bronze. Streak: 1 day.",
        "South daily, 10 Mar: you won, with silver. Streak: 1 day.",
    ]


async def test_a_day_with_nothing_but_results_below_bronze_does_not_boast_of_them(paper):
    await paper.play(before(1), Ann=0)
    text = await paper.run(before(1))
    assert "UNBEATEN North sees off all comers" in text
    assert "went up" not in text


async def test_two_who_do_the_same_are_both_told_of(paper):
    await paper.play(before(2), "west", Ann=3, Bob=3)
    for door in "north", "east", "south":
        await paper.play(before(1), door, Ann=3, Bob=3)
    text = await paper.run(before(1))
    assert "Ann takes 3 golds" in text
    assert "Bob takes 3 golds" in text


async def test_first_golds_give_their_results_and_do_not_echo_each_other(paper):
    await paper.play(before(1), Ann=5, Bob=4)
    assert "It came in North's daily, with 5 " in await paper.run(before(1))
    bulletin = await paper.board.store.read(bulletins.get, str(before(1)))
    anns, bobs = (line.text for line in bulletin.lines[:2])
    assert "gold" in bobs
    assert anns.replace("Ann", "Bob") != bobs


@pytest.mark.parametrize(("cys", "tied"), [(1, "Ann and Bob"), (2, "Ann and 2 others")])
async def test_equalling_the_winner_is_no_defeat(paper, cys, tied):
    await paper.play(before(1), Ann=2, Bob=2, Cy=cys)
    assert f"A TIE! {tied} tie in North Each had 2 " in await paper.run(before(1))
    (letter,) = await paper.board.store.read(notifications.of_member, paper.members["Bob"].id)
    assert "tied for first, with silver" in letter.text


async def test_a_quiet_night_tells_of_the_race_and_the_champion(paper):
    board = paper.board
    await paper.play(WEDNESDAY, Cy=1)
    await board.skip(7 * DAY)
    await night_is_over(board)
    await paper.play(SUNDAY + timedelta(1), Ann=1, Bob=1)
    tuesday = SUNDAY + timedelta(2)
    briefs = "> Ann and Bob are level: 5 days to go > Cy wears the crown until Monday"
    assert re.search(f"ALL QUIET.*{briefs}", await paper.run(tuesday))
    await board.store.write(users.delete, paper.members["Cy"].id)
    assert "crown" not in await paper.read(tuesday)


async def test_the_bots_do_not_crowd_members_out_of_the_talk(paper):
    now = paper.board.inner.calendar.now()
    for who in Party(1), Party(2), *(Party(None, f"Bot {n}") for n in range(9)):
        await paper.board.store.write(happenings.add, Happened("west", "{who} sang.", who), now)
    await paper.play(WEDNESDAY, Cy=3)
    talk = (await paper.run(WEDNESDAY)).partition("The talk of the board")[2]
    assert re.findall(r"(\w+)(?: \d)? sang", talk) == ["Bot", "Bot", "Bot", "Bob", "Ann"]


async def test_an_old_day_shows_the_race_as_it_stood_that_night(paper):
    await paper.play(before(2), Ann=2, Bob=1)
    await paper.play(before(1), Bob=2)
    assert "The week's race 1 Ann 2 2 Bob 1 Tuesday brings" in await paper.run(before(2))
    text = await paper.run(before(1))
    assert "Ann in the week's race" in text
    assert "The week's race 1 Bob 3 2 Ann 2 Wednesday brings" in text


@pytest.mark.parametrize(
    ("results", "headline"),
    [
        ({"Ann": 3, "Bob": 1}, "Ann (is champion of the week|lifts the trophy|takes the crown)"),
        ({"Ann": 2, "Bob": 2, "Cy": 1}, "Ann and Bob share the week's crown"),
        ({"Ann": 1, "Bob": 1, "Cy": 1}, "3 members share the week's crown"),
    ],
)
async def test_sundays_crowns_the_champions_even_with_no_board_running(paper, results, headline):
    board = paper.board
    await paper.play(WEDNESDAY, **results)
    await board.stop()
    board.clock.jump(4 * DAY)
    assert "CHAMPION" not in await paper.run(SUNDAY)
    board.clock.jump(DAY)
    by_command = await paper.run(SUNDAY)
    assert re.search(f"CHAMPION! {headline}.*Final standings ☼ Ann", by_command)
    await board.start()
    assert await paper.run(SUNDAY) == by_command


async def test_deleting_members_leaves_a_sound_front_page_and_hands_no_trophy_on(paper):
    board = paper.board
    await paper.play(WEDNESDAY, Ann=2, Bob=2, Cy=1)
    await board.skip(5 * DAY)
    await night_is_over(board)
    await board.store.write(users.delete, paper.members["Ann"].id)
    assert await paper.headline(SUNDAY) == "Bob shares the week's crown"
    await board.store.write(users.delete, paper.members["Bob"].id)
    assert await paper.headline(WEDNESDAY) == "3 scores went up, in North"
    for text in await paper.read(SUNDAY), await paper.run(SUNDAY):
        assert not re.search("Ann|Bob|CHAMPION", text)
        assert "Monday brings North" in text


async def test_the_bots_set_the_pace_and_have_no_place(start_paper):
    paper = await start_paper("[board]\nhouse = true")
    bot = MEDALLISTS[0].house.bots[0]
    key = TableKey("north", "points", day=str(before(1)))
    await paper.board.store.write(scores.add_for_bot, key, bot.name, 3, 0, 0, low_wins=False)
    await paper.play(before(1), Ann=1)
    team = f"{bot.level.name.title()} bots"
    assert f"The week's race {team} 3 1 Ann 1 Wednesday" in await paper.run(before(1))


async def test_a_hidden_door_stays_out(start_paper):
    paper = await start_paper("[doors.west]\nhidden = true")
    await paper.play(WEDNESDAY, "west", Ann=3)
    told = Happened("west", "{who} went West.", Party(1), weight=3)
    await paper.board.store.write(happenings.add, told, paper.board.inner.calendar.now())
    text = await paper.run(WEDNESDAY)
    assert "ALL QUIET" in text
    assert "West" not in text


async def test_one_from_before_the_front_page_still_reads(paper):
    lines = [
        Line(Kind.SECTION, "The day in brief"),
        Line(Kind.TEXT, "2 scores went up, in North."),
        Line(Kind.SECTION, "North"),
        Line(Kind.WINNER, "1. Ann", "2 points", 1),
        Line(Kind.LEADER, "1. Bob", "3 points", 2),
    ]
    await paper.board.store.write(bulletins.put, Bulletin(str(before(1)), True, lines), 0)
    assert await paper.headline(before(1)) == "2 scores went up, in North."
    guest = await paper.board.guest()
    guest.type("b")
    await guest.sees(r"(?s)2 scores went up.*1\. Ann ·+ 2 points +1\. Bob ·+ 3 points")


async def test_the_longest_names_keep_to_their_places(start_paper):
    paper = await start_paper(f"[board]\nname = '{'N' * 40}'")
    paper.members["long"] = await paper.board.add_member("W" * 20)
    for door in "north", "east", "south", "west":
        await paper.play(before(1), door, long=3)
    await paper.run(before(1))
    art = read_ans((paper.board.data.bulletins / f"{before(1)}.ans").read_bytes())
    assert re.search(r"N+ ═+ Tuesday 10 March 2026 ══", art.text())
    assert re.search(r"  W{20} GGGG  1 W{20} 9  North +Points", art.text())


async def test_long_names_take_their_room_from_the_dailies_a_word_at_a_time(start_board):
    titles = {"Rush Hour": "Fog, Stadium", "Zombie MOTIF": "Boom and bust", "Bot": "A" * 20}
    doors = [
        replace(door, title=name, daily=replace(door.daily, title=title))
        for door, (name, title) in zip(MEDALLISTS, titles.items(), strict=False)
    ]
    board = await start_board("[nightly]\nbackups = 0", doors=doors)
    paper = Paper(board, {"long": await board.add_member("W" * 20)})
    for door in doors:
        await paper.play(before(1), door.name, long=3)
    await paper.run(before(1))
    art = read_ans((board.data.bulletins / f"{before(1)}.ans").read_bytes()).text()
    assert re.search(r"Rush Hour +Fog, Stadium *\n +Zombie +Boom and bust *\n +Bot A{20}", art)
    assert ".." not in art.partition("Daily challenges")[0]


def test_each_stock_door_has_a_photo_and_any_other_gets_the_stock_one(tmp_path):
    stock = installed_doors([])
    broken = replace(MEDALLISTS[0], art=tmp_path / "lost.pic", photo=(0, 0))
    catalog = Catalog()
    catalog.doors = {**stock, "north": broken, "east": MEDALLISTS[1]}
    for name, door in stock.items():
        art = load_art(door.art)
        part = Box(*door.photo, pictures.WIDTH, pictures.HEIGHT)
        assert Box(0, 0, art.width, art.height).holds(part.x + part.width, part.y + part.height - 1)
        assert pictures.picture(catalog, f"door.{name}").rows[0] == art.rows[part.y][part.x :][:30]
    for name in "north", "east", "gone":
        assert "HIGH SCORE" in pictures.picture(catalog, f"door.{name}").text()
