"""Doors that are other programs. They keep their own time, so only a seeded run has them."""

from pathlib import Path

from tests.board.test_remote_doors import HOME, host_key, tunnel_to
from tests.doors.outside.dos import conftest as dos_tests
from tests.support.faults import door, script
from tests.support.rlogin import RLOGIN

NAMES = "echo", "fossil", "cave", "away"
"""In the menu's order, after the stock doors."""

_FAR = RLOGIN + HOME + "[limits]\nnodes_per_address = 99\nconnections_per_address = 99\n"
_ECHO = script(
    'while read -r line; do seq 30; echo "$USER ${#line}" >> scores; done',
    name="echo",
    position=96,
    folder="echo",
    watchable=True,
    score_log="scores",
    score_pattern=r"^(?P<name>.+) (?P<score>\d+)$",
)


class OtherDoors:
    """A shell script, a DOS door on COM1, a DOS game on its own screen, and a second board."""

    def __init__(self, start_board, emulator, assemble):
        self._start_board = start_board
        sources = Path(dos_tests.__file__).parent
        assemble(sources / "echo.asm", "FOSS.COM")
        folder = assemble(sources / "local.asm", "GAME.COM").parent
        self._dos = {"folder": str(folder), "emulator": emulator, "trusted": True, "cycles": 20000}
        self._dos |= {"watchable": True, "guests": True, "minutes": 5}

    async def start(self):
        self.far = await self._start_board(_FAR)

    @property
    def are_in_use(self):
        """Whether this process has a child, or the far board a caller."""
        children = (each.read_text() for each in Path("/proc/self/task").glob("*/children"))
        return bool(any(children) or self.far.server.gate.connections)

    def settings(self, dice):
        """The tables for bbs.toml. Each time, the far board may be called in another way."""
        on_com1 = ["FOSS {handle}", "ECHO 41 > {score_file}"]
        own_screen = {"screen": "dos", "start_in": "member_folder", "leave_keys": ["S"]}
        remote = dice.choice(self._ways_to_the_far_board())
        return "".join(
            [
                _ECHO,
                door("fossil", position=97, dos=on_com1, scores=True, **self._dos),
                door("cave", position=98, dos="C:\\GAME", **own_screen, **self._dos),
                door("away", position=99, watchable=True, guests=True, minutes=5, **remote),
            ]
        )

    def _ways_to_the_far_board(self):
        far = self.far
        rlogin = f"rlogin://127.0.0.1:{far.inner.ports['rlogin']}"
        fingerprint = host_key(far).get_fingerprint()
        return [
            {"remote": f"telnet://127.0.0.1:{far.telnet_port}"},
            {"remote": rlogin, "client_name": "swordfish", "charset": "utf-8"},
            {"remote": f"ssh://guest@127.0.0.1:{far.ssh_port}", "host_key": fingerprint},
            tunnel_to(far) | {"password": "tunnel vision", "terminal": "xtrn=rush-hour"},
        ]
