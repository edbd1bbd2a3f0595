"""The view that turns content into HTML. Every text goes in through markupsafe, which escapes it.

A block's `look` becomes its class, and a tone's name does too. What comes out is also well-formed
XML, so that a feed can hold it.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from urllib.parse import quote

from markupsafe import Markup as Html
from markupsafe import escape
from typing_extensions import override

from bbs.ansi.markup import without_markup
from bbs.runtime.slices import Work
from bbs.ui.content import (
    Block,
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Field,
    Handle,
    Heading,
    Link,
    Markup,
    Meter,
    Paragraph,
    Picture,
    Section,
    Styled,
    Subheading,
    TableRow,
    Tone,
    Words,
    each_block,
)

_CELL_WIDTH = 8
_CELL_HEIGHT = 16
_VOID_TAGS = ("img", "input")
_METHODS: dict[type[Block], str] = {
    Heading: "heading",
    Subheading: "subheading",
    Paragraph: "paragraph",
    Markup: "markup",
    Picture: "picture",
    Choices: "choices",
    DataTable: "table",
    Details: "details",
    Field: "field",
    Meter: "meter",
    Section: "section",
}
_as_it_is: Callable[[str], Html] = partial(str.__new__, Html)
"""Marks text as HTML already. Html's own constructor would take as long as all the rest."""


def as_html(content: Content) -> Html:
    """The blocks, for a document."""
    return HtmlView().blocks(content)


def making_html(content: Content) -> Work[Html]:
    """The same a block or a row at a time, for a document that may be long."""
    view = _PiecemealView()
    for block in each_block(content):
        if isinstance(block, DataTable):
            view.made[id(block)] = yield from view.making_table(block)
        elif not isinstance(block, Section):
            view.made[id(block)] = view.block(block)
        yield
    return view.blocks(content)


def card_address(handle: str) -> str:
    """Where the site has a member's or a bot's card."""
    return f"/members/{quote(handle, safe='')}"


def element(tag: str, *children: str, look: str = "", **attributes: object) -> Html:
    """An attribute that is None is left out, and an underscore in a name is a hyphen.

    The pieces are escaped one by one, since `Markup.format` takes several times as long.
    """
    opening = _opening(tag, look)
    for name, value in attributes.items():
        if value is not None:
            opening += f' {name.replace("_", "-")}="{escape(value)}"'
    if tag in _VOID_TAGS:
        return Html(f"<{opening}/>")
    inside = "".join([each if type(each) is Html else escape(each) for each in children])
    return _as_it_is(f"<{opening}>{inside}</{tag}>")


@lru_cache(maxsize=512)
def _link_to_card(handle: str) -> Html:
    return element("a", handle, look="handle", href=card_address(handle))


@lru_cache(maxsize=512)
def _opening(tag: str, look: str) -> str:
    return f'{tag} class="{escape(look.strip())}"' if look.strip() else tag


def class_of(tone: Tone) -> str:
    """What the styles call a tone."""
    return "" if tone is Tone.PLAIN else tone.value


def look_of(column: Column) -> str:
    """What the styles call a column's cells."""
    return column.look or ("figure" if column.right else "")


