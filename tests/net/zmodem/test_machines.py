"""Properties of the state machines, with no I/O and no clock."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.net.zmodem import Arrival, Ending, Receiver, Sender
from bbs.net.zmodem.decoder import MAX_SUBPACKET, Decoder, Trouble
from bbs.net.zmodem.frames import CANCEL, Crc, End, Header, Kind, Subpacket
from bbs.net.zmodem.transfer import MAX_SETBACKS, SPARE_BYTES

LIMIT = 3000

crcs = st.sampled_from(Crc)
headers = st.builds(Header, st.sampled_from(Kind), st.integers(0, 9) | st.integers(0, 2**32 - 1))
subpackets = st.builds(Subpacket, st.binary(max_size=9), st.sampled_from(End))
frames = st.builds(
    lambda crc, header, data: b"".join(part.in_binary(crc) for part in (header, *data)),
    crcs,
    headers,
    st.lists(subpackets, max_size=3),
)
scraps = st.sampled_from([b"*\x18A", b"**\x18B", b"*\x18C", b"\x18", b"\x18h", b"\x11", b"OO"])
streams = st.lists(st.binary() | scraps | frames | headers.map(Header.in_hex), max_size=20)


def frame(kind, value, data, end=End.ZCRCW):
    return b"".join(p.in_binary(Crc.BITS_32) for p in (Header(kind, value), Subpacket(data, end)))


def wait_out(transfer):
    """The seconds of silence after which `transfer` has ended."""
    waited = 0
    while not transfer.ending:
        waited += transfer.timeout
        transfer.silence()
        assert waited <= 300
    return waited


def converse(data, carry):
    sender = Sender("a.txt", data)
    receiver = Receiver(len(data))
    outward = sender.start()
    inward = receiver.start()
    while not (sender.ending and receiver.ending):
        if outward or inward:
            outward, inward = sender.feed(carry(inward)), receiver.feed(carry(outward))
        else:
            outward = sender.silence()
            inward = receiver.silence()
    return sender, receiver


def damaging(dice, one_in):
    def carry(data):
        data = bytearray(data)
        while data and dice.random() < len(data) / (len(data) + one_in):
            at = dice.randrange(len(data))
            data[at : at + dice.choice((0, 1, 1, 30))] = dice.randbytes(dice.choice((0, 1, 1, 5)))
        return bytes(data)

    return carry


@given(st.binary(max_size=MAX_SUBPACKET), st.integers(0, 2**32 - 1), crcs, st.sampled_from(End))
def test_frames_read_back(data, position, crc, end):
    parts = [Header(Kind.ZDATA, position), Subpacket(data, end)]
    assert list(Decoder().feed(b"".join(part.in_binary(crc) for part in parts))) == parts


@given(streams, st.integers(1, 20))
def test_decoding_does_not_depend_on_how_bytes_are_split(pieces, size):
    data = b"".join(pieces).replace(b"\x11", b"").replace(b"\x18" * 5, b"")
    decoder = Decoder()
    split = [e for at in range(0, len(data), size) for e in decoder.feed(data[at : at + size])]
    assert split == list(Decoder().feed(data))


@given(streams, st.booleans())
def test_arbitrary_bytes_give_the_receiver_files_or_an_ending(pieces, in_file):
    receiver = Receiver(10, max_files=2)
    for piece in [frame(Kind.ZFILE, 0, b"a\0")] * in_file + pieces:
        receiver.feed(piece)
    wait_out(receiver)
    assert len(receiver.arrivals) <= 2
    assert all(len(arrival.data or b"") <= 10 for arrival in receiver.arrivals)


@given(streams, st.booleans())
def test_arbitrary_bytes_give_the_sender_an_ending(pieces, offered):
    sender = Sender("a.txt", b"some text")
    for piece in [Header(Kind.ZRINIT, 4).in_hex()] * offered + pieces:
        sender.feed(piece)
    assert wait_out(sender) <= 120


def test_an_offer_has_a_date_field():
    offer = Sender("a.txt", b"some text").feed(Header(Kind.ZRINIT).in_hex())
    details = next(event for event in Decoder().feed(offer) if isinstance(event, Subpacket))
    assert details.data == b"a.txt\x009 0\x00"


@pytest.mark.parametrize("one_in", [20_000, 3000, 200])
def test_a_damaged_line_delivers_the_exact_file_or_none(one_in):
    delivered = 0
    for seed in range(100):
        dice = random.Random(seed)
        data = dice.randbytes(dice.randrange(12_000))
        sender, receiver = converse(data, damaging(dice, one_in))
        assert receiver.arrivals in ([], [Arrival("a.txt", data)])
        delivered += len(receiver.arrivals)
        assert receiver.arrivals or sender.ending is not Ending.DONE
    assert delivered >= {20_000: 100, 3000: 95, 200: 1}[one_in]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_a_cancel_is_heard_however_it_is_split(size):
    receiver = Receiver(LIMIT)
    receiver.feed(frame(Kind.ZFILE, 0, b"a\0") + frame(Kind.ZDATA, 0, b"half", End.ZCRCG))
    for at in range(0, len(CANCEL), size):
        receiver.feed(CANCEL[at : at + size])
    assert (receiver.ending, receiver.arrivals) == (Ending.CANCELLED, [])


@pytest.mark.parametrize("key", [b"\x1b", b"\x03", b"\x18"])
@pytest.mark.parametrize("make", [lambda: Receiver(LIMIT), lambda: Sender("a", b"")])
def test_one_key_backs_out_before_the_terminal_has_answered(make, key):
    transfer = make()
    assert transfer.feed(b"\x1b[24;80R") == b""
    assert (transfer.feed(key), transfer.ending) == (CANCEL, Ending.CANCELLED)


def test_a_file_picker_may_stay_open_for_five_minutes():
    receiver = Receiver(LIMIT)
    assert (wait_out(receiver), receiver.ending) == (300, Ending.UNANSWERED)


def test_an_upload_that_stops_half_way_is_given_up_in_half_a_minute():
    receiver = Receiver(LIMIT)
    receiver.feed(frame(Kind.ZFILE, 0, b"a\x008") + frame(Kind.ZDATA, 0, b"half", End.ZCRCG))
    assert (wait_out(receiver), receiver.ending, receiver.arrivals) == (30, Ending.STALLED, [])


def test_a_file_that_understates_its_size_is_cut_off_at_the_limit():
    receiver = Receiver(LIMIT)
    receiver.feed(frame(Kind.ZFILE, 0, b"a\x001"))
    assert receiver.feed(frame(Kind.ZDATA, 0, bytes(LIMIT + 1))) == CANCEL
    assert (receiver.ending, receiver.arrivals) == (Ending.TOO_MUCH, [])


def test_a_name_is_only_its_last_part():
    receiver = Receiver(LIMIT)
    receiver.feed(frame(Kind.ZFILE, 0, b"../x\\a.txt\0") + Header(Kind.ZEOF).in_hex())
    assert receiver.arrivals == [Arrival("a.txt", b"")]


def test_endless_headers_are_given_up():
    receiver = Receiver(LIMIT)
    reply = receiver.feed(Header(Kind.ZRQINIT).in_hex() * 1000)
    assert (receiver.ending, reply.count(b"**")) == (Ending.GARBLED, MAX_SETBACKS)


def test_endless_noise_is_given_up():
    receiver = Receiver(LIMIT)
    for _ in range((SPARE_BYTES + 2 * LIMIT) // 1000 + 1):
        receiver.feed(b"x" * 1000)
    assert receiver.ending is Ending.TOO_MUCH


def test_an_endless_subpacket_is_not_held():
    decoder = Decoder()
    assert list(decoder.feed(Header(Kind.ZDATA).in_binary(Crc.BITS_32)))
    for _ in range(100):
        assert list(decoder.feed(b"x" * 1000)) in ([], [Trouble.DAMAGED])
        assert len(decoder.held) <= 2 * MAX_SUBPACKET + 2
