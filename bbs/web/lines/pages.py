"""Sends a browser what its node shows as HTML, and takes its taps.

A frame only asks for a page. That is made when the node's task has gone back to waiting, at most
ten times a second, and is sent if it differs from the last. Taps wait their turn: each is looked up
in the page that the one before it led to.
"""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import Protocol

from bbs.ansi import Key
from bbs.board.node.node import Node
from bbs.ui import (
    LEAVE,
    Binding,
    Content,
    Field,
    Heading,
    ListPage,
    Page,
    Paragraph,
    Picture,
    Section,
    Tone,
)
from bbs.ui.answers import Answer
from bbs.ui.call_html import CallView
from bbs.ui.close_up import is_close_up
from bbs.ui.content import each_block, text_of
from bbs.web.lines.messages import Tap
from bbs.web.lines.page_keys import Button, back_of, buttons_for

log = logging.getLogger(__name__)

PAGE_SECONDS = 0.1
CELLS_SECONDS = 0.5
"""Between pages while the caller is looking at cells, where only a screen reader needs them."""
MAX_WAITING_TAPS = 16
MAX_SAID_LINES = 40
_SENDING_KEYS = "enter", "tab"
_TALKING = Binding("enter", "send"), Binding("esc", "cancel")
_OFFERS = {"ctrl+p": "Answer", "ctrl+o": "Watchers on or off", "ctrl+b": "Their talk on or off"}
_KEY_ASIDE = re.compile(r" \(Ctrl\+[A-Z] \w+\)$")
"""What a message says of the key that it offers, for which there is a button."""
_scenes = count(1)
"""No two calls share a number, so that a page from before a dropped line is stale too."""


class Browser(Protocol):
    """The terminal that pages are sent to."""

    behind: bool
    """Whether its line is congested. It asks for a frame when that is over."""

    @property
    def node(self) -> Node | None:
        """The node that it is on, if it is on one."""

    def tell(self, kind: str, **fields: object) -> None:
        """Sends the page one JSON message."""


class PageSender:
    """One caller's HTML view."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._timer: asyncio.TimerHandle | None = None
        self._covers: object = None
        self._made_at = 0.0
        self._sent: dict[str, object] = {}
        self._said: deque[str] = deque(maxlen=MAX_SAID_LINES)
        self._taps: deque[Tap] = deque()
        self._is_busy = False
        """Whether the node has yet to finish with the last tap."""
        self._serial = 0
        self._answered = 0
        """The serials of the last tap that was taken, and of the last that is done with."""
        self._place: object = None
        self._title = ""
        self._scene = 0
        self._has_failed = False

    def say(self, text: str) -> None:
        """Words to go with the next page."""
        self._said.append(text)
        self._ask(at_once=False)

    def renew(self) -> None:
        """Hears that the node has sent a frame."""
        node = self._browser.node
        answers_a_tap = self._is_busy and not (node and node.keys.waiting)
        if answers_a_tap:
            self._is_busy = False
        self._ask(at_once=answers_a_tap)

    def tap(self, tap: Tap) -> None:
        """Queues a tap. One too many is dropped."""
        if len(self._taps) < MAX_WAITING_TAPS:
            self._taps.append(tap)
            self._make()

    def finish(self, node: Node) -> None:
        """Sends the page that stays up after the call, with whatever was said last."""
        has_farewell = node.life.closing and node.description and node.number
        content = node.content() if has_farewell else [Heading("Goodbye")]
        words = [Paragraph(text, Tone.HEADING) for text in self._said]
        scene = next(_scenes)
        html = str(CallView(scene).blocks([*content, *words]))
        self._browser.tell(
            "page", cells=False, scene=scene, html=html, serial=self._serial, said=[]
        )

    def _ask(self, *, at_once: bool) -> None:
        loop = asyncio.get_running_loop()
        if at_once:
            loop.call_soon(self._make)
            return
        is_in_play = self._sent.get("cells") and self._covers == _covers_of(self._browser.node)
        due = self._made_at + (CELLS_SECONDS if is_in_play else PAGE_SECONDS)
        if self._timer and self._timer.when() <= due:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_at(due, self._make_when_due)

    def _make_when_due(self) -> None:
        self._timer = None
        self._make()

    def _make(self) -> None:
        node = self._browser.node
        if not node or self._browser.behind or _is_loading(node):
            return
        # A page that is acting on a tap may be half changed. A door may also draw before it reads.
        if self._is_busy and not node.keys.waiting:
            return
        self._made_at = asyncio.get_running_loop().time()
        self._covers = _covers_of(node)
        try:
            page, acts = self._describe(node)
        except Exception:
            if not self._has_failed:
                log.exception("a page failed on node %d, which is shown cells", node.number)
            self._has_failed = True
            page = {"cells": True}
            acts = {}
        if not self._is_busy:
            if self._take_next(node, acts):
                return
            self._answered = self._serial
        page["serial"] = self._answered
        if page != self._sent or self._said:
            self._sent = page
            self._browser.tell("page", **page, said=list(self._said))
            self._said.clear()

    def _take_next(self, node: Node, acts: dict[str, Key]) -> bool:
        """Gives the node the first tap that isn't stale, and says whether there was one."""
        while self._taps:
            tap = self._taps.popleft()
            self._serial = tap.serial
            if tap.act in acts:
                self._is_busy = True
                node.pressed([self._key_for(tap, acts[tap.act])])
                return True
        return False

    def _key_for(self, tap: Tap, key: Key) -> Key:
        if tap.text is not None and key in _SENDING_KEYS:
            # As one, so that a text which is refused is not followed by the key that sends it.
            key = Answer(tap.text, key)
        elif tap.text is not None:
            if not (isinstance(key, Answer) and isinstance(key.value, str)):
                # The text may change the page, as a search does, so the tap is looked up again.
                self._taps.appendleft(Tap(tap.act, tap.serial))
            key = Answer(tap.text)
        return key

    def _describe(self, node: Node) -> tuple[dict[str, object], dict[str, Key]]:
        """The message for what the node shows, and the key for each name in it."""
        page = node.display.page_in_view
        talk = node.bottom.talk
        content = node.content()
        bindings = _TALKING if talk else node.bindings
        # Somebody else's door is described only for plain text.
        is_outside = node.display.raw and node.overlay is None
        is_cells = is_outside or is_close_up(content) or _is_only_lettering(content)
        title = _title_of(content)
        # A door may make its description afresh for every key, but not its screen.
        place = page if isinstance(page, Page) else node.overlay or node.screen
        if place is not self._place or title != self._title:
            self._place = place
            self._title = title
            self._scene = next(_scenes)
        view = CallView(
            self._scene, opens_rows=_opens_rows(node), links_handles=not node.display.door
        )
        if talk:
            content = [*content, Field("Say", talk)]
        message = {
            "cells": is_cells,
            "scene": self._scene,
            "title": title,
            "html": "" if is_close_up(content) else str(view.blocks(content)),
            "back": _offer(view, back_of([*bindings, LEAVE] if node.display.door else bindings)),
        }
        if not is_cells:
            message |= _controls(view, node, bindings, content)
        elif is_outside:
            message["notice"] = node.bottom.words.replace("Ctrl+X", "Menu")
        return message, view.acts


