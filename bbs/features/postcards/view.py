"""Draws the wall of postcards and the map."""

from collections.abc import Sequence
from dataclasses import dataclass

from bbs.ansi import Box, Colour, Screen, Theme, clip, wrap
from bbs.features.postcards import cards
from bbs.features.postcards.atlas import world
from bbs.features.postcards.atlas.gazetteer import CREDIT
from bbs.features.postcards.atlas.globe import Place, Point, describe_distance, town_of
from bbs.features.postcards.cards import Facts
from bbs.store.community.postcards import Pin
from bbs.text import counted

ACROSS = 3
ON_A_PAGE = 2 * ACROSS

INVITATION = (
    "In 1987 Steve Leonard put Rush Hour on a few boards in Rochester, NY, and asked its players"
    " for postcards, to learn how far it would get.\n\nWe wonder the same. Where are you?"
)


@dataclass(frozen=True)
class Summary:
    """What the heading of the wall and the map says."""

    home: Place
    cards: int
    farthest: Facts | None


def _draw_heading(screen: Screen, title: str, summary: Summary) -> None:
    screen.fill(Box(0, 0, 80, 1), " ", Theme.CHOSEN)
    screen.write(1, 0, title, Theme.FIELD)
    text = f"{counted(summary.cards, 'card')} to {summary.home.town}"
    if far := summary.farthest:
        text += f" ∙ farthest: {clip(town_of(far.card.writing.place), 18)}, {far.km:,} km"
    text = clip(text, 76 - len(title))
    screen.write(79 - len(text), 0, text, Theme.CHOSEN)


def draw_wall(
    screen: Screen, summary: Summary, page: Sequence[Facts | None], index: int, count: int
) -> None:
    """`page` has None for a card that was taken down since the wall was opened."""
    cards.draw_cork(screen)
    _draw_heading(screen, "POSTCARDS", summary)
    for slot, facts in enumerate(page):
        if facts:
            chosen = slot == index % ON_A_PAGE
            cards.draw_front(screen, *place_of(slot)[:2], facts, chosen)
    if count <= ACROSS:
        _draw_invitation(screen, 13 if count else 7)
    if count > ON_A_PAGE:
        pages = f" page {index // ON_A_PAGE + 1} of {(count - 1) // ON_A_PAGE + 1} "
        screen.centre(22, pages, Theme.TEXT)


def place_of(slot: int) -> Box:
    """Where the card in this slot hangs on the wall."""
    row, column = divmod(slot, ACROSS)
    return Box(1 + column * 26 + row, 2 + row * 10, cards.FRONT_WIDTH, cards.FRONT_HEIGHT)


def _draw_invitation(screen: Screen, y: int) -> None:
    note = Box(10, y, 60, 8)
    cards.draw_paper(screen, note)
    screen.target(note, "w")
    screen.centre(y, "♦", Colour.RED.on(Colour.GREY))
    for row, line in enumerate(wrap(INVITATION, note.width - 6)):
        screen.write(note.x + 3, y + 1 + row, line, cards.PRINT)
    screen.write(note.x + 3, y + 6, "Press W to write a postcard.", Colour.BLUE.on(Colour.GREY))


def point_of_pin(pin: Pin) -> Point:
    """Where a pin is on the globe."""
    return Point(pin.latitude, pin.longitude)


def about_pin(home: Place, pin: Pin) -> str:
    """Its distance and its number of cards, to follow its name."""
    distance = describe_distance(home.point.km_to(point_of_pin(pin)))
    return f"  {distance}, {counted(pin.cards, 'card')}"


def pinned_map(home: Place, pins: Sequence[Pin]) -> Screen:
    """`pins` run from the farthest to the nearest."""
    chart = world.world().copy()
    pin = world.mark(world.PIN)
    for each in pins:
        chart.put(*world.cell_of(point_of_pin(each)), pin)
    for each in pins[:1]:
        chart.put(*world.cell_of(point_of_pin(each)), world.mark(world.FARTHEST))
    chart.put(*world.cell_of(home.point), world.mark(world.HOME))
    return chart


def draw_map(screen: Screen, summary: Summary, pinned: Screen, pin: Pin | None) -> None:
    """Draws the map, with the route from the chosen pin to the board."""
    screen.clear()
    _draw_heading(screen, "WHERE THEY WROTE FROM", summary)
    chart = pinned.copy()
    home = summary.home
    if pin:
        point = point_of_pin(pin)
        world.draw_route(chart, home.point, point)
        chart.put(*world.cell_of(point), world.mark(world.CHOSEN))
        facts = about_pin(home, pin)
        x = screen.write(1, 20, f"{world.CHOSEN} {clip(pin.place, 76 - len(facts))}", Theme.HEADING)
        screen.write(x, 20, facts, Theme.STRONG)
    else:
        screen.write(1, 20, "No pins yet. Yours could be the first.", Theme.STRONG)
    screen.paste(chart, 0, 1)
    x = 1
    legend = {world.HOME: clip(home.name, 40), world.PIN: "a postcard", world.FARTHEST: "farthest"}
    for glyph, meaning in legend.items():
        screen.put(x, 21, world.mark(glyph))
        x = screen.write(x + 2, 21, meaning, Theme.TEXT) + 3
    screen.write(1, 22, CREDIT, Theme.FAINT)
