"""The view that draws content on a `Screen`.

A section's blocks are first laid out as lines, each a function that draws itself at a place, so
that a window can be sized to them and a panel can scroll. A table is the exception: it comes last
in its section, takes the rest of the room, and asks only for the rows that show.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, repeat

from bbs.ansi import Box, Colour, Screen, Theme, clip, meter, panel, popup, wrap, write_markup
from bbs.ansi.glyphs import drawable
from bbs.ui.bindings import key_called
from bbs.ui.content import (
    Block,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Field,
    Heading,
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
    runs,
    text_of,
)
from bbs.ui.heading import draw_heading
from bbs.ui.sheet import draw_sheet

BODY = Box(0, 3, 80, 20)
"""All that is under a page's heading."""
MAX_WINDOW_ROWS = 17
"""Of one paragraph or table in a window."""
_MARKER_WIDTH = 2
_BUTTON_GAP = 3
_METER_WIDTH = 12
_WORTH_COUNTING = 40
"""A field that takes this much says how much room is left."""
_MEDALS = {Tone.GOLD: Colour.YELLOW, Tone.SILVER: Colour.WHITE, Tone.BRONZE: Colour.BRIGHT_RED}
_Line = Callable[[Screen, int, int], object]


def style_of(tone: Tone | Colour) -> Colour:
    """The ink for `tone`, in the sysop's theme."""
    if isinstance(tone, Colour):
        return tone
    ink: Colour = _MEDALS.get(tone) or getattr(Theme, tone.name, Theme.TEXT)
    return ink


def draw_content(screen: Screen, content: Content) -> None:
    """Draw headings, placed pictures, sheets and sections. A heading clears the screen."""
    for block in content:
        match block:
            case Heading():
                draw_heading(screen, block.text, block.note)
            case Picture(screen=Screen() as art, box=Box() as box):
                screen.paste(art, box.x, box.y, Box(0, 0, box.width, box.height))
            case Field(sheet=Box() as sheet):
                draw_sheet(screen, sheet, block.typing)
            case Section():
                _draw_section(screen, block)


def draw_key(screen: Screen, x: int, y: int, key: str, label: str, style: int | None = None) -> int:
    """Draw a key and its label, which a click then presses. Returns the column after them."""
    after = screen.write(x, y, key.title(), Theme.KEY)
    after = screen.write(after, y, f" {label}", Theme.TEXT if style is None else style)
    screen.target(Box(x, y, after - x, 1), key_called(key))
    return after


def draw_words(screen: Screen, x: int, y: int, words: Words, width: int, tone: Tone) -> None:
    """Draw one line, cut to `width`. `tone` is for the parts that have none of their own."""
    _write_runs(screen, x, y, clip(text_of(words), width), words, tone)


def length_of(section: Section) -> int:
    """How many lines its blocks take, for a page that scrolls it."""
    return len(_lines_of(section))


def draw_table(screen: Screen, area: Box, table: DataTable) -> None:
    """Draw the titles, if any column has one, and the rows that fit under them."""
    if not table.rows and table.empty:
        _draw_empty(screen, area, table.empty)
        return
    cursor = table.cursor
    indent = _MARKER_WIDTH if cursor else 0
    line = Box(area.x + indent, area.y, area.width - indent, 1)
    if _has_titles(table):
        titles = TableRow([column.title for column in table.columns], Tone.LABEL)
        _draw_row(screen, line, table.columns, titles)
        area = area._replace(y=area.y + 1, height=area.height - 1)
    if not cursor:
        for y, row in enumerate(table.rows[: area.height], area.y):
            _draw_row(screen, line._replace(y=y), table.columns, row)
        return
    cursor.area = area
    cursor.height = area.height
    for offset, index in cursor.visible():
        if index == cursor.index:
            screen.write(area.x, area.y + offset, "►".ljust(area.width), Theme.CHOSEN)
        place = line._replace(y=area.y + offset)
        _draw_row(screen, place, table.columns, table.rows[index], chosen=index == cursor.index)
        # In the margin, where it covers no words.
        cursor.draw_arrow(screen, area._replace(width=area.width + 1), offset, index)


def _has_titles(table: DataTable) -> bool:
    return table.titled and any(column.title for column in table.columns)


def _widths(columns: Sequence[Column], texts: Sequence[str], room: int) -> list[int]:
    widths = [column.width or len(text) for column, text in zip(columns, texts, strict=True)]
    stretched = next((at for at, column in enumerate(columns) if not column.width), None)
    if stretched is not None:
        gaps = len(columns) - 1
        widths[stretched] = max(0, widths[stretched] + room - gaps - sum(widths))
    return widths


def _draw_row(
    screen: Screen, line: Box, columns: Sequence[Column], row: TableRow, *, chosen: bool = False
) -> None:
    texts = [drawable(text_of(words).replace("\n", " ")) for words in row.cells]
    widths = _widths(columns, texts, line.width)
    x = line.x
    for column, width, words, whole in zip(columns, widths, row.cells, texts, strict=True):
        text = clip(whole, width)
        start = x + width - len(text) if column.right else x
        if chosen:
            screen.write(start, line.y, text, Theme.CHOSEN)
        else:
            _write_runs(screen, start, line.y, text, words, row.tone)
        x += width + 1


def _write_runs(screen: Screen, x: int, y: int, text: str, words: Words, tone: Tone) -> None:
    """`text` is `words`, perhaps cut short."""
    for part, own_tone in runs(words, tone):
        length = len(drawable(part))
        x = screen.write(x, y, text[:length], style_of(own_tone))
        text = text[length:]


