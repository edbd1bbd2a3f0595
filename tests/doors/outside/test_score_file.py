import os

import pytest

from bbs.doors.kit import Refused
from bbs.doors.outside.files.score_file import read_score


@pytest.mark.parametrize(
    ("data", "score"),
    [
        (b"1250", 1250),
        (b"\r\n  -7 \r\nlevel 3\r\n\x1a", -7),
        ("42\r\n".encode("utf-16"), 42),
        (b"0".ljust(1024), 0),
    ],
)
def test_the_first_line_is_the_score(tmp_path, data, score):
    (tmp_path / "score.txt").write_bytes(data)
    assert read_score(tmp_path) == score


def test_no_file_is_no_score(tmp_path):
    assert read_score(tmp_path) is None


@pytest.mark.parametrize("text", ["", "lots", "1.5", "1_000", "٣", "9" * 16, "1".ljust(1025)])
def test_anything_else_is_refused(tmp_path, text):
    (tmp_path / "score.txt").write_text(text, "utf-8")
    with pytest.raises(Refused, match=r"score\.txt"):
        read_score(tmp_path)


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("other")])
def test_only_a_regular_file_is_read(tmp_path, make):
    (tmp_path / "other").write_text("1")
    make(tmp_path / "score.txt")
    with pytest.raises(Refused, match="regular file"):
        read_score(tmp_path)
