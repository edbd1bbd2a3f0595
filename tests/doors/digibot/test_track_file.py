"""Track files, through the check that every way of sending one ends in."""

import csv
import io
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Screen
from bbs.doors.digibot.rules.track import KINDS, Heading, Place, Track
from bbs.doors.digibot.track_file import read_track, write_track
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.kit import Refused, at_once

HEAD = "Title: Round the wall\nDescription: The flag, alas, is behind the wall.\nStart: 1,1 E\n"
GRID = """\
| XX | XX | XX | XX | XX |
| XX | -- | XX | FE | XX |
| -- | -- | -- | -- | -- |
| XX | <> | XX | XX | XX |
"""
SOLUTION = "Solution:\nright; forward; left; forward 2; left; forward\n"
CLEAN = HEAD + GRID + SOLUTION


def check(text):
    return at_once(TRACKS.check(text if isinstance(text, bytes) else text.encode()))


def separated(separator, grid=GRID):
    return "".join(separator.join(re.findall(r"[^|\s]+", row)) + "\n" for row in grid.splitlines())


def mailed(text, margin):
    lines = (part for line in text.splitlines() for part in textwrap.wrap(line, margin))
    return "".join(f"> {line}\n" for line in lines)


def spreadsheet(delimiter, *, split_labels=False, quoting=csv.QUOTE_MINIMAL):
    rows = [
        line.strip("| ").split(" | ") if line[0] == "|" else line.split(": ", int(split_labels))
        for line in CLEAN.splitlines()
    ]
    out = io.StringIO()
    padded = [row + [""] * (6 - len(row)) for row in rows]
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows(padded)
    return out.getvalue()


def test_a_good_track():
    checked = check(CLEAN)
    assert checked.title == "Round the wall"
    assert list(checked.facts.items()) == [("statements", 6), ("steps", 7)]
    assert (checked.text, checked.public_text) == (CLEAN, HEAD + GRID)


SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "bom": CLEAN.encode("utf-8-sig"),
    "double spaced": CLEAN.replace("\n", "  \n\n"),
    "indented": textwrap.indent(CLEAN, "\t "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "case": CLEAN.replace("Title", "TITLE").replace("Start", "start").replace(GRID, GRID.lower()),
    "label spacing": CLEAN.replace(": ", " :"),
    "values below labels": CLEAN.replace(": ", ":\n"),
    "solution beside label": CLEAN.replace("Solution:\n", "Solution: "),
    "solution without colon": CLEAN.replace("Solution:", "SOLUTION"),
    "wrapped description": CLEAN.replace("alas, ", "alas,\n"),
    "solution first": SOLUTION + HEAD + GRID,
    "solution above grid": HEAD + SOLUTION + GRID,
    "grid first": GRID + HEAD + SOLUTION,
    "fields last": GRID + SOLUTION + HEAD,
    "stray lines": 'Subject: my track\nHi, "sysop\n-----------\n\n' + CLEAN,
    "extra fields": HEAD.replace("Start", "Author: me\nStart") + "Track:\n" + GRID + SOLUTION,
    "mail quotes": textwrap.indent(CLEAN, "> > "),
    "signature": CLEAN + "-- \nSent from my desk\n",
    "sign-off": CLEAN + "\nCheers,\nAl\n",
    "sent from": CLEAN + "\nSent from my desk\n",
    "forwarded": "---------- Forwarded message ----------\n" + GRID + HEAD + SOLUTION,
    "stray words like labels": "Title\nStart 2 of my series, with its\nsolution\nName: Al\n"
    + CLEAN,
    "stray words like squares": "xxxx\n" + CLEAN,
    "stray squares above rows": "A1 A2\nhello\n" + GRID + HEAD + SOLUTION,
    "bullets": textwrap.indent(HEAD, "•\t") + GRID + SOLUTION,
    "markdown headings": "# " + CLEAN.replace("Solution:", "## Solution"),
    "underlined": CLEAN.replace("Solution:\n", "Solution:\n=========\n") + "* * *\n",
    "other labels": CLEAN.replace("Title:", "Name -").replace("Solution", "Program"),
    "label with a reminder": CLEAN.replace("Start:", "Start (column, row):"),
    "double bars": CLEAN.replace("|", "║"),
    "one column of packed rows": (HEAD + separated("") + SOLUTION).replace("\n", ",,\n"),
    "fenced": f"```\n{CLEAN}```\n",
    "markdown table": CLEAN.replace("XX |\n", "XX |\n|---|---|---|---|---|\n", 1),
    "ruled table": CLEAN.replace("|\n", "|\n+----+----+----+----+----+\n"),
    "word dashes": CLEAN.replace("--", "–").encode("cp1252"),
    "doubled dashes": CLEAN.replace("--", "––"),
    "html": CLEAN.replace("<>", "&lt;&gt;"),
    "colour codes": CLEAN.replace("Title:", "\x1b[1mTitle:\x1b[0m"),
    "packed word dashes": HEAD + separated("").replace("--", "—") + SOLUTION,
    "packed under a rule": "-" * 30 + "\n" + separated("") + HEAD + SOLUTION,
    "one column": "".join(f'"{line}",,\n' for line in CLEAN.splitlines()),
    "statements in cells": HEAD + separated(",") + SOLUTION.replace("; ", ",").replace(" ", ","),
    **{f"separator {s!r}": HEAD + separated(s) + SOLUTION for s in ("", *" \t,;|", ", ", "  ")},
    **{f"sheet {d!r}": spreadsheet(d) for d in ",;\t"},
    **{f"sheet {d!r} of labels": spreadsheet(d, split_labels=True) for d in ",;\t"},
    "sheet all quoted": spreadsheet(",", split_labels=True, quoting=csv.QUOTE_ALL),
    "sheet without colons": spreadsheet("\t", split_labels=True).replace("Solution:", "Solution"),
}


