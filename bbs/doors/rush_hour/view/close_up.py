"""The streets on a phone: the lights enlarged, the top row as figures, and a key for each light.

A player needs every light at once, so the view rests on them and leaves out the edges of the map.
It moves only as far as it must to show trouble.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bbs.ansi import Box, clip
from bbs.doors.kit import Goal, Rival
from bbs.doors.rush_hour.maps.plan import time_of_day
from bbs.doors.rush_hour.rules.first_peak import FirstPeak
from bbs.doors.rush_hour.rules.game import QUEUE_WARNING, Game
from bbs.doors.rush_hour.rules.incidents import Kind
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES
from bbs.doors.rush_hour.rules.town import MAP_HEIGHT, Axis
from bbs.doors.rush_hour.view.peak import words_at_lights
from bbs.doors.rush_hour.view.scenery import TOP
from bbs.doors.rush_hour.view.signals import Signal
from bbs.doors.rush_hour.view.status import allowance, pips_of
from bbs.doors.rush_hour.view.streets import District, prepare_streets
from bbs.doors.rush_hour.view.zoom import waiting_by_district
from bbs.ui import Choice, Content, Styled, Tone, Words, close_up

STREETS = Box(0, TOP, 80, MAP_HEIGHT)
_WIDTH = 60
_HEIGHT = 16
_GREENS = {
    None: Styled("off", Tone.FAINT),
    Axis.ACROSS: Styled("◄►", Tone.GOOD),
    Axis.UP_AND_DOWN: Styled("▲▼", Tone.GOOD),
}
_LONG_QUEUE = 8
_ZOOM = Choice("Tab", "tab", "zoom")


@dataclass(frozen=True)
class Sitting:
    """What the screen shows besides the game itself."""

    speed: int
    goal: Goal | None
    rival: Rival | None
    zoomed: bool
    driving: bool
    """Whether the truck has just been used."""


def describe_streets(game: Game, sitting: Sitting) -> Content:
    """The close-up of a game as it is now."""
    district = prepare_streets(game.town, game.district)
    signals = sorted(district.signals, key=lambda signal: signal.number)
    if sitting.zoomed:
        area = STREETS
        keys = [Choice(str(signal.number), str(signal.number)) for signal in signals]
    else:
        notes = words_at_lights(game) if isinstance(game, Peak) else _queues(game, signals)
        keys = [_key_for(game, signal, notes.get(signal.index, "")) for signal in signals]
        area = _round_the_lights(signals)
        for trouble in _troubles(game, district, driving=sitting.driving):
            area = _moved_to_show(area, trouble)
    if game.town.layout.is_city:
        keys.append(_ZOOM)
    return close_up(
        f"The streets of {game.town.layout.plans[game.district].title}",
        area,
        _figures(game, sitting),
        _census(game) if sitting.zoomed else _news(game),
        keys=keys,
        within=STREETS,
        glides=True,
    )


def _key_for(game: Game, signal: Signal, note: Words) -> Choice:
    green = _GREENS[game.lights[signal.index].green]
    # A blank note keeps its line, so that the label doesn't jump when there is one.
    return Choice((f"{signal.number} ", green), str(signal.number), note or "\N{NO-BREAK SPACE}")


def _queues(game: Game, signals: Sequence[Signal]) -> dict[int, Words]:
    """By light, the longest queue that its corners count."""
    stopped = {car.cell for car in game.cars if car.stopped}
    notes: dict[int, Words] = {}
    for signal in signals:
        if cars := signal.longest_queue(game.lights[signal.index].green, game.walking, stopped):
            tone = Tone.BAD if cars >= _LONG_QUEUE else Tone.HEADING
            notes[signal.index] = Styled(str(cars), tone)
    return notes


def _round_the_lights(signals: Sequence[Signal]) -> Box:
    """On a map whose lights are far apart it is larger, since none may be left out."""
    boxes = [signal.target.inset(-2, 0) for signal in signals] or [Box.centred(1, 1)]
    left = min(box.x for box in boxes)
    top = min(box.y for box in boxes)
    across = max(box.x + box.width for box in boxes) - left
    down = max(box.y + box.height for box in boxes) - top
    width = max(_WIDTH, across)
    height = max(_HEIGHT, down)
    return Box(left - (width - across) // 2, top - (height - down) // 2, width, height)


def _troubles(game: Game, district: District, *, driving: bool) -> Iterator[Box]:
    """Places that must be in view, the most pressing last."""
    cells = [each.where for each in game.announced() if each.kind is Kind.BREAKDOWN]
    if driving:
        cells.append(game.trucks[game.district])
    for cell in cells:
        if place := district.places[cell]:
            columns, y = place
            yield Box(columns.start, y, 2, 1).inset(-6, -2)


def _moved_to_show(area: Box, box: Box) -> Box:
    x = min(max(area.x, box.x + box.width - area.width), box.x)
    y = min(max(area.y, box.y + box.height - area.height), box.y)
    return area._replace(x=x, y=y)


def _figures(game: Game, sitting: Sitting) -> list[tuple[str, Words]]:
    pace = f" {sitting.speed}x" if sitting.speed > 1 else ""
    figures: list[tuple[str, Words]] = [
        ("Time", time_of_day(game.minute) + pace),
        ("Score", Styled(str(game.score), Tone.HEADING)),
    ]
    if isinstance(game, Peak):
        figures.append(("Run", f"x{game.run.multiplier} {pips_of(game.run)}"))
    if not isinstance(game, Peak | FirstPeak):
        figures += [("Waiting", str(game.waiting)), ("Cars", str(len(game.cars)))]
        target = allowance(sitting.goal, game.score) if sitting.goal else ""
    elif rival := sitting.rival:
        theirs = rival.score_at(len(game.running) - 1)
        lead = game.score - theirs
        words = Styled(f"{theirs} ({lead:+})", Tone.GOOD if lead >= 0 else Tone.BAD)
        return [*figures, (clip(rival.handle, 11), words)]
    else:
        target = sitting.goal.target(game.score).replace(" more", "") if sitting.goal else ""
    return [*figures, ("Target", Styled(target, Tone.GOOD))] if target else figures


def _census(game: Game) -> Words:
    """The captions of the zoomed city, which are too small to read."""
    counts = zip(game.town.layout.plans, waiting_by_district(game), strict=True)
    captions = [
        Styled(f"{plan.title} {cars}. ", Tone.HEADING if at == game.district else Tone.PLAIN)
        for at, (plan, cars) in enumerate(counts)
    ]
    return Styled("Waiting: ", Tone.LABEL), *captions


def _news(game: Game) -> Words:
    """What the signs at the ports say, since they are out of view."""
    town = game.town
    surging = {surge.port for surge in game.surges_within(WARNING_MINUTES)}
    news: list[Words] = []
    if town.layout.is_city:
        news.append(Styled(f"{town.layout.plans[game.district].title}. ", Tone.LABEL))
    for index, (port, queue) in enumerate(zip(town.ports, game.queues, strict=False)):
        if port.place.district != game.district:
            continue
        if queue.posted > QUEUE_WARNING:
            news.append(Styled(f"{queue.posted} backed up at {port.name}! ", Tone.BAD))
        elif index in surging:
            news.append(Styled(f"Surge at {port.name}. ", Tone.HEADING))
    if isinstance(game, Morning) and game.may_turn_off and not game.practice:
        most = f"{game.last_waiting} waiting, {game.last_on_screen} cars"
        news.append(f"Goal at 9:01: at most {most}.")
    return tuple(news)
