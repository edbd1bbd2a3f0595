import json

import pytest
from click.testing import CliRunner

from bbs.cli import main
from bbs.doors.outside.check.trial import Patience
from tests.support.sandbox import need_sandbox


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr("bbs.sysop.commands.door_check.NATIVE", Patience(30, 10, 1, 1))

    def run(script, mode=0o755, name="game", seconds=30, answer=None, **settings):
        if script is not None:
            (tmp_path / "door").write_text(script, "utf-8")
            (tmp_path / "door").chmod(mode)
        settings = {"command": ["./door"], "trusted": True} | settings
        lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
        (tmp_path / "bbs.toml").write_text("\n".join(["[doors.game]", *lines]))
        words = ["doors", "check", name, "--seconds", str(seconds), "--data", str(tmp_path)]
        return CliRunner().invoke(main, words, answer, catch_exceptions=False)

    return run


def test_it_prints_the_first_screen(check):
    result = check("#!/bin/sh\nprintf '\\033[2;3H\\033[31m\\333 Welcome'; read x")
    assert (result.exit_code, "\n\n  █ Welcome\n" in result.output) == (0, True)


@pytest.mark.parametrize(
    ("script", "settings", "explanation"),
    [
        (None, {}, "there is no program"),
        (None, {"command": ["wump -h"]}, "each argument as a string of its own"),
        (None, {"folder": "nowhere"}, "there is no folder"),
        (None, {"name": "gaem"}, "there is no door gaem"),
        ("", {"mode": 0o644}, "chmod +x"),
        ("MZ", {}, "needs an emulator"),
        ("#!/bin/sh\r\n", {}, "must not end in CR"),
        (
            "#!/bin/sh\necho no licence >&2; exit 4",
            {},
            "no licence\n\nIt exits at once, with status 4",
        ),
        ("#!/bin/sh\nkill -TERM $$", {}, "It dies at once: Terminated"),
        ("#!/bin/sh\nread x", {"seconds": 0.1}, "It draws nothing in 0.1 s"),
        ("#!/bin/bash\nread -p 'Name? ' x", {"seconds": 2}, 'stderr = "screen"'),
        ("#!/bin/sh\necho Cannot find DOOR.SYS", {}, "add {dropfile} or {node_folder}"),
        ("#!/bin/sh\necho ╔═╗; read x", {}, 'set charset = "utf-8"'),
        ("#!/bin/sh\nprintf '\\311\\315 x'; read x", {"charset": "utf-8"}, 'charset = "cp437"'),
        ('#!/bin/sh\necho 9 > "$BBS_SCORE_FILE"', {}, "only with scores = true"),
        ('#!/bin/sh\necho x > "$BBS_SCORE_FILE"', {"scores": True}, "must be a whole number"),
        (
            '#!/bin/sh\n[ -e "$1/dorinfo1.def" ] && echo Hello && read x',
            {"command": ["./door", "{node_folder}"], "dropfile": "door.sys"},
            'It does run with dropfile = "dorinfo1.def" and io = "pty"',
        ),
        (
            "#!/bin/sh\necho Hello >&3 && read x <&3",
            {"dropfile": "door32.sys"},
            'It does run with dropfile = "door32.sys" and io = "socket"',
        ),
        (
            "#!/bin/sh\necho Hello; read x",
            {"io": "socket"},
            'It does run with dropfile = "none" and io = "pty"',
        ),
    ],
)
def test_it_explains_the_usual_mistakes(check, script, settings, explanation):
    result = check(script, **settings)
    assert result.exit_code == 1
    assert explanation in result.output


def test_a_socket_door_needs_no_descriptor_of_the_boards(check, monkeypatch):
    monkeypatch.setattr("bbs.doors.outside.process.SOCKET_DESCRIPTOR", 200)
    assert "Hello" in check("#!/bin/bash\necho Hello >&200; read <&200", io="socket").output


@pytest.fixture
def game(tmp_path):
    """A door that locks its game as it starts."""
    (folder := tmp_path / "game").mkdir()
    (folder / "play").write_text('#!/bin/sh\ntouch locked "$@"; echo Hello; read x')
    (folder / "play").chmod(0o755)
    return folder


@pytest.mark.parametrize("sandbox", [False, True])
def test_it_plays_a_copy(check, game, sandbox):
    if sandbox:
        need_sandbox()
    command = [str(game / "play"), "{folder}/one", str(game / "two")]
    result = check(None, command=command, sandbox=sandbox)
    assert (result.exit_code, "It answered a key" in result.output) == (0, True), result.output
    assert [path.name for path in game.iterdir()] == ["play"]


@pytest.mark.parametrize(
    ("trap", "reason"),
    [
        ("link", "is a link to"),
        ("mention", "names the real"),
        ("path", "is given"),
        ("size", "holds over"),
    ],
)
def test_it_asks_if_a_copy_wont_do(check, game, tmp_path, monkeypatch, trap, reason):
    if trap == "link":
        (game / "players").symlink_to(tmp_path)
    elif trap == "mention":
        (game / "game.cfg").write_text(f"players={game}/players")
    elif trap == "size":
        monkeypatch.setattr("bbs.doors.outside.check.stand_in.MAX_BYTES", 1)
    command = ["game/play", *[str(tmp_path)] * (trap == "path")]
    refused = check(None, command=command)
    assert (refused.exit_code, reason in refused.output) == (1, True)
    assert not (game / "locked").exists()
    assert check(None, command=command, answer="y\n").exit_code == 0
    assert (game / "locked").exists()


@pytest.mark.parametrize(
    "settings",
    [
        {"command": ["/bin/sh", "-c", "cd GAME && exec ./play"]},
        {"command": ["/bin/sh", "-c", "cd ../game && exec ./play"], "folder": "empty"},
        {"command": ["../launch"], "folder": "game"},
        {"command": ["./play"], "folder": "game", "wrapper": ["env", "--chdir=GAME"]},
    ],
)
def test_no_launcher_leads_the_check_to_the_real_game(check, game, tmp_path, settings):
    (tmp_path / "empty").mkdir()
    (tmp_path / "launch").write_text(f"#!/bin/sh\ncd {game} && exec ./play")
    (tmp_path / "launch").chmod(0o755)
    result = check(None, **json.loads(json.dumps(settings).replace("GAME", str(game))))
    assert (result.exit_code, "copy won't do" in result.output) == (1, True), result.output
    assert not (game / "locked").exists()