class HtmlView:
    """A method for each kind of block, as a document has it. A call's view overrides some."""

    def blocks(self, content: Content) -> Html:
        """The blocks, one after another."""
        return _as_it_is("\n".join(map(self.block, content)))

    def block(self, block: Block) -> Html:
        """Any one block."""
        method: Callable[[Block], Html] = getattr(self, _METHODS[type(block)])
        return method(block)

    def words(self, words: Words) -> Html:
        """Text with its marks."""
        match words:
            case str():
                return escape(words)
            case Handle(name):
                return _link_to_card(name)
            case Link(text, address, label, look):
                return element("a", text, look=look, href=address, aria_label=label or None)
            case Styled(inner, Tone() as tone):
                return element("span", self.words(inner), look=class_of(tone))
            case Styled(inner):
                return self.words(inner)
            case _:
                return _as_it_is("".join(map(self.words, words)))

    def with_note(self, words: Words, note: str) -> Html:
        """What goes inside a heading."""
        return self.words(words) + " " + element("small", note) if note else self.words(words)

    def heading(self, block: Heading) -> Html:
        """The page's name."""
        heading = element("h1", block.text, look="banner")
        return heading + element("p", block.note, look="lead") if block.note else heading

    def subheading(self, block: Subheading) -> Html:
        """A heading within a section."""
        return element("h3", self.with_note(block.words, block.note))

    def paragraph(self, block: Paragraph) -> Html:
        """A paragraph, or a quotation."""
        tag = "blockquote" if block.look == "quote" else "p"
        look = f"{block.look} {class_of(block.tone)}"
        return element(tag, block.margin, self.words(block.words), look=look)

    def markup(self, block: Markup) -> Html:
        """Its lines as they are, without colours."""
        return element("p", without_markup(block.text).strip("\n"), look="typed")

    def picture(self, block: Picture) -> Html:
        """The image at its address, or else its words."""
        if not block.address:
            return element("p", block.words, look="typed") if block.words else Html()
        size = {}
        if box := block.box:
            size = {"width": box.width * _CELL_WIDTH, "height": box.height * _CELL_HEIGHT}
        source = {"src": block.address, "alt": block.words, "loading": "lazy"}
        return element("img", look=block.look, **source, **size)

    def choices(self, block: Choices) -> Html:
        """A list."""
        return element("ul", *map(self.choice, block.items), look=block.look)

    def choice(self, choice: Choice) -> Html:
        """One item of it, which is a link if it has an address."""
        parts = [self.picture(choice.picture)] if choice.picture else []
        if choice.key:
            parts += [element("kbd", choice.key.title()), Html(" ")]
        parts.append(element("strong", self.words(choice.label)))
        if choice.note:
            parts += [Html(" "), element("span", self.words(choice.note))]
        if not choice.address:
            return element("li", *parts, look="chosen" if choice.chosen else "")
        current = "true" if choice.chosen else None
        return element("li", element("a", *parts, href=choice.address, aria_current=current))

    def table(self, block: DataTable) -> Html:
        """Every row, or what is said in place of none."""
        return self._table_of(block, [self._row(block, row) for row in block.rows])

    def _table_of(self, table: DataTable, rows: list[Html]) -> Html:
        if not rows:
            return element("p", table.empty, look="good") if table.empty else Html()
        return element("table", self.table_head(table), element("tbody", *rows), look=table.look)

    def table_head(self, table: DataTable) -> Html:
        """Its caption and its columns' titles, if it has them."""
        head = element("caption", table.caption) if table.caption else Html()
        if any(column.title for column in table.columns):
            titles = (element("th", each.title, look=look_of(each)) for each in table.columns)
            head += element("thead", element("tr", *titles))
        return head

    def _row(self, table: DataTable, row: TableRow) -> Html:
        cells = (
            element("td", self.words(words), look=look_of(column))
            for column, words in zip(table.columns, row.cells, strict=True)
        )
        return element("tr", *cells, look=class_of(row.tone))

    def details(self, block: Details) -> Html:
        """A list of terms."""
        items = (
            element("dt", label) + element("dd", self.words(words)) for label, words in block.items
        )
        return element("dl", *items, look="ways")

    def field(self, block: Field) -> Html:
        """An input in its label. A secret is left out."""
        typing = block.typing
        if block.secret:
            entry = element("input", type="password", maxlength=typing.limit)
        else:
            entry = element("input", type="text", maxlength=typing.limit, value=typing.text)
        return element("label", block.label, " ", entry)

    def meter(self, block: Meter) -> Html:
        """A bar, and its figure."""
        bar = element("progress", max=block.most, value=block.value)
        figure = element("b", str(block.value))
        return element("label", block.label, " ", bar, " ", figure, look="meter")

    def section(self, block: Section) -> Html:
        """A panel, or with no title only a group."""
        inside = self.blocks(block.blocks)
        if block.footer:
            inside += element("p", self.words(block.footer))
        if not block.title:
            return element("div", inside, look=block.look)
        heading = element("h2", self.with_note(block.title, block.note))
        return element("section", heading, inside, look=f"panel {block.look}")


class _PiecemealView(HtmlView):
    """Takes the blocks that are in `made` from there."""

    def __init__(self) -> None:
        self.made: dict[int, Html] = {}
        """By each block's identity."""

    @override
    def block(self, block: Block) -> Html:
        return self.made.get(id(block)) or super().block(block)

    def making_table(self, table: DataTable) -> Work[Html]:
        rows = []
        for row in table.rows:
            rows.append(self._row(table, row))
            yield
        return self._table_of(table, rows)
