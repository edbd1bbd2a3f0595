import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Click, Held, Released
from bbs.ansi.glyphs import Charset
from bbs.ansi.input.decoder import KeyDecoder
from bbs.ansi.input.releases import ReleaseMode, ReleaseTracker
from bbs.ansi.input.reports import Report

BEGUN = "\x1b[<0;8c"


def heard(*reads):
    """Each read is a string, or the seconds that pass before the next."""
    decoder = KeyDecoder()
    tracker = ReleaseTracker(ReleaseMode.SYNCTERM)
    now = 0
    keys = []
    for read in reads:
        now += 0 if isinstance(read, str) else read
        for event in decoder.feed(read.encode()) if isinstance(read, str) else ():
            if isinstance(event, Report):
                tracker.note(event)
            else:
                keys += tracker.mark(event, now)
    return [f"-{k.key}" if isinstance(k, Released) else "+" * isinstance(k, Held) + k for k in keys]


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        # The first five are as SyncTERM 1.10a sent them.
        (["\x1b[=17Kw", 1, "\x1b[A", "\x1b[=103K", 1, "\x1b[=17k\x1b[=103k"], "+w +up -w -up"),
        (["\x1b[=42K", "D", "\x1b[=32K", "\x1b[=42k\x1b[=32k"], "+D -d"),
        (["8\x1b[=69;72K", "\x1b[=69;72k"], "+8 -8"),
        (["a", "\x1b[=30K", 1, "\x1b[=30k\x1b[=30Ka", "\x1b[=30k"], "+a -a +a -a"),
        (["\x1b[=28K", "\x1b[=28k", 1, "z\x1b[=17K", 1, "z", "\x1b[=17k"], "+z +z -z"),
        (["\x1b[=17K\x1b[=17kw"], "+w -w"),
        (["w", 1, "\x1b[=30Ka"], "+w -w +a"),
        (["\x1b[=29K\x1b[=45K\x18\x1b[=29;45k"], "ctrl+x"),
    ],
)
def test_syncterms_reports_are_paired_with_its_keys_in_either_order(reads, keys):
    assert heard(BEGUN, *reads) == keys.split()


def test_a_key_from_before_reports_began_promises_no_release():
    assert heard("w", BEGUN, "\x1b[=17k") == ["w"]


@given(
    st.lists(st.tuples(st.sampled_from("wasd"), st.integers(0, 2), st.sampled_from([0, 0.1, 1])))
)
def test_after_any_taps_no_key_is_left_held(taps):
    reads = []
    for key, place, gap in taps:
        reports = [f"\x1b[={ord(key) - 80}K", f"\x1b[={ord(key) - 80}k"]
        reads += [*reports[:place], key, *reports[place:], gap]
    assert heard(BEGUN, *reads) == [sign + key for key, _, _ in taps for sign in "+-"]


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ("\x1b[120;133u", "ctrl+x"),
        ("\x1b[27u", "esc"),
        ("\x1b[9;2u", "shift+tab"),
        ("\x1b[119;1:2u", "w"),
        ("\x1b[57419u", "up"),
        ("\x1b[5;1:2~", "pgup"),
        ("\x1b[<64;9;9M", "up"),
        ("\x1b[Ma))", "down"),
    ],
)
def test_kittys_keys_and_the_wheel_are_plain_keys_however_they_are_split(sent, key):
    for cut in range(len(sent)):
        decoder = KeyDecoder(Charset.UTF8)
        assert decoder.feed(sent[:cut].encode()) + decoder.feed(sent[cut:].encode()) == [key]


@pytest.mark.parametrize("sent", [b"\x1b[<2;5;3M\x1b[<2;5;3m", b'\x1b[M"%#\x1b[M#%#'])
def test_a_click_in_either_form_is_one_click_and_no_keys(sent):
    (click,) = KeyDecoder().feed(sent)
    assert (type(click), click.x, click.y, click.right) == (Click, 4, 2, True)