def _draw_empty(screen: Screen, area: Box, text: str) -> None:
    lines = text.split("\n")
    top = area.y + (area.height - len(lines)) // 2
    for row, line in enumerate(lines):
        style = Theme.TEXT if row else Theme.HEADING
        screen.write(area.x, top + row, line.center(area.width), style)


def _draw_section(screen: Screen, section: Section) -> None:
    lines = _lines_of(section)
    table = next((block for block in section.blocks if isinstance(block, DataTable)), None)
    title = text_of(section.title)
    if section.box:
        inside = panel(screen, section.box, title)
    else:
        table_rows = min(len(table.rows), MAX_WINDOW_ROWS) + _has_titles(table) if table else 0
        inside = popup(screen, section.width, len(lines) + table_rows, title)
    if section.footer:
        inside = inside._replace(height=inside.height - 1)
        foot = inside.y + inside.height
        draw_words(screen, inside.x, foot, section.footer, inside.width, Tone.PLAIN)
    for row, line in enumerate(lines[section.top : section.top + inside.height]):
        line(screen, inside.x, inside.y + row)
    if section.top + inside.height < len(lines):
        screen.write(inside.x + inside.width - 8, inside.y + inside.height, " more ▼ ", Theme.KEY)
    if table:
        rest = inside._replace(y=inside.y + len(lines), height=inside.height - len(lines))
        draw_table(screen, rest, table)


def _lines_of(section: Section) -> list[_Line]:
    width = section.box.width - 4 if section.box else section.width
    most = None if section.box else MAX_WINDOW_ROWS
    return [line for block in section.blocks for line in list(_lay_out(block, width))[:most]]


def _lay_out(block: Block, width: int) -> Iterator[_Line]:
    match block:
        case Subheading():
            yield partial(_write, text_of(block.words), Theme.HEADING)
        case Paragraph(words=tuple() | Styled(), centred=False):
            yield from _lines_in_tones(block, width)
        case Paragraph():
            for text in _paragraph_lines(text_of(block.words), block.margin, width):
                shown = text.center(width) if block.centred else text
                yield partial(_write, shown, style_of(block.tone))
        case Markup():
            yield from (partial(_write_markup, line) for line in block.text.strip("\n").split("\n"))
        case Picture(screen=Screen() as art):
            yield from (partial(_paste_row, art, width, row) for row in range(art.height))
        case Choices(look="menu"):
            yield from (partial(_draw_buttons, Choices([choice])) for choice in block.items)
        case Choices():
            yield partial(_draw_buttons, block)
        case Details():
            yield from (partial(_draw_detail, *item, width) for item in block.items)
        case Meter():
            yield partial(_draw_meter, block, width)
        case Field():
            yield partial(_draw_room_left, block, width)
            yield partial(_draw_field, block, width)


@lru_cache(maxsize=256)
def _paragraph_lines(text: str, margin: str, width: int) -> list[str]:
    first, *rest = wrap(text, width - len(margin))
    return [margin + first, *(" " * len(margin) + line for line in rest)]


def _lines_in_tones(block: Paragraph, width: int) -> Iterator[_Line]:
    """Wrapping changes only the spaces, so every other character is matched to its run in turn."""
    parts = (block.margin, block.tone), *runs(block.words, block.tone)
    own = (style_of(tone) for text, tone in parts for _ in "".join(drawable(text).split()))
    # A Greek word in two tones may be spelt longer than its parts are.
    styles = chain(own, repeat(style_of(block.tone)))
    for text in _paragraph_lines(text_of(block.words), block.margin, width):
        inked = [(at, char, next(styles)) for at, char in enumerate(text) if not char.isspace()]
        yield partial(_write_each, inked)


def _write_each(inked: Sequence[tuple[int, str, int]], screen: Screen, x: int, y: int) -> None:
    for at, char, style in inked:
        screen.write(x + at, y, char, style)


def _write(text: str, style: int, screen: Screen, x: int, y: int) -> None:
    screen.write(x, y, text, style)


def _write_markup(line: str, screen: Screen, x: int, y: int) -> None:
    write_markup(screen, x, y, line)


def _paste_row(art: Screen, width: int, row: int, screen: Screen, x: int, y: int) -> None:
    screen.paste(art, x + (width - art.width) // 2, y, Box(0, row, art.width, 1))


def _draw_buttons(choices: Choices, screen: Screen, x: int, y: int) -> None:
    for choice in choices.items:
        x = draw_key(screen, x, y, choice.key, text_of(choice.label)) + _BUTTON_GAP


def _draw_detail(label: str, words: Words, width: int, screen: Screen, x: int, y: int) -> None:
    text = clip(text_of(words), width - len(label) - 1)
    screen.write(x, y, label, Theme.LABEL)
    _write_runs(screen, x + width - len(text), y, text, words, Tone.STRONG)


def _draw_meter(block: Meter, width: int, screen: Screen, x: int, y: int) -> None:
    screen.write(x, y, clip(block.label, width - _METER_WIDTH - 1), Theme.TEXT)
    share = block.value / max(1, block.most)
    meter(screen, x + width - _METER_WIDTH, y, _METER_WIDTH, share, Theme.GOOD)


def _draw_room_left(field: Field, width: int, screen: Screen, x: int, y: int) -> None:
    typing = field.typing
    if typing.limit >= _WORTH_COUNTING and not field.secret:
        screen.write(x, y, f"{typing.limit - len(typing.text)} left".rjust(width), Theme.LABEL)


def _draw_field(field: Field, width: int, screen: Screen, x: int, y: int) -> None:
    # The cursor after a full line may stand in the window's margin.
    field.typing.draw(screen, x, y, min(field.typing.limit, width) + 1)
