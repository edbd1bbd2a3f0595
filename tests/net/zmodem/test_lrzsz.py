"""Our state machines against lrzsz, over a socket pair that can damage what it carries."""

import random
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest

from bbs.net.zmodem import Arrival, Ending, Receiver, Sender
from bbs.net.zmodem.frames import Header, Kind

pytestmark = pytest.mark.skipif(not shutil.which("sz"), reason="needs lrzsz")

EVERY_BYTE = bytes(range(256)) * 4 + b"\x18" * 40 + b"@\r@\x8d**\x18B00\r\n~.\xff\xff"
NOISE = random.Random(1).randbytes(60_000)
FILES = {"empty": b"", "every byte": EVERY_BYTE, "one burst": NOISE[:2048], "noise": NOISE}
LIMIT = 64 * 1024


def untouched(data):
    return data


def flipping(*places):
    """Flips one bit at each of these places in a stream."""
    passed = 0

    def flip(data):
        nonlocal passed
        data = bytes(byte ^ 4 if at in places else byte for at, byte in enumerate(data, passed))
        passed += len(data)
        return data

    return flip


@contextmanager
def peer(folder, *command):
    ours, theirs = socket.socketpair()
    with ours, subprocess.Popen(command, cwd=folder, stdin=theirs, stdout=theirs) as process:
        theirs.close()
        try:
            yield ours, process
        finally:
            process.kill()


def run(transfer, line, inward=untouched, outward=untouched, until=lambda: False):
    line.sendall(outward(transfer.start()))
    while not transfer.ending and not until():
        line.settimeout(transfer.timeout)
        try:
            data = line.recv(1000)
            assert data, "lrzsz left first"
            reply = transfer.feed(inward(data))
        except TimeoutError:
            reply = transfer.silence()
        if reply:
            # sz may say goodbye twice, and leave at our first answer.
            with suppress(ConnectionError):
                line.sendall(outward(reply))


def exit_status(line, process):
    with suppress(ConnectionResetError):
        while line.recv(65536):
            pass
    return process.wait()


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
@pytest.mark.parametrize("options", ["", "--16-bit-crc", "--escape", "--start-8k", "-w2048"])
def test_receives_exact_bytes(tmp_path, options, data):
    (tmp_path / "a.txt").write_bytes(data)
    receiver = Receiver(LIMIT)
    with peer(tmp_path, "sz", "-qb", *options.split(), "a.txt") as (line, process):
        run(receiver, line)
        assert exit_status(line, process) == 0
    assert (receiver.ending, receiver.arrivals) == (Ending.DONE, [Arrival("a.txt", data)])


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
@pytest.mark.parametrize("options", ["", "--escape"])
def test_sends_exact_bytes(tmp_path, options, data):
    sender = Sender("a.txt", data)
    with peer(tmp_path, "rz", "-q", *options.split()) as (line, process):
        run(sender, line)
        assert exit_status(line, process) == 0
    assert (sender.ending, (tmp_path / "a.txt").read_bytes()) == (Ending.DONE, data)


def test_sends_with_crc_16_to_a_receiver_with_a_small_buffer(tmp_path):
    as_rz_says = b"B0100000023be50"
    as_we_hear = Header(Kind.ZRINIT, 1024).in_hex()[3:18]
    sender = Sender("a.txt", NOISE)
    said = []
    with peer(tmp_path, "rz", "-q") as (line, process):
        run(
            sender,
            line,
            inward=lambda data: data.replace(as_rz_says, as_we_hear),
            outward=lambda data: said.append(data) or data,
        )
        assert exit_status(line, process) == 0
    assert (tmp_path / "a.txt").read_bytes() == NOISE
    assert sum(data.startswith(b"*\x18A") for data in said) > len(NOISE) // 1024


@pytest.mark.parametrize("options", ["", "--16-bit-crc"])
@pytest.mark.parametrize("places", [(45,), (500,), (9000, 30_000, 90_000, 120_000)])
def test_a_damaged_upload_is_mended(tmp_path, options, places):
    (tmp_path / "a.txt").write_bytes(NOISE)
    receiver = Receiver(LIMIT)
    with peer(tmp_path, "sz", "-qb", *options.split(), "a.txt") as (line, _):
        run(receiver, line, inward=flipping(*places))
    assert (receiver.ending, receiver.arrivals) == (Ending.DONE, [Arrival("a.txt", NOISE)])


@pytest.mark.parametrize("places", [(500,), (9000, 30_000, 50_000, 75_000)])
def test_a_damaged_download_is_mended(tmp_path, places):
    sender = Sender("a.txt", NOISE)
    with peer(tmp_path, "rz", "-q") as (line, process):
        run(sender, line, outward=flipping(*places))
        assert exit_status(line, process) == 0
    assert (sender.ending, (tmp_path / "a.txt").read_bytes()) == (Ending.DONE, NOISE)


def test_a_huge_file_is_skipped_unsent_and_the_batch_goes_on(tmp_path):
    (tmp_path / "huge").write_bytes(bytes(5_000_000))
    (tmp_path / "small").write_bytes(b"hello")
    receiver = Receiver(LIMIT, max_files=2)
    heard = bytearray()
    with peer(tmp_path, "sz", "-qb", "huge", "small") as (line, _):
        run(receiver, line, inward=lambda data: heard.extend(data) or data)
    assert receiver.arrivals == [Arrival("huge", None), Arrival("small", b"hello")]
    assert len(heard) < 1000


def test_files_past_the_most_in_a_batch_are_refused(tmp_path):
    for name in "abc":
        (tmp_path / name).write_text(name)
    receiver = Receiver(LIMIT, max_files=2)
    with peer(tmp_path, "sz", "-qb", *"abc") as (line, _):
        run(receiver, line)
    assert receiver.ending is Ending.TOO_MUCH
    assert receiver.arrivals == [Arrival("a", b"a"), Arrival("b", b"b")]


def test_an_interrupted_sz_leaves_no_file(tmp_path):
    (tmp_path / "a.txt").write_bytes(NOISE)
    receiver = Receiver(LIMIT)
    heard = bytearray()
    # With a window, sz cannot get to the end while we aren't answering.
    with peer(tmp_path, "sz", "-qb", "-w2048", "a.txt") as (line, process):
        run(receiver, line, lambda data: heard.extend(data) or data, until=lambda: heard[9000:])
        process.terminate()
        while not receiver.ending and (data := line.recv(1000)):
            receiver.feed(data)
    assert (receiver.ending, receiver.arrivals) == (Ending.CANCELLED, [])


def test_our_cancel_stops_rz_and_it_keeps_no_whole_file(tmp_path):
    sender = Sender("a.txt", NOISE)
    said = bytearray()
    with peer(tmp_path, "rz", "-q") as (line, process):
        run(sender, line, outward=lambda data: said.extend(data) or data, until=lambda: said[9000:])
        line.sendall(sender.cancel())
        assert exit_status(line, process) != 0
    assert all(len(path.read_bytes()) < len(NOISE) for path in tmp_path.iterdir())


def test_a_file_that_the_caller_has_is_skipped(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    sender = Sender("a.txt", b"ours")
    with peer(tmp_path, "rz", "-q", "--protect") as (line, _):
        run(sender, line)
    assert (sender.ending, (tmp_path / "a.txt").read_text()) == (Ending.SKIPPED, "mine")


def test_a_command_is_never_run(tmp_path):
    receiver = Receiver(LIMIT)
    with peer(tmp_path, "sz", "-q", "--command", "echo hello") as (line, _):
        run(receiver, line)
    assert (receiver.ending, receiver.arrivals) == (Ending.CANCELLED, [])
