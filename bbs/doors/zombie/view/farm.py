"""The farming screen: the land on the left, and the books, news and crew on the right."""

from bbs.ansi import Box, Colour, Screen, Theme, panel, wrap, write_markup
from bbs.doors.kit import Goal
from bbs.doors.zombie import tales
from bbs.doors.zombie.leaving import quit_binding
from bbs.doors.zombie.orders import CHORE_KEYS, HIRE_KEY, QUIT_KEY, Orders
from bbs.doors.zombie.rules.crew import FARMER, HANDS, WAGE, Crew
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.land import QUADS, Chore
from bbs.doors.zombie.rules.luck import Luck, Report
from bbs.doors.zombie.rules.seasons import date_of, year_of
from bbs.doors.zombie.view import field, medals
from bbs.doors.zombie.view.art import YARD, picture
from bbs.ui import HELP, LEAVE, Binding, Medium, key_range

# Each panel's top edge covers the bottom edge of the one above.
_BOOKS = Box(field.WIDTH, 0, 28, 8)
_NEWS = Box(field.WIDTH, 7, 28, 10)
_CREW = Box(field.WIDTH, 16, 28, 7)
_CARD_WIDTH, _CARD_HEIGHT = 17, 6
_ANY_ORDER = Binding(" ".join([*CHORE_KEYS, *map(str, QUADS)]), "", hinted=False, button=False)
"""These work at every step of an order, so that plain lines take "a1" as two keys."""
_CARD_ART = Box(0, 0, 15, 4)
FARMHAND_KEY = "f"


def bindings(orders: Orders, medium: Medium) -> list[Binding]:
    """The keys that go on with the order that is being given."""
    if orders.doubted_quad:
        own = [Binding("y", "spend the season"), Binding("n", "think again")]
    elif orders.chore:
        own = [Binding(key_range("1", "4"), "choose the quad"), Binding("esc", "think again")]
    else:
        # A page has these buttons under each quad.
        chores = [
            Binding(key, chore.name.lower(), button=medium is not Medium.HTML)
            for key, chore in CHORE_KEYS.items()
        ]
        own = [*chores, Binding(HIRE_KEY, "hire"), quit_binding(medium)]
    return [*own, _ANY_ORDER, HELP, LEAVE]


def draw(screen: Screen, orders: Orders, goal: Goal) -> None:
    """Draws the whole screen, with any question over the land."""
    farm = orders.farm
    _draw_farm(screen, farm, orders.chore, goal)
    if orders.chore and orders.doubted_quad:
        _draw_doubt(screen, orders.chore, orders.doubted_quad)
    elif orders.chore:
        _draw_choices(screen, farm, orders.chore)
    elif orders.refused:
        field.write_on_lane(screen, orders.remark, Colour.WHITE.on(Colour.RED))
    elif orders.remark:
        field.write_on_lane(screen, orders.remark, Theme.STRONG)


def draw_alarm(screen: Screen, farm: Farm, invasion: Invasion, goal: Goal) -> None:
    """Draws the farm as an invasion begins."""
    _draw_farm(screen, farm, None, goal)
    draw_call_to_arms(screen, invasion.quad, f"{invasion.fighter} goes")


def draw_call_to_arms(screen: Screen, quad: int, who_goes: str, terms: str = "") -> tuple[int, int]:
    """Zombies in one quad, and a window in the half that they aren't in.

    `terms` are the farmhand's. Returns where the window has a spare line.
    """
    screen.targets.clear()
    field.draw_horde(screen, quad)
    box = Box(3, field.LANE_ROW if quad <= 2 else field.TOP, 46, 9)
    x, y, width, _ = panel(screen, box, f"Zombies in quad {quad}!", Theme.BAD)
    screen.write(x, y, f"{who_goes} out to meet them.", Theme.STRONG)
    write_markup(screen, x, y + 2, "{C}W E R{w}   You fire the way you step.")
    write_markup(screen, x, y + 3, "{C}S {Wr}☻{C} D{w}   Aim for the heads:")
    write_markup(screen, x, y + 4, "{C}Z X C{w}   Keep off the fence and")
    write_markup(screen, x, y + 5, "{C}Arrows{w}  work too.          {C}Enter{W} to fight")
    write_markup(screen, x, y + 6, f"{{C}}F{{W}} leave it to a farmhand{{w}}{terms}")
    screen.paste(YARD.picture("head"), x + 27, y + 3)
    screen.paste(YARD.picture("barrier"), x + 31, y + 4)
    screen.target(box, "enter")
    screen.target(Box(x, y + 6, width, 1), FARMHAND_KEY)
    return x, y + 1


