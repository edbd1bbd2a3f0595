"""A bulletin as the files that a sysop can publish: ANSI art, plain text and a web page."""

import textwrap
from collections.abc import Iterator
from datetime import date
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from bbs.ansi import Screen
from bbs.ansi.art.sauce import Sauce, write_sauce
from bbs.ansi.output.renderer import as_ans
from bbs.board.setup.config import About
from bbs.features.bulletins.content import RANKED, dateline, sections
from bbs.features.bulletins.view import lay_out
from bbs.runtime.slices import Work
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.ui.html import as_html

_WIDTH = 76
_ROWS_AT_A_TIME = 4
_BULLETS = {Kind.RECORD: "! ", Kind.ITEM: "* ", Kind.QUOTE: "    ", Kind.TEXT: ""}


def files(bulletin: Bulletin, about: About) -> Work[dict[str, bytes]]:
    """Each file's contents, by its name."""
    art = yield from _ans(bulletin, about)
    text = as_text(bulletin, about)
    yield
    contents = {"ans": art, "txt": text.encode(), "html": _html(bulletin, about).encode()}
    return {f"{bulletin.day}.{suffix}": data for suffix, data in contents.items()}


def _ans(bulletin: Bulletin, about: About) -> Work[bytes]:
    sheet = yield from lay_out(sections(bulletin, {}), dateline(bulletin), about.name)
    body = b""
    strip = Screen(sheet.width, 0)
    for top in range(0, sheet.height, _ROWS_AT_A_TIME):
        strip.rows = sheet.rows[top : top + _ROWS_AT_A_TIME]
        body += as_ans(strip)
        yield
    sauce = Sauce(
        title=f"Bulletin for {bulletin.day}",
        author=about.sysop,
        group=about.name,
        day=date.fromisoformat(bulletin.day),
        width=sheet.width,
        height=sheet.height,
    )
    return write_sauce(body, sauce)


def _captioned(line: Line) -> str:
    return f"{line.text} ({line.figure})" if line.figure else line.text


def as_text(bulletin: Bulletin, about: About) -> str:
    """The bulletin as plain text."""
    return "".join(f"{line}\n" for line in _text(bulletin, about))


def _text(bulletin: Bulletin, about: About) -> Iterator[str]:
    yield from (f"{about.name}: nightly bulletin", dateline(bulletin), "=" * _WIDTH)
    for kind, run in groupby(bulletin.lines, lambda line: line.kind):
        if kind in RANKED:
            yield f"  {RANKED[kind]}"
        for line in run:
            if kind is Kind.SECTION:
                yield from ("", _captioned(line), "-" * len(_captioned(line)))
            elif kind is Kind.TABLE:
                yield _captioned(line)
            elif kind in RANKED:
                yield f"    {line.text + ' ':.<26} {line.figure}"
            else:
                first = _BULLETS[kind]
                later = " " * len(_BULLETS[kind])
                yield from textwrap.wrap(
                    line.text, _WIDTH, initial_indent=first, subsequent_indent=later
                )


def _html(bulletin: Bulletin, about: About) -> str:
    """It may be published anywhere, so its handles link to nothing."""
    page = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    body = as_html(sections(bulletin, {}))
    return page.substitute(name=escape(about.name), dateline=dateline(bulletin), sections=body)
