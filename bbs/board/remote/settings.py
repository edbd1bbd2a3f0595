"""What a sysop writes in `[doors.NAME]` for a remote door, and the checks on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote, urlsplit

from msgspec import Meta

from bbs.ansi.glyphs import Charset
from bbs.doors.outside.settings import fill
from bbs.net.line import Claim
from bbs.net.outgoing.dialing import DEFAULT_PORTS, Endpoint, Route
from bbs.net.outgoing.ssh import SshSecrets, read_pin, read_private_key
from bbs.net.rlogin import Hello
from bbs.text import Refused

PLACEHOLDERS = ("handle", "user_number", "node", "minutes_left")

_Field = Annotated[str, Meta(max_length=200)]
_CHARSETS = {"cp437": Charset.CP437, "utf8": Charset.UTF8}
_TERMINALS = {Charset.CP437: "ansi", Charset.UTF8: "xterm"}
_SPEED = 115200


@dataclass(frozen=True, kw_only=True)
class RemoteSettings:
    """A remote door's table in bbs.toml."""

    remote: str
    title: str = ""
    blurb: str = ""
    position: int = 200
    guests: bool = False
    watchable: bool = False
    charset: str = "cp437"
    minutes: Annotated[int, Meta(ge=1, le=1440)] = 60
    client_name: _Field = field(default="{handle}", repr=False)
    server_name: _Field = field(default="{handle}", repr=False)
    terminal: _Field = ""
    tunnel: str = ""
    password: str = field(default="", repr=False)
    key_file: str = ""
    host_key: str = ""

    @property
    def encoding(self) -> Charset:
        """The `charset` setting. Refused if it is neither of the two."""
        if charset := _CHARSETS.get(self.charset.lower().replace("-", "")):
            return charset
        raise Refused(f'charset must be "cp437" or "utf-8", not "{self.charset}"')

    @property
    def uses_ssh(self) -> bool:
        """Whether the call goes by SSH, or through an SSH tunnel."""
        return bool(self.tunnel) or self.remote.strip().lower().startswith("ssh:")

    def check(self) -> None:
        """Raises Refused for the first mistake."""
        server, tunnel = self._endpoints()
        if tunnel and (tunnel.scheme != "ssh" or tunnel.command or server.scheme == "ssh"):
            raise Refused('a tunnel is "ssh://USER@HOST:PORT", and carries rlogin or telnet')
        if not self.uses_ssh and (self.password or self.key_file or self.host_key):
            raise Refused(
                "password, key_file and host_key are for SSH; an rlogin password is client_name"
            )
        templates = self.client_name, self.server_name, self.terminal, server.user, server.command
        if not "".join(templates).isprintable():
            raise Refused("a name, terminal or command can't hold a control character")
        try:
            for template in templates:
                fill(template, dict.fromkeys(PLACEHOLDERS))
        except KeyError as unknown:
            known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
            raise Refused(f"{{{unknown.args[0]}}} is no placeholder; there are {known}") from None
        _ = self.encoding, read_pin(self.host_key)

    def secrets(self, data_folder: Path) -> SshSecrets:
        """Raises Refused if the key file can't be used."""
        path = data_folder / Path(self.key_file).expanduser()
        key = read_private_key(path) if self.key_file else None
        return SshSecrets(read_pin(self.host_key), self.password, key)

    def route(self, secrets: SshSecrets, values: Mapping[str, object]) -> Route:
        """A caller's values reach the user and the command, and never a host or a port."""
        server, tunnel = self._endpoints()
        user = fill(server.user, values)
        command = fill(server.command, values)
        return Route(replace(server, user=user, command=command), tunnel, secrets)

    def hello(self, values: Mapping[str, object]) -> Hello:
        """The rlogin hello for one call, with its placeholders filled in."""
        terminal = self.terminal or _TERMINALS[self.encoding]
        if "/" not in terminal:
            terminal += f"/{_SPEED}"
        templates = self.client_name, self.server_name, terminal
        first, second, third = (fill(template, values).encode() for template in templates)
        return Hello(Claim(first, second), third)

    def _endpoints(self) -> tuple[Endpoint, Endpoint | None]:
        tunnel = _read_endpoint("tunnel", self.tunnel) if self.tunnel else None
        return _read_endpoint("remote", self.remote), tunnel


def _read_endpoint(setting: str, text: str) -> Endpoint:
    # The text is not repeated, since it may hold a password.
    form = f'{setting} must look like "rlogin://HOST:513", "telnet://HOST" or "ssh://USER@HOST"'
    try:
        url = urlsplit(text.strip())
        host = url.hostname or ""
        port = url.port
        host.encode("idna")
    except ValueError:
        raise Refused(f"{form}, with a port from 1 to 65535") from None
    if url.scheme not in DEFAULT_PORTS or not host or port == 0 or url.query or url.fragment:
        raise Refused(form)
    if set(host) & set("{} ") or not host.isprintable():
        raise Refused(f"the host in {setting} can't hold a placeholder or a space")
    if url.password is not None:
        raise Refused(f"a password goes in password or client_name, and not in {setting}")
    user = unquote(url.username or "")
    command = unquote(url.path.removeprefix("/"))
    if url.scheme == "ssh" and not user:
        raise Refused(f'{setting} needs a user, as in "ssh://USER@HOST"')
    if url.scheme != "ssh" and (user or command):
        raise Refused(f"only SSH has a user or a path in {setting}; rlogin has server_name")
    return Endpoint(url.scheme, host, port or DEFAULT_PORTS[url.scheme], user, command)
