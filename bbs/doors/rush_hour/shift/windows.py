"""The windows that stop the clock, other than the control panel."""

from bbs.ansi import Picker, Theme, popup, write_markup
from bbs.doors.kit import Refused, Visit, private
from bbs.doors.rush_hour.results.tables import table_of
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.orders import Redirect
from bbs.doors.rush_hour.sounds import REFUSED, SOUNDS
from bbs.doors.rush_hour.view import panels

ANY_KEY = "Enter or any other key goes on  Ctrl+X leave"
_MAX_ROWS = 12


async def pause(visit: Visit, text: str = "Any key goes on.") -> None:
    with private(visit, ANY_KEY) as screen:
        panels.draw_pause(screen, text)
        await visit.key()


async def show_graph(visit: Visit, game: Game) -> None:
    with private(visit, ANY_KEY) as screen:
        panels.draw_graph(screen, game)
        await visit.key()


async def show_top_15(visit: Visit, game: Game) -> None:
    table, variant = table_of(game)
    leaders = await visit.leaders(table, variant)
    with private(visit, ANY_KEY) as screen:
        panels.draw_top_15(
            screen, variant or table.title, leaders, visit.handle, low_wins=table.low_wins
        )
        await visit.key()


async def redirect(visit: Visit, game: Game) -> None:
    """Up and Down choose the port, Left and Right where its cars go instead, and R does it."""
    ports = game.town.ports
    if len(ports) < 2:
        refuse(visit, Refused("Redirection needs a map with two ports or more."))
        return
    picker, skip = Picker(len(ports), min(len(ports), _MAX_ROWS)), 0
    picker.index = max(range(len(ports)), key=lambda port: game.queues[port].posted)
    with private(visit, "Up/Down port  Left/Right new port  R redirect  Esc back") as screen:
        inside = popup(screen, 56, picker.height + 3, "Redirection control")
        below = inside.y + picker.height + 1
        write_markup(screen, inside.x, below, "{C}R{w} sends a port's new cars to another port.")
        screen.write(inside.x, below + 1, "It lasts for the rest of the game.", Theme.BAD)
        while True:
            for offset, port in picker.visible():
                line = _choice(game, port, skip if port == picker.index else 0)
                picker.draw_row(screen, inside, offset, port, line)
            key = await visit.key()
            if key in ("left", "right"):
                skip += 1 if key == "right" else -1
            elif picker.press(key):
                skip = 0
            elif key.lower() != "r" or _redirected(visit, game, picker.index, skip):
                return


def _detour(game: Game, port: int, skip: int) -> int:
    """The open port that is `skip` places down the list of those nearest to this one."""
    ports, width = game.town.ports, game.town.width

    def distance(other: int) -> int:
        (y, x), (to_y, to_x) = divmod(ports[port].cell, width), divmod(ports[other].cell, width)
        return abs(x - to_x) + abs(y - to_y)

    others = [n for n in range(len(ports)) if n != port and game.queues[n].redirect is None]
    return sorted(others, key=distance)[skip % len(others)] if others else port


def _choice(game: Game, port: int, skip: int) -> str:
    ports, queue = game.town.ports, game.queues[port]
    start = f"Port {ports[port].name:<3} {queue.posted:>3} waiting    "
    if queue.redirect is not None:
        return f"{start}REDIRECTED to {ports[queue.redirect].name}"
    return f"{start}send its cars to ◄ {ports[_detour(game, port, skip)].name} ►"


def _redirected(visit: Visit, game: Game, port: int, skip: int) -> bool:
    order = Redirect(port, _detour(game, port, skip))
    try:
        visit.play([SOUNDS[game.obey(order)]])
    except Refused as refusal:
        refuse(visit, refusal)
        return False
    names = [game.town.ports[end].name for end in (order.port, order.to)]
    visit.notice(f"Cars for port {names[0]} now come in by {names[1]}.")
    return True


def refuse(visit: Visit, refusal: Refused) -> None:
    visit.notice(str(refusal))
    visit.play([REFUSED])