def _draw_farm(screen: Screen, farm: Farm, chore: Chore | None, goal: Goal) -> None:
    screen.targets.clear()
    field.draw(screen, farm)
    for quad in QUADS:
        screen.target(field.quad_box(quad), str(quad) if chore else "")
    for place, report in enumerate(farm.news[: field.WIDTH // _CARD_WIDTH], 1):
        _draw_card(screen, field.WIDTH - place * _CARD_WIDTH, report)
    _draw_books(screen, farm, chore, goal)
    _draw_news(screen, farm)
    _draw_crew(screen, farm.crew)


def _draw_card(screen: Screen, x: int, report: Report) -> None:
    colour = _colour_of(report)
    panel(screen, Box(x, 0, _CARD_WIDTH, _CARD_HEIGHT), tales.TALES[report.luck].title, colour)
    art = _CARD_ART._replace(y=list(Luck).index(report.luck) * _CARD_ART.height)
    screen.paste(picture("luck"), x + 1, 1, art)
    if toll := tales.toll(report):
        label = f" {toll} cells " if report.cells else f" {toll} "
        screen.write(x + _CARD_WIDTH - 2 - len(label), _CARD_HEIGHT - 1, label, Theme.STRONG)


def _colour_of(report: Report) -> Colour:
    return Theme.BAD if report.luck.bad else Theme.GOOD


def _draw_books(screen: Screen, farm: Farm, chosen: Chore | None, goal: Goal) -> None:
    x, y, width, _ = panel(screen, _BOOKS, date_of(farm.season))
    money = f" ${farm.money:,} "
    screen.write(x + width - len(money) + 1, _BOOKS.y, money, Theme.GOOD)
    target = medals.wanted(goal, farm.money) or medals.held(goal, farm.money)
    screen.write(x, y, target.rjust(width), medals.ink(goal, farm.money))
    screen.write(x, y + 1, "  Quad  " + "".join(f"{quad:>4}" for quad in QUADS), Theme.LABEL)
    for row, (key, chore) in enumerate(CHORE_KEYS.items(), y + 2):
        counts = "".join(f"{farm.would_change(chore, quad) or '-':>4}" for quad in QUADS)
        line = f"{'►' if chore is chosen else ' '}{chore.name.title()}  {counts}"
        screen.write(x + 1, row, line, Theme.CHOSEN if chore is chosen else Theme.STRONG)
        screen.write(x, row, key.upper(), Theme.KEY)
        screen.target(Box(x, row, width, 1), key)
    screen.target(Box(x, y + 5, 11, 1), HIRE_KEY)
    screen.target(Box(x + 18, y + 5, 6, 1), QUIT_KEY)
    write_markup(screen, x, y + 5, f"{{C}}D{{W}} Hire{{w}} ${WAGE}       {{C}}E{{W}} Quit")


def _draw_news(screen: Screen, farm: Farm) -> None:
    """As many whole stories as fit, newest first."""
    x, top, width, height = panel(screen, _NEWS, "News")
    lines: list[tuple[str, Colour]] = []
    for report in reversed(farm.reports):
        fresh = report.season == farm.season
        headline = f"{year_of(report.season)} {tales.TALES[report.luck].title}"
        story = [(headline + tales.toll(report).rjust(width - len(headline)), _colour_of(report))]
        story += [
            (line, Theme.STRONG if fresh else Theme.TEXT)
            for line in wrap(tales.tell(report), width)
        ]
        if len(lines) + len(story) > height:
            break
        lines += story
    lines = lines or [(line, Theme.TEXT) for line in wrap(tales.WELCOME, width)]
    for y, (line, colour) in enumerate(lines, top):
        screen.write(x, y, line, colour)


def _draw_crew(screen: Screen, crew: Crew) -> None:
    x, y, width, _ = panel(screen, _CREW, "Farmhands")
    screen.write(x, y, f"☻ {FARMER}", Colour.BRIGHT_RED)
    for place in range(len(HANDS)):
        if place < crew.hands:
            screen.write(x, y + 1 + place, f"☻ {crew.name(place)}", Colour.BRIGHT_RED)
        else:
            screen.write(x, y + 1 + place, f"· {crew.name(place)}", Theme.FAINT)
        if place == crew.hands:
            screen.write(x + width - 4, y + 1 + place, f"${WAGE}", Theme.FAINT)
    screen.write(x + width - 3, y, "you", Colour.RED)


def _draw_choices(screen: Screen, farm: Farm, chore: Chore) -> None:
    for quad in QUADS:
        x, y, _, _ = field.quad_box(quad)
        count = farm.would_change(chore, quad)
        inside = panel(screen, Box(x + 4, y + 2, 16, 3), style=Theme.KEY if count else Theme.FAINT)
        after = screen.write(inside.x, inside.y, f"{quad}  ", Theme.KEY)
        screen.write(
            after, inside.y, tales.effect(chore, count), Theme.STRONG if count else Theme.TEXT
        )
    field.write_on_lane(screen, tales.which_quad(farm, chore), Theme.CHOSEN)


def _draw_doubt(screen: Screen, chore: Chore, quad: int) -> None:
    title = f"Nothing to {chore.name.lower()}"
    x, y, _, _ = panel(screen, Box(3, field.LANE_ROW - 2, 46, 5), title)
    screen.write(x, y, tales.NOTHING_TO_DO[chore].format(quad=quad), Theme.STRONG)
    write_markup(screen, x, y + 2, tales.DOUBT + "  {C}Y{w} yes  {C}N{w} no")
