"""Something on every page, so that the keys have rows to act on."""

from bbs.doors.digibot.door import SHORTEST
from bbs.doors.digibot.puzzle import campaign
from bbs.doors.zombie.door import DRILLS
from bbs.store.games import duels, scores, uploads
from bbs.store.games.scores import TableKey
from tests.doors.quake.street.neighbours import Neighbours
from tests.web.client import send_postcard

FILES = {"bulletins/rules.txt": "|14Be kind.", "echo/scores": ""}


async def furnish(board):
    """Afterwards regular is on, and has robbed monkey. Both have money, and so has pal."""
    street = Neighbours(board)
    await street.move_in(regular=10, monkey=12, pal=11)
    await street.pass_days(3)
    await street.raid("regular", "monkey")
    ids = [street.members[handle].id for handle in ("regular", "monkey")]
    for add in _dares, _uploads, _a_daily_result:
        await board.store.write(add, board.inner, *ids)
    await send_postcard(board, "Approved")
    regular = await board.member("regular")
    regular.type("owHello\rqcA comment\rpw\rParis\r\rWish you were here\ry")
    regular.type("\x18aHello, room\r\x18lw\x1b[K\rmonkey\rA letter\ty")
    regular.press("ctrl+x", *"4\ney\n", "ctrl+x")
    await board.settle()
    await send_postcard(board, "Waiting", approved=False)
    await board.command("donations", "plea", "-", stdin="Please give.")
    await board.command("donations", "add", "5", "--handle", "regular")
    await board.command("bulletin", "run", "--date", board.inner.calendar.today())
    await board.advance(1)


def _dares(db, board, regular, monkey):
    now = board.calendar.now()
    track = campaign()[0].track.title
    for door, table, variant in ("digibot", SHORTEST, track), ("zombie", DRILLS, ""):
        for sender, dared in (regular, monkey), (monkey, regular):
            key = TableKey(door, table.name, variant)
            placed = scores.add(db, key, sender, 9, 9, now, low_wins=table.low_wins)
            duels.keep_trace(db, placed.result_id, 1, [1, 9])
            duels.send(db, placed.result_id, dared, now)


def _uploads(db, board, regular, monkey):
    for kind in (kind for door in board.catalog.doors.values() for kind in door.uploads):
        stock = kind.stock()[0]
        content = uploads.Content("My own", "its own", "", stock.text, stock.public_text)
        uploads.add(db, kind.name, regular, content, board.calendar.now())


def _a_daily_result(db, board, regular, monkey):
    today = board.calendar.today()
    table = board.catalog.doors["quake"].dailies_on(today)[-1].table
    key = TableKey("quake", table.name, day=str(today))
    scores.add(db, key, monkey, 500, 0, board.calendar.now(), low_wins=table.low_wins)
