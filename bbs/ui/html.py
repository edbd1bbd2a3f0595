"""The view that turns content into HTML. Every text goes in through markupsafe, which escapes it.

A block's `look` becomes its class, and a tone's name does too. What comes out is also well-formed
XML, so that a feed can hold it.
"""

from collections.abc import Iterable
from functools import singledispatch
from urllib.parse import quote

from markupsafe import Markup as Html
from markupsafe import escape

from bbs.ansi.markup import without_markup
from bbs.ui.content import (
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
)

_CELL_WIDTH = 8
_CELL_HEIGHT = 16
_VOID_TAGS = ("img", "input")


def as_html(content: Content) -> Html:
    """The blocks, one after another."""
    return Html("\n").join(map(_block, content))


def card_address(handle: str) -> str:
    """Where the site has a member's or a bot's card."""
    return f"/members/{quote(handle, safe='')}"


def _element(tag: str, *children: str, look: str = "", **attributes: object) -> Html:
    """An attribute that is None is left out, and an underscore in a name is a hyphen.

    The pieces are escaped one by one, since `Markup.format` takes several times as long.
    """
    opening = f'{tag} class="{escape(look.strip())}"' if look.strip() else tag
    for name, value in attributes.items():
        if value is not None:
            opening += f' {name.replace("_", "-")}="{escape(value)}"'
    if tag in _VOID_TAGS:
        return Html(f"<{opening}/>")
    inside = "".join(map(escape, children))
    return Html(f"<{opening}>{inside}</{tag}>")


def _words(words: Words) -> Html:
    match words:
        case str():
            return escape(words)
        case Handle(name):
            return _element("a", name, look="handle", href=card_address(name))
        case Link(text, address, label, look):
            return _element("a", text, look=look, href=address, aria_label=label or None)
        case Styled(inner, Tone() as tone):
            return _element("span", _words(inner), look=_class_of(tone))
        case Styled(inner):
            return _words(inner)
        case _:
            return Html().join(map(_words, words))


def _class_of(tone: Tone) -> str:
    return "" if tone is Tone.PLAIN else tone.value


def _with_note(words: Words, note: str) -> Iterable[str]:
    return (_words(words), " ", _element("small", note)) if note else (_words(words),)


@singledispatch
def _block(block: object) -> Html:
    raise TypeError(f"{block!r} is not content")


@_block.register
def _heading(block: Heading) -> Html:
    heading = _element("h1", block.text, look="banner")
    return heading + _element("p", block.note, look="lead") if block.note else heading


@_block.register
def _subheading(block: Subheading) -> Html:
    return _element("h3", *_with_note(block.words, block.note))


@_block.register
def _paragraph(block: Paragraph) -> Html:
    tag = "blockquote" if block.look == "quote" else "p"
    look = f"{block.look} {_class_of(block.tone)}"
    return _element(tag, block.margin, _words(block.words), look=look)


@_block.register
def _markup(block: Markup) -> Html:
    return _element("p", without_markup(block.text).strip("\n"), look="typed")


@_block.register
def _picture(block: Picture) -> Html:
    if not block.address:
        return _element("p", block.words, look="typed") if block.words else Html()
    size = {}
    if box := block.box:
        size = {"width": box.width * _CELL_WIDTH, "height": box.height * _CELL_HEIGHT}
    source = {"src": block.address, "alt": block.words, "loading": "lazy"}
    return _element("img", look=block.look, **source, **size)


@_block.register
def _choices(block: Choices) -> Html:
    return _element("ul", *map(_choice, block.items), look=block.look)


def _choice(choice: Choice) -> Html:
    parts = [_picture(choice.picture)] if choice.picture else []
    if choice.key:
        parts += [_element("kbd", choice.key.title()), Html(" ")]
    parts.append(_element("strong", _words(choice.label)))
    if choice.note:
        parts += [Html(" "), _element("span", _words(choice.note))]
    if not choice.address:
        return _element("li", *parts, look="chosen" if choice.chosen else "")
    current = "true" if choice.chosen else None
    return _element("li", _element("a", *parts, href=choice.address, aria_current=current))


@_block.register
def _table(block: DataTable) -> Html:
    if not block.rows:
        return _element("p", block.empty, look="good") if block.empty else Html()
    parts = [_element("caption", block.caption)] if block.caption else []
    if any(column.title for column in block.columns):
        titles = (_element("th", each.title, look=_look_of(each)) for each in block.columns)
        parts.append(_element("thead", _element("tr", *titles)))
    parts.append(_element("tbody", *(_row(block, row) for row in block.rows)))
    return _element("table", *parts, look=block.look)


def _row(table: DataTable, row: TableRow) -> Html:
    cells = (
        _element("td", _words(words), look=_look_of(column))
        for column, words in zip(table.columns, row.cells, strict=True)
    )
    return _element("tr", *cells, look=_class_of(row.tone))


def _look_of(column: Column) -> str:
    return column.look or ("figure" if column.right else "")


@_block.register
def _details(block: Details) -> Html:
    items = (_element("dt", label) + _element("dd", _words(words)) for label, words in block.items)
    return _element("dl", *items, look="ways")


@_block.register
def _field(block: Field) -> Html:
    typing = block.typing
    if block.secret:
        entry = _element("input", type="password", maxlength=typing.limit)
    else:
        entry = _element("input", type="text", maxlength=typing.limit, value=typing.text)
    return _element("label", block.label, " ", entry)


@_block.register
def _meter(block: Meter) -> Html:
    bar = _element("progress", max=block.most, value=block.value)
    return _element(
        "label", block.label, " ", bar, " ", _element("b", str(block.value)), look="meter"
    )


@_block.register
def _section(block: Section) -> Html:
    inside = as_html(block.blocks)
    if block.footer:
        inside += _element("p", _words(block.footer))
    if not block.title:
        return _element("div", inside, look=block.look)
    heading = _element("h2", *_with_note(block.title, block.note))
    return _element("section", heading, inside, look=f"panel {block.look}")
