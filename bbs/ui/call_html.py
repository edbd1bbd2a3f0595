"""The HTML view of a page in a live call, where choices, rows and fields can be used.

Whatever can be tapped has a name in `data-act`, made of the scene and of what the thing says and
does. The browser sends back only that name. So a row is still found after others have moved it,
and a tap on something that has since gone or changed finds nothing.
"""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup as Html
from typing_extensions import override

from bbs.ansi import Colour, Command, Key, Screen
from bbs.ansi.drawing.pictures import as_png
from bbs.ui.answers import Answer
from bbs.ui.bindings import key_called
from bbs.ui.content import (
    Choice,
    Choices,
    DataTable,
    Field,
    Handle,
    Link,
    Markup,
    Paragraph,
    Picture,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
    text_of,
)
from bbs.ui.html import HtmlView, card_address, class_of, element, look_of
from bbs.ui.reflow import Sprite, reflowed
from bbs.ui.sheet import BREAK

ROWS_A_LEAF = 30
"""Of a table with a cursor, which has buttons for the rest."""
MAX_ROWS = 100
"""Of one without."""
_NARROWEST = 34
"""The letters that fit across a panel on a screen of 320 px."""
_SHEET_ROWS = 6


class CallView(HtmlView):
    """Makes one page's HTML, and notes in `acts` the key for each name in it."""

    def __init__(
        self, scene: int, *, opens_rows: bool = False, links_handles: bool = False
    ) -> None:
        """With `opens_rows` a tap on a row is also Enter. Otherwise that takes a second tap.

        With `links_handles`, one in a paragraph leads to its card on the site.
        """
        self._links_handles = links_handles
        self._is_in_prose = False
        self._shows_keys = False
        self._title = ""
        self._scene = scene
        self._opens_rows = opens_rows
        self.acts: dict[str, Key] = {}

    def act(self, key: Key, says: str) -> str:
        """The name under which `key` is offered."""
        meaning = key.rest if isinstance(key, Command) else ""
        name = f"{self._scene} {key} {meaning} {says}"
        # Two rows may say the same.
        while (name := _digest(name)) in self.acts:
            pass
        self.acts[name] = key
        return name

    def button(self, key: Key, label: str, *, look: str = "", spoken: str = "") -> Html:
        """A button that has only words."""
        act = self.act(key, label)
        return element("button", label, look=look, data_act=act, aria_label=spoken or None)

    @override
    def words(self, words: Words) -> Html:
        match words:
            case Sprite():
                return _canvas(_sprite_png(tuple(map(tuple, words.rows))), "", "sprite")
            case Handle(name) if self._is_in_prose and self._links_handles:
                return element("a", name, look="handle", href=card_address(name), target="_blank")
            case Handle(name):
                return element("b", name, look="handle")
            case Link(text):
                return super().words(text)
            case _:
                return super().words(words)

    @override
    def paragraph(self, block: Paragraph) -> Html:
        # Blank lines are gaps in cells, and here the styles make those.
        if not (text_of(block.words).strip() or block.look == "keyed"):
            return Html()
        if isinstance(block.words, str):
            block = replace(block, words=block.words.strip())
        if margin := block.margin.strip():
            block = replace(block, words=(Styled(margin, Tone.LABEL), " ", block.words), margin="")
        if block.centred:
            block = replace(block, look=f"{block.look} lead")
        self._is_in_prose = block.look != "facts"
        paragraph = super().paragraph(block)
        self._is_in_prose = False
        return paragraph

    @override
    def markup(self, block: Markup) -> Html:
        return element("div", self.blocks(reflowed(block.text)), look="prose")

    @override
    def picture(self, block: Picture) -> Html:
        if area := block.area or (block.screen and block.box):
            place = " ".join(map(str, area))
            look = block.look or ("" if block.area else "scenery")
            return element("canvas", look=look, data_area=place, **_labelled(block.words))
        if block.screen and block.screen.height and not block.address:
            return _canvas(_png_of(block.screen), block.words, block.look)
        return super().picture(block)

    @override
    def choices(self, block: Choices) -> Html:
        if not block.items:
            return Html()
        has_notes = any(choice.note for choice in block.items)
        look = block.look or ("menu" if has_notes else "buttons")
        self._shows_keys = "keyed" in look
        return element("ul", *map(self.choice, block.items), look=f"choices {look}")

    @override
    def choice(self, choice: Choice) -> Html:
        parts = [self.picture(choice.picture)] if choice.picture else []
        if self._shows_keys and choice.key:
            parts.append(element("kbd", choice.key.title(), aria_hidden="true"))
        parts.append(element("strong", self.words(choice.label)))
        if choice.note:
            parts += [Html(" "), element("span", self.words(choice.note))]
        state = {"aria_current": "true" if choice.chosen else None}
        if choice.command or choice.key:
            key = Command(choice.command) if choice.command else Key(key_called(choice.key))
            act = self.act(key, text_of(choice.label))
            return element("li", element("button", *parts, look="choice", data_act=act, **state))
        if choice.address:
            link = {"href": choice.address, "target": "_blank"}
            return element("li", element("a", *parts, look="choice", **link, **state))
        return element("li", element("div", *parts, look="choice", **state))

    @override
    def table(self, block: DataTable) -> Html:
        if not block.rows:
            return element("p", block.empty, look="empty") if block.empty else Html()
        shown = _rows_shown(block)
        rows = [block.rows[at] for at in shown]
        body = element("tbody", *map(self._row_at, [block] * len(rows), shown, rows))
        look = f"{block.look} log" if block.is_log else block.look
        if self._opens_rows and block.cursor:
            look += " menu"
        if block.is_log or _width(block, rows) > _NARROWEST:
            look += " stacked"
        table = element("table", self.table_head(block), body, look=look)
        if not block.cursor:
            left_out = len(block.rows) - len(rows)
            return table + element("p", f"And {left_out:,} more.") if left_out else table
        if shown.start:
            table = self.button(Answer(shown.start - 1), "Earlier rows", look="leaf") + table
        if shown.stop < len(block.rows):
            table += self.button(Answer(shown.stop), "Later rows", look="leaf")
        return table

    def _row_at(self, table: DataTable, at: int, row: TableRow) -> Html:
        texts = [text_of(words).strip() for words in row.cells]
        if table.cursor and _is_a_mark(row.cells[0]):
            texts[0] = ""
        main = next((x for x, text in enumerate(texts) if any(map(str.isalpha, text))), 0)
        opens = self._opens_rows or opens_at_a_tap(table)
        is_chosen = table.cursor is not None and table.cursor.index == at
        if opens and not table.is_log:
            is_chosen = False
        cells = []
        for x, (column, words) in enumerate(zip(table.columns, row.cells, strict=True)):
            inside = self.words(words) if texts[x] else Html()
            if table.cursor and x == main:
                # The whole row takes a tap. This is for a keyboard and a screen reader.
                inside = element("button", inside, aria_current="true" if is_chosen else None)
            title = column.title if x > main and column.title else None
            look = f"{look_of(column)} {'main' if x == main else ''}"
            cells.append(element("td", inside, look=look, data_title=title))
        look = f"{class_of(row.tone)} {'chosen' if is_chosen else ''}"
        if not table.cursor:
            return element("tr", *cells, look=look)
        # A card's figures may come just after the page, and must not make a tap on it stale.
        name = texts[main] if "cards" in table.look.split() else " ".join(texts)
        act = self.act(Answer(at, table.cursor.key if opens or is_chosen else ""), name)
        return element("tr", *cells, look=look, data_act=act)

    @override
    def field(self, block: Field) -> Html:
        typing = block.typing
        state = {
            "id": "entry",
            "maxlength": str(typing.limit),
            "data_field": self.act(Answer(typing.text), block.label),
            "data_text": "" if block.secret else typing.text.replace(BREAK, "\n"),
            "autocomplete": "off",
        }
        if block.sheet:
            entry = element("textarea", rows=_SHEET_ROWS, **state)
        else:
            kind = "password" if block.secret else "text"
            entry = element("input", type=kind, enterkeyhint="send", **state)
        look = "unseen" if block.label == self._title else ""
        return element("label", element("span", block.label, look=look), entry, look="field")

    @override
    def section(self, block: Section) -> Html:
        self._title = text_of(block.title)
        if block.on_request:
            block = replace(block, look=f"{block.look} on-request")
        return super().section(block)


