"""The bill at closing time, in words."""

from collections.abc import Iterator

from bbs.doors.worldbar.view import closing
from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words import facts
from bbs.doors.worldbar.view.words.facts import paragraphs
from bbs.doors.worldbar.view.words.names import signed, spelled_out
from bbs.ui import Block, Section, Tone


def bill(scene: Scene, title: str) -> Iterator[Block]:
    """Each waiter's sums, and the viewer's dearest turns."""
    game = scene.game
    assert game.ending
    verdict = closing.verdict(scene)
    headlines = [game.ending.value, "" if verdict == closing.CLOSED else verdict.capitalize()]
    hint = spelled_out(scene.hint) if scene.falls_short else ""
    yield Section(
        title,
        [
            *paragraphs(headlines, Tone.HEADING),
            *paragraphs((_sums(scene, number) for number in closing.ranking(game)), Tone.STRONG),
            *paragraphs([closing.standing(scene), hint], Tone.GOOD),
            *paragraphs([facts.remark(scene)], Tone.LABEL),
        ],
    )
    if scene.lessons:
        lessons = (spelled_out(lesson.in_full) for lesson in scene.lessons)
        yield Section("Turns that cost you most", paragraphs(lessons))


def _sums(scene: Scene, number: int) -> str:
    game = scene.game
    waiter = game.waiters[number]
    text = f"{scene.staff[number].name}: {signed(game.totals[number])}"
    if cost := game.penalty(waiter):
        text += f", from {signed(waiter.points)} served less {cost} in hand"
    remark = closing.remark(scene, number)
    return f"{text}. {remark.capitalize()}." if remark else f"{text}."
