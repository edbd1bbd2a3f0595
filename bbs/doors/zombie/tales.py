"""What the farm has to say about things."""

from typing import NamedTuple

from bbs.doors.kit import counted
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.land import Chore
from bbs.doors.zombie.rules.luck import Luck, Report
from bbs.doors.zombie.rules.seasons import Season, season_of

WELCOME = (
    "New name, new state, no pulse. Plow a quad, seed it, and reap it once Spring has ended. "
    "Each crop pays $1.\nThe old crowd will never find you in Iowa."
)

DONE = {
    Chore.PLOW: "Plowed {cells} in quad {quad}.",
    Chore.SEED: "Seeded {cells} in quad {quad}.",
    Chore.REAP: "Reaped {cells} in quad {quad}, for ${cells}.",
}
NOTHING_TO_DO = {
    Chore.PLOW: "Quad {quad} has no unbroken ground to plow.",
    Chore.SEED: "Quad {quad} has no plowed ground to seed.",
    Chore.REAP: "Quad {quad} has no ripe crops to reap.",
}
DOUBT = "Spend the season anyway?"
FARMHAND = "A farmhand"
"""Who fights in McOwen's place, when the player leaves it to one."""


class Tale(NamedTuple):
    """The words for one piece of luck."""

    title: str
    tellings: tuple[str, ...]
    in_vain: str
    """For when it changed nothing."""


TALES = {
    Luck.DROUGHT: Tale(
        "Drought",
        (
            "The furrows bake shut. The creek now comes by appointment only.",
            "So dry that the plowed land has healed over.",
            "No rain. Your furrows crack, and so does your good ear.",
        ),
        "A drought, but nothing was plowed. Sloth is its own insurance.",
    ),
    Luck.TRACTOR: Tale(
        "Tractor",
        (
            "A new tractor breaks ground. The mule asks for a reference.",
            "A salesman shows off his tractor. You stay unsure for acres.",
            "A tractor gets loose and plows. It is not asked to stop.",
        ),
        "A new tractor finds nothing to plow. You wax it instead.",
    ),
    Luck.BIRDS: Tale(
        "Birds",
        (
            "Crows eat the seedlings. The scarecrow holds their coats.",
            "Birds take the shoots. Two stay on to look you over.",
            "A flock stops for lunch on its way south. It leaves no tip.",
        ),
        "Birds find no seedlings, and say so at length.",
    ),
    Luck.SELF_SEEDING: Tale(
        "Self-sown",
        (
            "Old seed comes up by itself. You know just how it feels.",
            "The furrows have seeded themselves. You accept the credit.",
            "The wind sows your land with Nebraska's seed.",
        ),
        "Wild seed blows in, finds no furrow, and tries Illinois.",
    ),
    Luck.INSECTS: Tale(
        "Insects",
        (
            "Grasshoppers eat the crop, and then the sign about trespassing.",
            "Weevils bring in your harvest early, and keep it.",
            "Locusts dine on the crop. For once it isn't you they want.",
        ),
        "Locusts find nothing ripe, and gnaw a hoe out of spite.",
    ),
    Luck.RAIN: Tale(
        "Rain",
        (
            "Warm rain. The seedlings ripen so fast that it keeps you up.",
            "A good soaking ripens the crop, and you.",
            "Rain brings the crop on early. The almanac is furious.",
        ),
        "Perfect growing rain, on nothing that is growing.",
    ),
    Luck.ZOMBIES: Tale(
        "Zombies",
        (
            "The old crowd got your address from the seed catalog.",
            "Zombies call. They just want to pick your brains.",
            "Witness protection regrets to inform you of the moaning.",
        ),
        "",
    ),
    Luck.FREE_HAND: Tale(
        "Free hand",
        (
            "{who} will work for pie, and asks no questions.",
            "{who} stops for directions, and stays.",
            "{who} joins for free, having no sense of smell.",
        ),
        "A drifter finds the bunkhouse full, and rents the hayloft.",
    ),
    Luck.TAX: Tale(
        "Tax",
        (
            "Of death and taxes, you have now beaten only one.",
            "The assessor rules that being dead is not a deduction.",
            "The county calls for its share. It brought its own sack.",
        ),
        "The assessor looks at your books, and wipes his feet on leaving.",
    ),
    Luck.WINDFALL: Tale(
        "Windfall",
        (
            "Chicago decides that your rutabagas cure baldness.",
            "Paris is wearing corn this year. Prices soar.",
            "A cereal baron must have your crop, whatever it is.",
        ),
        "Prices soar. Your share of nothing goes up nicely.",
    ),
}