@pytest.mark.parametrize("name", SAME)
def test_reads_the_same_however_it_is_saved(name):
    assert check(SAME[name]) == check(CLEAN)


@pytest.mark.parametrize(
    "start",
    [
        *("1,2 E", "1, 2, e", "(1,2) East", "1 2 E", "1;2;E", "1,2E", "E 1,2", "1-2 right"),
        *("column 1, row 2, facing east", "row 2, col 1, E", "x=1 y=2 E", "1,2\nDirection: E"),
        *("1,2\nEast", "1,2\nHeading: E", "1,2 and it's facing E", "\uff11,\uff12 \uff25"),
    ],
)
def test_spellings_of_the_start(start):
    track = at_once(read_track(CLEAN.replace("1,1 E", start).encode())).track
    assert (track.start, track.heading) == ((1, 2), Heading.E)


@pytest.mark.parametrize("width", [12, 15, 16, 20, 24])
@pytest.mark.parametrize("margin", [50, 60, 61, 72, 76])
def test_rows_that_mail_has_wrapped(width, margin):
    grid = (("--",) * (width - 1) + ("FE",), *[("XX",) * width] * 2)
    text = write_track(Track("Wide", "A hall.", grid, Place(0, 0), Heading.E), "forward 23")
    assert check(mailed(text, margin)).text == text


@pytest.mark.parametrize("margin", range(50, 78, 3))
def test_a_solution_that_mail_has_broken_in_the_middle_of_a_statement(margin):
    idle = "if not wall; back 2; end; while door; end; repeat 4; left; end; to idle; end; "
    text = CLEAN.replace("right;", f"{idle * 2}right;".replace("to idle", "to rest", 1))
    assert check(mailed(text, margin)).facts == check(text).facts


@pytest.mark.parametrize("padding", ["#" * 65536, "# pad\n" * 20000], ids=["one", "many"])
def test_a_file_may_be_64_kib_however_its_comments_are_laid_out(padding):
    text = CLEAN + padding
    assert check(text[:65536]) == check(CLEAN)
    with pytest.raises(Refused, match="64 KiB"):
        check(text[:65537])


def test_a_comment_is_not_taken_for_a_label():
    commented = CLEAN.replace("right;", "# Start: turn\n# heading: south\nright;")
    assert check(commented).text == commented


@pytest.mark.parametrize(("width", "height"), [(3, 3), (24, 3), (3, 18), (24, 18)])
def test_the_smallest_and_largest_tracks_and_those_just_beyond(width, height):
    def sized(width, height):
        grid = (("--", "FE", *["XX"] * (width - 2)), *[("--",) * width] * (height - 1))
        return write_track(Track("T", "D", grid, Place(0, 0), Heading.E), "forward")

    assert check(sized(width, height)).remark.startswith(f"{width}x{height} ")
    beyond = {3: 2, 24: 25, 18: 19}
    for size in ((beyond[width], height), (width, beyond[height])):
        with pytest.raises(Refused, match="not {}x{}".format(*size)):
            check(sized(*size))


