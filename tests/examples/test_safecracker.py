"""The example door, installed as a third party's would be."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import bbs.ansi
import bbs.doors.kit
import bbs.doors.testing
import bbs.ui
from bbs.doors.kit import Door
from bbs.doors.testing import Playtest
from tests.support.board import MENU

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/safecracker"
GUIDE = (ROOT / "docs/writing-a-door.md").read_text("utf-8")
API = (ROOT / "docs/door-api.md").read_text("utf-8")
SCREENS = (ROOT / "docs/door-screens.md").read_text("utf-8")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site-packages")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True)
    return folder


@pytest.mark.parametrize("name", ["safecracker.py", "pyproject.toml"])
def test_the_guide_lists_the_example(name):
    assert f"\n{(EXAMPLE / name).read_text('utf-8')}```" in GUIDE


@pytest.mark.parametrize("package", [bbs.ansi, bbs.ui, bbs.doors.kit, bbs.doors.testing])
def test_the_reference_lists_exactly_the_public_names(package):
    section = API.split(f"## {package.__name__}\n")[1].split("\n## ")[0]
    names = re.findall(r"\w+", " ".join(re.findall(r"(?m)^\| (`.*?) \|", section)))
    assert sorted(names) == sorted(package.__all__)


async def test_it_installs_and_plays(installed, monkeypatch, start_board):
    monkeypatch.syspath_prepend(installed)
    board = await start_board()
    assert (
        "it loaded as Safecracker" in (await board.command("doors", "check", "safecracker")).output
    )
    caller = await board.member("alice")
    key = (await caller.sees(r"(\w)\W+Safecracker"))[1]
    caller.press(key, "enter")
    await caller.sees("between 0 and 999")
    caller.type("500\r")
    await caller.sees("Try 2")
    caller.press("ctrl+x")
    await caller.sees(MENU)
    caller.press(key, "enter")
    for tries in range(2, 11):
        low, high = (await caller.sees(rf"(?s)Try {tries}\b.*between (\d+) and (\d+)")).groups()
        caller.type(f"{(int(low) + int(high)) // 2}\r")
        if (await caller.sees(f"Try {tries + 1}|cracked it"))[0] == "cracked it":
            break
    caller.press("enter")
    await caller.sees(f"alice.*{tries} tries")
    assert caller.tunes


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import a_missing_library", "a_missing_library"),
        ("size = 1\nDOOR = oops", "broken_door.py, line 2"),
        ("raise SystemExit(1)", "SystemExit"),
        ("DOOR = 'a door'", "must name a Door"),
    ],
)
async def test_a_broken_plug_in_is_reported_and_skipped(
    tmp_path, monkeypatch, start_board, caplog, source, cause
):
    (about := tmp_path / "site/broken-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[bbs.doors]\nbroken = broken_door:DOOR\n")
    (about.parent / "broken_door.py").write_text(source)
    monkeypatch.syspath_prepend(about.parent)
    board = await start_board()
    assert "Rush Hour" in (await board.guest()).text
    assert re.search(f"door broken was skipped.*{cause}", caplog.text)
    result = await board.command("doors", "check", "broken")
    sys.modules.pop("broken_door", None)
    assert (result.exit_code, cause in result.output) == (1, True)


def test_the_references_page_works_as_it_says():
    (listing,) = [code for code in SCREENS.split("```") if "class Shop" in code]
    exec(listing.removeprefix("python"), names := {})
    with Playtest(Door(name="shop", title="Shop", blurb="Tools", play=names["play"])) as board:
        ann = board.call("ann")
        ann.press("enter", "down", "enter")
        assert "You have only $50." in ann.text
        ann.press("up", "enter")
        assert "You bought: Stethoscope" in ann.text


def test_the_guides_test_passes():
    (listing,) = [code for code in GUIDE.split("```") if "Playtest(DOOR)" in code]
    exec(listing.removeprefix("python"), names := {})
    names["test_enter_starts_the_game"]()