def opens_at_a_tap(table: DataTable) -> bool:
    """Whether a tap on a row is also Enter."""
    return table.is_log or "menu" in table.look.split()


def _is_a_mark(words: Words) -> bool:
    """Whether a row's first cell is only its key, or a patch of colour that only cells have."""
    is_coloured = isinstance(words, Styled) and (
        words.tone is Tone.KEY or isinstance(words.tone, Colour)
    )
    return is_coloured and len(text_of(words)) == 1


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def _rows_shown(table: DataTable) -> range:
    """The leaf that has the cursor. A log's leaves are counted from its end."""
    count = len(table.rows)
    if not table.cursor:
        return range(min(count, MAX_ROWS))
    at = min(table.cursor.index, count - 1)
    offset = count % ROWS_A_LEAF if table.is_log else 0
    first = at - (at - offset) % ROWS_A_LEAF
    return range(max(0, first), min(count, first + ROWS_A_LEAF))


def _width(table: DataTable, rows: Sequence[TableRow]) -> int:
    """In letters, if no cell wraps."""
    titles = [column.title for column in table.columns]
    texts = zip(titles, *(map(text_of, row.cells) for row in rows), strict=True)
    return sum(
        max(len(text.strip()) for text in own) + 1
        for column, own in zip(table.columns, texts, strict=True)
        # The styles leave these out of a narrow page.
        if "wide" not in column.look
    )


def _labelled(words: str) -> dict[str, str]:
    return {"role": "img", "aria_label": words} if words else {"aria_hidden": "true"}


def _canvas(png: str, words: str, look: str) -> Html:
    """The site's policy allows no image in a data address, so the page's script draws it."""
    return element("canvas", look=look, data_png=png, **_labelled(words))


def _png_of(screen: Screen) -> str:
    return _sprite_png(tuple(map(tuple, screen.rows)))


@lru_cache(maxsize=256)
def _sprite_png(rows: tuple[tuple[int, ...], ...]) -> str:
    screen = Screen(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            screen.put(x, y, cell)
    return base64.b64encode(as_png(screen)).decode()
