"""Whatever a file or a browser says is read, or refused with its cause. Nothing else may raise."""

import asyncio
import contextlib
import io
import json
import logging
import re
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import quote_from_bytes

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi.art.colour_codes import has_colour_codes, to_ansi
from bbs.ansi.art.files import read_ans
from bbs.doors.kit import Refused, at_once
from bbs.doors.outside.files.own_scores import Place, ScoreFile
from bbs.doors.outside.score_patterns import check_patterns
from bbs.doors.quake.burglary import BARE, Plan, Ware, bot_raid, check, offers
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.plan import Fault, extended, with_box_at, with_piece
from bbs.sysop.installer import recipe
from bbs.sysop.installer.guess import guess
from bbs.sysop.installer.source import bring_in
from bbs.sysop.moving_in.roll import read_roll
from tests.support.board import PASSWORD
from tests.web.conftest import site, start_site  # noqa: F401

NO_OTHERS = st.nothing()


def share_of_examples(one_in):
    """For the slow ones, in either profile."""
    return settings(max_examples=settings.default.max_examples // one_in)


def joined(*pieces, others=NO_OTHERS, most=12):
    """Text or bytes made of these, and now and then of `others`."""
    piece = st.sampled_from(pieces)
    parts = st.lists(st.one_of(piece, piece, piece, others), max_size=most)
    return parts.map(pieces[0][:0].join)


@st.composite
def spoiled(draw, originals, patches):
    """One of `originals`, with a few short stretches replaced."""
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        patch = draw(patches)
        data = data[:at] + patch + data[at + draw(st.sampled_from([len(patch), 0, 9])) :]
    return data


@contextlib.contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


# Houses

NUMBERS = st.integers(-2, 30) | st.integers()
PLACES = st.tuples(NUMBERS, NUMBERS)
STORED_PLANS = st.fixed_dictionaries(
    {},
    optional={
        "version": st.integers(0, 2),
        "rooms": NUMBERS,
        "front": NUMBERS,
        "box": PLACES,
        "pieces": st.lists(st.tuples(st.sampled_from([*Ware, "moat"]), PLACES), max_size=3),
    },
)


@share_of_examples(4)
@given(STORED_PLANS)
def test_any_stored_plan_gets_a_verdict(stored):
    with contextlib.suppress(msgspec.ValidationError):
        verdict = at_once(check(msgspec.json.decode(json.dumps(stored), type=Plan)))
        assert verdict.accepted or verdict.why


@share_of_examples(20)
@given(st.randoms(use_true_random=True), st.integers(5, 60))
def test_any_house_that_can_be_built_is_stored_whole_and_its_raid_ends(dice, purchases):
    plan = BARE
    for _ in range(purchases):
        ware = dice.choice(offers(plan)).ware
        floor = sorted(lot.floor(plan.rooms))
        with contextlib.suppress(Fault):
            plan = with_box_at(plan, dice.choice(floor))
            place = dice.choice(floor)
            plan = with_piece(plan, ware, place) if ware.is_piece else extended(plan, ware)
    assert msgspec.json.decode(msgspec.json.encode(plan), type=Plan) == plan
    if at_once(check(plan)).accepted:
        assert at_once(bot_raid(plan, purchases)).seconds <= 90


# Files

CELLS = joined(
    *[
        "Ann",
        "bob",
        "BOB",
        "Zoë",
        "guest",
        "A b",
        "x" * 40,
        "10",
        "255",
        "-1",
        "1e3",
        "²",
        "9" * 30,
    ],
    *["2026-03-11", "11/03/2026", "31 Feb 26", "0000-00-00", "46000", "1772000000", "Mar", "00:00"],
    *['"', " ", "\0", "\n"],
    others=st.text(max_size=2),
    most=2,
)


@given(
    st.lists(st.lists(CELLS, max_size=4), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp437"]),
    st.sampled_from([None, None, "%d/%m/%Y"]),
)
def test_any_list_of_members(rows, comma, encoding, date_format):
    text = "\r\n".join(map(comma.join, [["Handle", "Level", "Joined"], *rows]))
    with contextlib.suppress(Refused):
        roll = read_roll(text.encode(encoding, "replace"), {}, date_format)
        handles = [each.handle.lower() for each in roll.newcomers]
        assert len(handles) == len(set(handles))
        assert all(handle.isprintable() and handle == handle.strip() for handle in handles)


RECIPES = [path.read_bytes() for path in sorted(Path(recipe.__file__).parent.glob("recipes/*"))]
TOML = joined(
    *b"""[ ] [[steps]] [door] { } {file} " ' ''' = . , # -1 1e999 true 1979-05-27""".split(),
    *[b"do", b"files", b"\n", b"\r", b"\\u0000", b"\xef\xbb\xbf"],
    others=st.binary(max_size=2),
    most=3,
)


@given(spoiled(RECIPES, TOML))
def test_any_recipe(data):
    with scratch() as folder:
        (path := folder / "game.toml").write_bytes(data)
        try:
            door = recipe.read_recipe(path).instructions.door
        except Refused as refused:
            assert "game.toml" in str(refused)  # noqa: PT017
        else:
            assert door.keys() & {"command", "dos"}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    return data.getvalue()


GAME = {"GAME/GAME.EXE": b"MZ" + bytes(70) + b"DOOR.SYS", "GAME/é/": b"", "READ.ME": b"Hello"}
ZIPS = [zipped(GAME), zipped({"IN.ZIP": zipped(GAME), "run": b"#!/bin/sh"}, zipfile.ZIP_STORED)]
NAMES = joined("a", "A", "/", "\\", ".", "..", "bin", "x.zip", "G.EXE", "C:", " ", most=5)
CONTENTS = st.sampled_from([b"", b"MZ", b"#!", ZIPS[0]])


@given(
    spoiled(ZIPS, st.binary(min_size=1, max_size=4))
    | st.dictionaries(NAMES.filter(bool), CONTENTS, max_size=4).map(zipped)
)
def test_any_zip_stays_in_its_folder(data):
    with scratch() as folder:
        (archive := folder / "game.zip").write_bytes(data)
        (inside := folder / "scratch").mkdir()
        with contextlib.suppress(Refused):
            guess(bring_in(str(archive), inside))
        assert {*folder.iterdir(), *inside.iterdir()} == {archive, inside, inside / "files"}


PATTERNS = joined(
    *[
        r".",
        r".*",
        r".+?",
        r"\S+",
        r"\d+",
        r"[0-9,]+",
        r"\C",
        r"\pL",
        r"^",
        r"$",
        r"\b",
        r"|",
        r"(",
        r")",
        r"?",
        r"{2}",
        r"(?i)",
        r"(?P<tm>.*)",
        r"(?P<time>\d*)",
        r"é",
    ],
    others=st.text(max_size=1),
    most=2,
)
SCORES = joined(
    *[b"Ann", b" ", b"12", b"1,000", b"9" * 16, b"\n", b"\n", b"\xc3\xa9", b"\x82", b"\x1b[1m"],
    *[b"20261131000000", b"00010000000000", b"|14"],
    others=st.binary(max_size=2),
)


@given(st.lists(PATTERNS, min_size=4, max_size=4), SCORES, st.booleans())
def test_any_score_pattern_on_any_file(parts, data, is_log):
    pattern = "{}(?P<name>{}){}(?P<score>{})".format(*parts)
    with scratch() as folder, contextlib.suppress(Refused):
        (folder / "scores").write_bytes(data)
        check_patterns(pattern, "")
        for each in ScoreFile(folder, "scores", is_log, pattern, "", ()).read(Place()).found:
            assert each.name.isprintable()
            assert abs(each.score) < 1 << 63


COLOURED = joined(
    *b"| |07 |14 |23 |31 |CL |CR @ @X @X1F @X00 @0E@ @CLS@ \x01 \x01r \x01l \x01[".split(),
    *[b"\x01\xff", b"Hi", b" ", b"\r\n"],
    others=st.binary(max_size=2),
    most=30,
)


@given(COLOURED)
def test_any_colour_codes_make_a_whole_picture_or_are_left_alone(data):
    if not has_colour_codes(data):
        assert to_ansi(data) == data
    with contextlib.suppress(Refused):
        art = read_ans(b"|07x" + data + b"\r\nx")
        assert [len(row) for row in art.rows] == [art.width] * art.height


# Browsers


def errors_in(caplog):
    errors = [each for each in caplog.records if each.levelno >= logging.ERROR]
    caplog.clear()
    return [logging.Formatter().format(each) for each in errors]


TEXTS = st.text(max_size=4) | st.sampled_from(["", "enter", "1", "counter", "\ud800", "\r\n"])
VALUES = TEXTS | st.booleans() | st.integers(-1, 80) | st.integers() | st.none() | st.floats()
FIELDS = {
    "hello": {"token": TEXTS, "door": TEXTS, "daily": TEXTS, "browser": TEXTS},
    "press": {"key": st.characters() | TEXTS, "held": st.booleans()},
    "release": {"key": st.characters() | TEXTS},
    "paste": {"text": st.text()},
    "point": {"x": st.integers(0, 80), "y": st.integers(0, 24), "finger": st.booleans()},
    "view": {"html": st.booleans()},
    "tap": {"act": TEXTS, "serial": st.integers(0), "text": TEXTS},
    "away": {"hidden": st.booleans()},
    "mute": {},
}


def messages(kind):
    fields = {name: st.one_of(*[value] * 9, VALUES) for name, value in FIELDS[kind].items()}
    return st.fixed_dictionaries({"type": st.just(kind), **fields})


@share_of_examples(4)
@given(
    hello=messages("hello") | st.just({"type": "hello", "door": "", "html": True}),
    rest=st.lists(st.sampled_from([*FIELDS]).flatmap(messages), max_size=8),
)
async def test_any_messages_from_a_browser(site, caplog, hello, rest):  # noqa: F811
    line = await site.open("/call")
    with contextlib.suppress(ConnectionError):
        for message in hello, *rest:
            await line.socket.send_str(json.dumps(message))
            await site.board.settle()
    await line.socket.close()
    # Long enough for its node to be let go, and for its address to be forgiven.
    await site.board.skip(120)
    assert not errors_in(caplog)


TYPED = st.sampled_from([b"ann", b"ANN ", b"on", b"/today", b"<b>"]) | st.binary(max_size=6)
TYPED |= st.text(max_size=6).map(str.encode)
FORMS = st.dictionaries(
    st.sampled_from(["handle", "password", "again", "note", "stay", "next", "browser", "token"]),
    TYPED,
)
COOKIES = joined(
    *[b"LASTING=", b"PASS=", b"; ", b'"', b"\\", b"\\377", b"=", b"abc", b"\xff", b"\xc3\xa9"],
    others=st.binary(max_size=2).map(lambda data: re.sub(rb"[\0-\x1f\x7f]", b"", data)),
    most=6,
)


@share_of_examples(2)
@given(
    path=st.sampled_from(["/login", "/signup", "/logout"]),
    form=FORMS,
    cookie=COOKIES,
    knows_password=st.booleans(),
)
async def test_any_form_with_any_cookies(site, caplog, path, form, cookie, knows_password):  # noqa: F811
    await site.board.add_member("ann")
    right = {"handle": b"ann", "password": PASSWORD.encode()}
    form = form | right if knows_password else form
    body = "&".join(f"{name}={quote_from_bytes(value)}" for name, value in form.items())
    cookie = cookie.replace(b"LASTING", b"latchkey-%d" % site.port)
    cookie = cookie.replace(b"PASS", b"latchkey-pass-%d" % site.port)
    reply = await raw_request(site, f"POST {path}", cookie, body)
    assert int(reply[9:12]) < 500, reply
    is_let_in = re.search(rb"Set-Cookie: latchkey[-\w]*=\w", reply)
    assert knows_password or path == "/signup" or not is_let_in
    assert (await raw_request(site, "GET /", cookie)).startswith(b"HTTP/1.1 200")
    await site.board.skip(600)
    assert not errors_in(caplog)


async def raw_request(site, line, cookie, body=""):  # noqa: F811
    """A client library would refuse to send some of these cookies."""
    head = (
        f"{line} HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nConnection: close\r\n"
        f"Content-Length: {len(body)}\r\nCookie: "
    )
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    with contextlib.closing(writer):
        writer.write(head.encode() + cookie + f"\r\n\r\n{body}".encode())
        return await reader.read()
