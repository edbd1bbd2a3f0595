"""The century in words and buttons: what `view/farm.py` draws, for a phone and for plain lines."""

from collections import Counter
from functools import partial

from bbs.doors.kit import Goal, Visit, counted
from bbs.doors.zombie import tales
from bbs.doors.zombie.orders import Orders
from bbs.doors.zombie.queries import Facts, quad_query, query
from bbs.doors.zombie.rules.crew import WAGE, Crew
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.land import QUAD_CELLS, QUADS, Chore, Ground
from bbs.doors.zombie.rules.luck import Report
from bbs.doors.zombie.rules.seasons import CENTURY, date_of
from bbs.doors.zombie.view import field, medals
from bbs.ui import (
    Binding,
    Block,
    Choice,
    Choices,
    Content,
    Details,
    Heading,
    Medium,
    Paragraph,
    Picture,
    Section,
    Styled,
    Tone,
    command,
)

_NO_NEWS = [("News", "none yet")]
_STORIES = 2
"""As many as the screen always has room for."""


def content(visit: Visit, orders: Orders, goal: Goal) -> Content:
    """Each fact has a line of its own, so that a season changes few of them."""
    farm = orders.farm
    news = [Paragraph(f"{date}. {story}") for date, story in _stories(farm)]
    return [
        Heading("The century"),
        *_question(orders),
        Paragraph(f"{date_of(farm.season)}, ${farm.money:,}", Tone.STRONG),
        Section("", [_quad(farm, quad, visit.medium) for quad in QUADS], look="grid"),
        Paragraph("" if farm.season else tales.WELCOME),
        Section(
            "Books", [Details(medals.facts(goal, farm.money) + _crew(farm.crew))], on_request=True
        ),
        Section("News" if news else "", [Picture(area=field.SKY), *news], on_request=True),
    ]


def commands(visit: Visit, farm: Farm, goal: Goal) -> list[Binding]:
    """The orders, which `Orders` obeys, and then the queries."""
    return [
        command("plow QUAD", "plow unbroken ground and stubble"),
        command("seed QUAD", "seed plowed ground"),
        command("reap QUAD", "sell ripe crops, at $1 each"),
        command("hire", f"hire a hand, for ${WAGE}"),
        quad_query(visit, partial(state_of, farm)),
        query(visit, "money", "your money, and the next medal", lambda: _money(farm, goal)),
        query(visit, "date", "the season, and how many are left", partial(_date, farm)),
        query(visit, "hands", "who works here", partial(_crew, farm.crew)),
        query(visit, "news", "the latest luck", lambda: _stories(farm) or _NO_NEWS),
    ]


def state_of(farm: Farm, quad: int) -> str:
    """All of a quad's cells, as in "40 to plow, 20 to reap, 4 fouled"."""
    grounds = Counter(farm.ground[at] for at in QUAD_CELLS[quad])
    counts = {f"to {chore.name.lower()}": farm.would_change(chore, quad) for chore in Chore}
    counts["growing"] = grounds[Ground.SEEDLINGS]
    counts["fouled"] = grounds[Ground.FOULED]
    return ", ".join(f"{cells} {state}" for state, cells in counts.items() if cells)


def season_told(orders: Orders, medium: Medium) -> str:
    """What the job did, and any luck. A page has room for headlines, and the rest in its news."""
    tell = _story if medium is Medium.LINES else _headline
    return "\n".join([orders.remark, *map(tell, orders.farm.news)])


def _headline(report: Report) -> str:
    title = tales.TALES[report.luck].title
    if report.cells:
        change = "set back" if report.luck.bad else "brought on"
        return f"{title}: {counted(len(report.cells), 'cell')} {change}."
    if report.dollars:
        return f"{title}: {tales.toll(report)}."
    return f"{title}!" if report.who else f"{title}: no change."


def _story(report: Report) -> str:
    return f"{_headline(report)} {tales.tell(report)}"


def stakes(invasion: Invasion) -> str:
    """What losing would cost."""
    if invasion.by_a_hand:
        return f"If they win, you bury {invasion.fighter}, and part of that quad is fouled."
    return "If they win, part of every quad is fouled."


def _quad(farm: Farm, quad: int, medium: Medium) -> Block:
    """All three jobs always have a button, so that none moves under a finger."""
    land = Picture(f"Quad {quad}: {state_of(farm, quad)}", area=field.quad_with_verges(quad))
    if medium is Medium.LINES:
        # The buttons would only say the picture's words again.
        return land
    jobs = Choices([_job(farm, chore, quad) for chore in Chore], look="row")
    return Section("", [land, jobs], look="beside")


def _job(farm: Farm, chore: Chore, quad: int) -> Choice:
    cells = farm.would_change(chore, quad)
    label = Styled(chore.name.title(), Tone.PLAIN if cells else Tone.FAINT)
    note = Styled(str(cells), Tone.HEADING if cells else Tone.FAINT)
    return Choice(label, note=note, command=f"{chore.name.lower()} {quad}")


def _question(orders: Orders) -> list[Block]:
    farm = orders.farm
    chore = orders.chore
    if not chore:
        return []
    if orders.doubted_quad:
        reason = tales.NOTHING_TO_DO[chore].format(quad=orders.doubted_quad)
        answers = Choices([Choice("yes", "y"), Choice("no", "n")])
        return [Section("", [Paragraph(f"{reason} {tales.DOUBT}", Tone.STRONG), answers])]
    quads = [
        Choice(tales.effect(chore, farm.would_change(chore, quad)), str(quad)) for quad in QUADS
    ]
    return [Section(tales.which_quad(farm, chore), [Choices(quads)])]


def _stories(farm: Farm) -> Facts:
    newest = reversed(farm.reports[-_STORIES:])
    return [(date_of(report.season), _story(report)) for report in newest]


def _date(farm: Farm) -> Facts:
    return [(date_of(farm.season), f"{counted(CENTURY - farm.season, 'season')} left")]


def _money(farm: Farm, goal: Goal) -> Facts:
    return [("Money", f"${farm.money:,}"), *medals.facts(goal, farm.money)]


def _crew(crew: Crew) -> list[tuple[str, str]]:
    hands = ", ".join(map(crew.name, range(crew.hands)))
    for_hire = "nobody: you have all four" if crew.full else f"{crew.name(crew.hands)}, ${WAGE}"
    return [("Hands", hands or "none"), ("For hire", for_hire)]