DEATHS = {
    Fate.CAUGHT: "was caught by a zombie",
    Fate.BARRIER: "ran into a live barrier",
    Fate.FENCE: "ran into the live fence",
    Fate.SLIMED: "was caught in the slime",
}
_EULOGIES = (
    "The service is lovely and there is ham. The lid is nailed down twice.",
    "Everyone says a few words. McOwen says that it isn't so bad, really.",
    "The weather holds, the choir nearly does, and the pie is much admired.",
)


def which_quad(farm: Farm, chore: Chore) -> str:
    """The question that follows the choice of a job."""
    ripening = chore is Chore.SEED and season_of(farm.season) is Season.SPRING
    note = " It will be ripe by Summer." if ripening else ""
    return f"{chore.name.title()} which quad?{note}"


def effect(chore: Chore, cells: int) -> str:
    """What a job would do to a quad."""
    return f"{chore.name.lower()} {cells}" if cells else "no change"


def tell(report: Report) -> str:
    """The words for a random event, which differ if it changed nothing."""
    tale = TALES[report.luck]
    # A free hand who finds no room has no name, and pays rent instead.
    paid = report.dollars and report.luck is not Luck.FREE_HAND
    if not (report.cells or report.who or paid):
        return tale.in_vain
    return tale.tellings[report.season % len(tale.tellings)].format(who=report.who)


def toll(report: Report) -> str:
    """What an event came to, in a few characters."""
    if report.dollars:
        return f"{'+' if report.dollars > 0 else '-'}${abs(report.dollars):,}"
    if report.cells:
        return f"{'-' if report.luck.bad else '+'}{len(report.cells)}"
    return ""


def ending(farm: Farm, invasion: Invasion) -> tuple[str, str]:
    """The title and the text of a fight's last screen."""
    fight = invasion.fight
    by_a_stranger = invasion.delegated and not invasion.by_a_hand
    who = FARMHAND if by_a_stranger else invasion.fighter
    heads = counted(fight.heads, "head") if fight.heads else "no heads at all"
    if fight.fate not in DEATHS:
        return "Driven off", (
            f"{who} held quad {invasion.quad}, and took {heads}.\n"
            "The rest of the horde remembers an appointment in Missouri.\n"
            "Not one cell was fouled."
        )
    death = f"{who} {DEATHS[fight.fate]}, after taking {heads}."
    if invasion.by_a_hand:
        return "In memoriam", (
            f"{death}\n{_EULOGIES[farm.season % len(_EULOGIES)]}\n"
            f"Meanwhile the zombies foul {invasion.fouled} cells of quad {invasion.quad}, for good."
        )
    title, recovery = fall(delegated=by_a_stranger)
    return title, (
        f"{death}\n{recovery}\n"
        f"With nobody minding the farm, {invasion.fouled} cells all over it are fouled for good."
    )


def fall(*, delegated: bool) -> tuple[str, str]:
    """A title, and a line on why neither McOwen nor the farmhand who stands in is buried."""
    if delegated:
        return "The farmhand falls", "The doctor calls it a flesh wound, and counts what is left."
    return (
        "McOwen falls",
        "He has been dead before, and is up again once he has found all of himself.",
    )