def test_procedures_may_be_named_like_squares_and_labels():
    text = "to a1; right; end\nto a2; forward; end\nto start; left; end\na1; a2\nstart\n"
    assert check(f"{HEAD}{GRID}Solution:\n{text}forward 2; left; a2").facts["steps"] == 7


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("| FE |", "| FX |", 5, "'FX' in column 3"),
        ("| XX | XX | XX | XX | XX |", "| XX | W | W | W | W |", 4, "'W' in column 1"),
        ("| -- | -- | -- | -- | -- |", "| - | - | - | - | - |", 6, "'-' in column 0"),
        ("forward 2", "forward\n2", 10, "a number goes after"),
        ("| FE |", "| -- |", 4, "needs an end flag"),
        ("| <> |", "| FE |", 7, "second end flag"),
        ("| <> |", "|", 7, "has 4 squares, but others have 5"),
        ("| XX | <>", "oops\n| XX | <>", 7, "isn't one"),
        (GRID, "|--|FE|\n|--|--|\n|--|--|\n", 4, "not 2x3"),
        (GRID, GRID + "|XX|XX|XX|XX|XX|\n" * 15, 4, "not 5x19"),
        (GRID, "", None, "no rows"),
        ("1,1 E", "0,0 E", 3, "is on XX"),
        ("1,1 E", "5,1 E", 3, "outside"),
        ("1,1 E", "-1,2 E", 3, "outside"),
        ("1,1 E", "1,1", 3, "N, S, E or W"),
        ("1,1 E", "1,1 north east", 3, "N, S, E or W"),
        ("Title: Round the wall\n", "", None, "title is missing"),
        ("Round the wall", "", 1, "title is empty"),
        ("Round the wall", "x" * 61, 1, "may have 60"),
        ("Round the wall", "a\x18b", 1, "control character"),
        ("Start", "Title: Another\nStart", 3, "already a Title, on line 1"),
        (SOLUTION, "", None, "solution is missing"),
        ("; left; forward 2", "\n\nleft\nforwad 2", 12, 'Did you mean "forward"'),
        ("forward; left", "\nforward 2; left", 10, "fell into the hole at 1,3"),
        ("forward 2", "forward", 9, "ended before"),
        ("right;", "while not flag; left; end;", 9, "10,000 steps"),
        ("right;", "#" * 65536, None, "64 KiB"),
    ],
)
def test_refusals_name_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(Refused) as raised:
        check(CLEAN.replace(old, new))
    assert cause in raised.value.cause
    assert raised.value.line == line


def test_a_copy_under_another_title_has_the_same_fingerprint():
    copy = CLEAN.replace("Round", "Past").replace("forward 2", "forward; forward")
    assert check(copy).fingerprint == check(CLEAN).fingerprint
    assert check(CLEAN.replace("<>", "XX")).fingerprint != check(CLEAN).fingerprint


def test_the_preview_shows_the_description_and_then_the_solution_to_its_end():
    screen = Screen()
    frames = [screen.text() for _ in TRACKS.preview(CLEAN, screen)]
    assert "The flag, alas" in frames[0]
    assert "Made it! 6 statements, 7 steps." in frames[-1]


def test_the_preview_of_a_long_run_is_over_within_a_minute():
    text = CLEAN.replace("right;", "repeat 9; back 999; end; right;")
    assert sum(TRACKS.preview(text, Screen())) < 60


PIECES = st.binary(max_size=6) | st.sampled_from(
    [piece.encode() for piece in (*'\n|,;"\t#:>–', "Title:", "Solution:", "XX", "--", "to a", "9")]
)


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from([CLEAN, spreadsheet(","), SAME["separator ''"]])).encode()
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(PIECES) + data[at + draw(st.integers(0, 4)) :]
    return data


@given(st.binary() | damaged_files())
def test_any_bytes_give_a_clear_refusal_or_a_track_that_reads_back(data):
    try:
        checked = check(data)
    except Refused as refusal:
        cause = refusal.cause
    else:
        assert check(checked.text) == checked
        return
    assert cause
    assert cause.isprintable()


PROSE = st.text(st.sampled_from('aX-1 ,;:"#|>é*'), min_size=1, max_size=40).map(
    lambda text: " ".join(text.split()) or "a"
) | st.sampled_from(["XX,XX,XX,", "Start: 2,2 N", "A1 A2 A3", "**bold**", "a &lt; b"])


@given(PROSE, PROSE, st.integers(3, 24), st.integers(3, 18), st.randoms())
def test_any_track_reads_back_as_it_was_written(title, description, width, height, random):
    choices = [square for square in KINDS if square != "FE"] + ["--"] * 40
    squares = ["--", "FE", *random.choices(choices, k=width * height - 2)]
    grid = tuple(tuple(squares[at : at + width]) for at in range(0, len(squares), width))
    track = Track(title, description, grid, Place(0, 0), Heading.E)
    assert at_once(read_track(write_track(track, "forward").encode())).track == track
