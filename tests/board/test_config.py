import re
from dataclasses import asdict

import pytest

from bbs.board.setup.catalog import load_catalog
from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.kit import Refused
from bbs.runtime.clock import Clock


def load(folder, text):
    home = DataFolder(folder)
    home.settings.write_bytes(text.encode() if isinstance(text, str) else text)
    config = load_config(home)
    return config, load_catalog(home, config, Clock())


def test_the_first_settings_file_shows_the_true_defaults(tmp_path):
    DataFolder(tmp_path).furnish()
    written = DataFolder(tmp_path).settings.read_text().partition("# Any door")[0]
    spelt_out, catalog = load(tmp_path, re.sub(r"(?m)^# (\w+ = )", r"\1", written))
    defaults, _ = load(tmp_path, "[network]\nweb_port = 8023")
    for table in "board", "network", "limits", "nightly", "hooks":
        assert getattr(spelt_out, table) == getattr(defaults, table)
        on = {name for name, value in asdict(getattr(defaults, table)).items() if value is not None}
        assert set(spelt_out.file.table(table)) - set(catalog.worlds) == on


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[board]\n\nnmae = 'x'", "line 3: board.nmae: no such setting; did you mean name?"),
        ("\n[limit]\nnodes = 1", "line 2: limit: no such setting; did you mean limits?"),
        ("[limits]\nnodes = '5'", "line 2: limits.nodes: expected a whole number, got text"),
        ("[limits]\nnodes = 0", "line 2: limits.nodes: expected a whole number >= 1"),
        ("[board]\ntime_zone = 'Mars'", 'line 2: board.time_zone: "Mars" is no time zone'),
        ("[board]\nurl = 'bbs.example.org'", 'line 2: board.url: "bbs.example.org" is no web'),
        ("[board]\nurl = 'https://a.example/ @all'", "is no web address"),
        ("[board]\nurl = 'ftp://a.example'", "is no web address"),
        ("[board]\nurl = 'https://a.example:x'", "line 2: board.url"),
        ("[board]\nsignups = 'shut'", 'board.signups: "shut" is none of open, approved, closed'),
        ("[hooks]\nbackups = ['x']", "hooks.backups: no such setting; did you mean backup?"),
        ("[network]\nproxies = ['x']", "line 2: network.proxies"),
        ("[nightly]\nat = '25:00'", "line 2: nightly.at: expected a time"),
        ("[board]\nname = “Owl”", "line 2, column 8); use straight quotes"),
        ("[hooks]\n[menu]\n[hooks]\nseconds = 5", "; move its lines under the [hooks] that is"),
        ("[board]\nname = Night Owl\n", "; if name is text, put it in quotes"),
        ("[network]\nsysop_over_telnet=True", "sysop_over_telnet takes true or false, in small"),
        ("[doors.ski]\ncomand = ['ski']", "line 2: doors.ski.comand: no such setting; did you"),
        ("board = 3", "line 1: board: this must be a table"),
        ("name = 'Owl'", "line 1: name: this belongs under [board]"),
        ("[doors.rushhour]\nnodes = 1", "line 1: doors.rushhour: no such door"),
        (
            "[doors.zombie]\nnode = 1",
            "line 2: doors.zombie.node: no such setting; did you mean nodes",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(Refused, match=re.escape(message)):
        load(tmp_path, text)


def test_the_public_link_is_kept_ready_for_a_path(tmp_path):
    config, _ = load(tmp_path, "[board]\nurl = 'https://bbs.example.org/'\nsignups = 'Closed'")
    assert (config.board.url, config.board.signups) == ("https://bbs.example.org", "closed")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_saved_on_windows_read_the_same(tmp_path, encoding):
    config, _ = load(tmp_path, '[board]\r\nname = "Café"\r\n'.encode(encoding))
    assert config.board.name == "Café"