def _covers_of(node: Node | None) -> object:
    """Changes when a page, a window or a door opens or closes. It keeps none of them alive."""
    return node and (id(node.page), id(node.overlay), id(node.screen))


def _is_loading(node: Node) -> bool:
    """A page has no content until it has been drawn once."""
    page = node.display.page_in_view
    return isinstance(page, Page) and page.declared is None


def _is_only_lettering(content: Content) -> bool:
    """Whether it ends in a picture that only the cells can show, as a replay's content does."""
    last = content[-1] if content else Picture()
    return isinstance(last, Picture) and not (last.area or last.screen or last.address)


def _opens_rows(node: Node) -> bool:
    page = node.display.page_in_view
    return isinstance(page, ListPage) and page.opens_at_a_click


def _title_of(content: Content) -> str:
    for block in each_block(content):
        if isinstance(block, Heading):
            return block.text
    first = content[0] if content else None
    return text_of(first.title) if isinstance(first, Section) else ""


def _offer(view: CallView, button: Button | None) -> dict[str, str] | None:
    return button and {"act": view.act(Key(button.key), button.label), "label": button.label}


def _buttons(view: CallView, buttons: Sequence[Button]) -> str:
    return "".join(
        view.button(Key(key), label, spoken=spoken, look="enter" if key in _SENDING_KEYS else "")
        for key, label, spoken in buttons
    )


def _controls(
    view: CallView, node: Node, bindings: Sequence[Binding], content: Content
) -> dict[str, object]:
    """All that goes round a page."""
    opens_rows = _opens_rows(node)
    offered = node.bottom.offered_key
    has_help = node.help and not (node.overlay or node.screen).cursor
    takes_enter = any(binding.takes("enter") for binding in bindings)
    takes_f1 = any(binding.takes("f1") for binding in bindings)
    seldom_used = buttons_for(bindings, content, hinted=False, opens_rows=opens_rows)
    if node.display.feed:
        seldom_used += [Button(key, _OFFERS[key]) for key in ("ctrl+o", "ctrl+b")]
    if node.caller.inbox.answer:
        seldom_used.append(Button("ctrl+p", "Answer the last page"))
    return {
        "keys": _buttons(view, buttons_for(bindings, content, hinted=True, opens_rows=opens_rows)),
        "more": _buttons(view, seldom_used),
        "help": _offer(view, Button("f1", "Help") if has_help or takes_f1 else None),
        "enter": view.act(Key("enter"), "typed") if takes_enter else "",
        "notice": _KEY_ASIDE.sub("", node.bottom.words) if offered else node.bottom.words,
        "offer": _offer(view, Button(offered, _OFFERS.get(offered, "Open")) if offered else None),
    }
