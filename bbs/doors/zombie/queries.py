"""For callers who can't glance at the screen: commands that ask for a figure, and remarks."""

from collections.abc import Callable, Iterable, Sequence

from bbs.doors.kit import Refused, Visit
from bbs.doors.zombie.rules.land import QUADS
from bbs.ui import Binding, Medium, command, run_binding

Facts = Sequence[tuple[str, str]]
"""Figures, each after its label."""


def query(visit: Visit, name: str, label: str, facts: Callable[[], Facts]) -> Binding:
    """A command that says `facts`, as they are when it is typed."""
    return command(name, label, lambda _: visit.say(_as_lines(facts())))


def quad_query(visit: Visit, state_of: Callable[[int], str]) -> Binding:
    """`quad 2` says how that quad is, and `quad` alone goes through all four."""

    def answer(typed: str) -> None:
        quads = [quad_named(typed)] if typed else QUADS
        visit.say(_as_lines((f"Quad {quad}", state_of(quad)) for quad in quads))

    return command("quad NUMBER", "how a quad is, or all four", answer)


def quad_named(typed: str) -> int:
    """The quad that "2" or "quad 2" stands for. Raises Refused."""
    number = typed.lower().removeprefix("quad").strip()
    if number not in map(str, QUADS):
        raise Refused("The quads are 1, 2, 3 and 4.")
    return int(number)


async def answer_query(visit: Visit, queries: Sequence[Binding], key: str) -> bool:
    """Answers `key` if it is one of `queries`, and returns whether it was."""
    try:
        return await run_binding(queries, key)
    except Refused as refusal:
        visit.say(refusal.cause)
        return True


def say_remark(visit: Visit, remark: str, *, refused: bool) -> None:
    """Passes on what the screen has on its lane. On a page, a refusal must not look like news."""
    if refused and visit.medium is Medium.HTML:
        visit.notice(remark)
    elif remark:
        visit.say(remark)


def _as_lines(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"{label}: {figure}" for label, figure in facts)
