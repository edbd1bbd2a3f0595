"""A game in real time, as a phone is told of it. static/js/close_up.js shows it."""

import logging
from collections.abc import Sequence

from bbs.board.node.node import Node
from bbs.board.play.spectacle import Spectacle
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Content,
    Details,
    Medium,
    Paragraph,
    Styled,
    Tone,
    Words,
)
from bbs.ui.bindings import key_called
from bbs.ui.close_up import MAX_KEYS, ActionPicture
from bbs.ui.content import runs
from bbs.web.lines.controls import buttons_for, pads_for

log = logging.getLogger(__name__)

_TALKING = Choice("Send", "enter"), Choice("Cancel", "esc")
_FORBID = Choice("Forbid", "ctrl+o", "watching")


class CloseUps:
    """Works out what one page has yet to be told. Most frames change only a figure, or nothing."""

    def __init__(self) -> None:
        self._told: dict[str, object] = {"showing": False}
        self._has_failed = False

    @property
    def is_showing(self) -> bool:
        """Whether the page has one."""
        return bool(self._told["showing"])

    def changes(self, node: Node) -> dict[str, object]:
        """The parts of the node's close-up that differ from last time."""
        parts: dict[str, object] = {"showing": False}
        if node.medium is Medium.HTML and _may_have_one(node) and not self._has_failed:
            try:
                parts |= _parts(node, node.content())
            except Exception:
                # A frame is sent from the door's own task, or a match's, which must go on.
                log.exception("a close-up failed on node %d, which is shown cells", node.number)
                self._has_failed = True
        changed = {name: part for name, part in parts.items() if part != self._told.get(name)}
        self._told |= changed
        return changed


def _may_have_one(node: Node) -> bool:
    """Other pages are not asked, since that would be at every frame."""
    if page := node.display.page_in_view:
        return isinstance(page, Spectacle) and page.declared is not None
    return bool(node.description) and not (node.overlay or node.display.raw)


def _parts(node: Node, content: Content) -> dict[str, object]:
    match content:
        case [ActionPicture() as picture, Details(figures), Paragraph(news), Choices(keys)]:
            pass
        case _:
            return {}
    if talk := node.bottom.talk:
        news = Styled("Say: ", Tone.HEADING), Styled(f"{talk.text}_", Tone.STRONG)
        keys = _TALKING
    elif notice := node.bottom.words:
        news = Styled(notice, Tone.HEADING)
    bindings = () if talk else node.bindings
    row, more = _buttons(keys, bindings)
    if node.display.feed and node.display.feed.watchers:
        more = [*more, _FORBID]
    escape = next((each.label for each in bindings if each.takes("esc")), "")
    return {
        "showing": True,
        "words": picture.words,
        "area": picture.area,
        "within": picture.within,
        "glides": picture.glides,
        "figures": [(label, _toned(words)) for label, words in figures],
        "news": _toned(news),
        "keys": list(map(_button, row)),
        "more": list(map(_button, more)),
        "pads": pads_for(bindings),
        "escape": "" if any(choice.key == "esc" for choice in row) else escape,
        "typing": bool(talk),
    }


def _buttons(
    keys: Sequence[Choice], bindings: Sequence[Binding]
) -> tuple[Sequence[Choice], Sequence[Choice]]:
    """Those that are always in view, and the rest. A door that names none has its first few."""
    placed = {"esc", *(key_called(choice.key) for choice in keys)}
    unplaced = [each for each in bindings if each.names[:2] != ["q", "esc"]]
    others = [each for each in buttons_for(unplaced) if each.key not in placed]
    return (keys, others) if keys else (others[: MAX_KEYS - 1], others[MAX_KEYS - 1 :])


def _button(choice: Choice) -> dict[str, object]:
    return {
        "key": key_called(choice.key),
        "label": _toned(choice.label),
        "note": _toned(choice.note),
    }


def _toned(words: Words) -> list[tuple[str, str]]:
    """Each run of text, and its tone's name. A bare colour shows only in cells."""
    return [(text, tone if isinstance(tone, Tone) else Tone.PLAIN) for text, tone in runs(words)]
