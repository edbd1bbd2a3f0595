"""What the other sysop pastes into their own board, in each program's own terms."""

import json
from collections.abc import Iterable

from bbs.board.setup.config import Config
from bbs.board.setup.listed_boards import LOGIN_PREFIX, ListedBoard

_LOCAL_END = "127.0.0.1:5130"
_TUNNEL_END = "localhost:513"
MAX_SYNCHRONET_COMMAND = 100


def quoted(value: object) -> str:
    """JSON's strings and lists are also TOML's and Hjson's."""
    return json.dumps(value, ensure_ascii=False)


def instructions(
    config: Config, listed: ListedBoard, host: str, host_key: str, doors: Iterable[str]
) -> str:
    """Plain rlogin is offered where the board has an address, and SSH where it has a login."""
    shown = f"[{host}]" if ":" in host else host
    port = config.network.rlogin_port or "PORT"
    login = LOGIN_PREFIX + listed.tag
    parts = [f"To send {listed.name}'s callers to {config.board.name}:"]
    if listed.networks:
        server = f"{shown}:{port}"
        parts.append(_synchronet(server, listed.secret or listed.tag, listed.tag))
        parts.append(
            "Mystic: in the menu editor, add the command IR with this data.\n"
            f"  {_mystic_line(server, listed.secret or listed.tag, listed.tag)}"
        )
    if listed.has_ssh_login:
        forward = f"ssh -N -L {_LOCAL_END}:{_TUNNEL_END} -p {config.network.ssh_port}"
        proof = f"password {listed.account.password}" if listed.account.password else "your key"
        parts.append(
            f"Synchronet or Mystic, encrypted: keep this running, with {proof}\n"
            f"  {forward} {login}@{host}\n"
            f"and point rlogin at {_LOCAL_END}. Any user of that machine can use that port.\n"
            "Synchronet's command line:\n"
            f"  {_synchronet_line(_LOCAL_END, listed.tag, listed.tag)}\n"
            "The data for Mystic's menu command IR:\n"
            f"  {_mystic_line(_LOCAL_END, listed.tag, listed.tag)}\n"
            f"Our host key is {host_key}"
        )
    parts.append(_enigma(config, listed, host))
    parts.append(_latchkey(config, listed, shown, host_key))
    parts.append(
        'For one door alone, add -t xtrn=NAME in Synchronet, or terminal = "xtrn=NAME" in\n'
        f"Latchkey. The names are {', '.join(doors)}."
    )
    return "\n\n".join(parts)


def _synchronet(server: str, first_field: str, tag: str) -> str:
    line = _synchronet_line(server, first_field, tag)
    if len(line) > MAX_SYNCHRONET_COMMAND:
        return (
            f"Synchronet takes a command line of {MAX_SYNCHRONET_COMMAND} characters, and plain "
            f"rlogin would need {len(line)}.\nIt needs a shorter host name or secret, or SSH."
        )
    return f"Synchronet: in SCFG, add an online program with this command line.\n  {line}"


def _mystic_line(server: str, first_field: str, tag: str) -> str:
    return f"/ADDR={server} /USER=[{tag}]@USER@ /PASS={first_field}"


def _synchronet_line(server: str, first_field: str, tag: str) -> str:
    """The tag always goes in front, or a caller who named herself [XA]Amy would be Amy."""
    word = quoted(first_field) if " " in first_field else first_field
    return f"?rlogin {server} -c {word} -s [{tag}] -s %a"


def _enigma(config: Config, listed: ListedBoard, host: str) -> str:
    settings: dict[str, object] = {"host": f'"{host}"'}
    if password := listed.account.password:
        module = "door_party"
        settings |= {"sshPort": config.network.ssh_port, "rloginPort": 513}
        settings |= {"username": LOGIN_PREFIX + listed.tag, "password": quoted(password)}
        settings["bbsTag"] = f'"{listed.tag}"'
    elif listed.networks and not listed.secret:
        module = "goldmine"
        settings["rloginPort"] = config.network.rlogin_port or "PORT"
        settings["bbsTag"] = f'"[{listed.tag}]"'
    else:
        return "ENiGMA½ sends neither a secret nor a key, so it needs an ssh_password in the entry."
    lines = "".join(f"          {name}: {value}\n" for name, value in settings.items())
    return (
        "ENiGMA½: add this menu to menu.hjson.\n"
        f"  latchkeyDoors: {{\n      module: {module}\n      config: {{\n{lines}      }}\n  }}"
    )


def _latchkey(config: Config, listed: ListedBoard, host: str, host_key: str) -> str:
    lines = [
        "Latchkey: add this to bbs.toml.",
        "[doors.away]",
        f"title = {quoted(config.board.name)}",
        'charset = "utf-8"',
    ]
    plain = [f'remote = "rlogin://{host}:{config.network.rlogin_port or "PORT"}"']
    if listed.secret:
        plain += [f"client_name = {quoted(listed.secret)}"]
    if not listed.has_ssh_login:
        return "\n  ".join(lines + plain)
    password = listed.account.password
    lines += [
        f'remote = "rlogin://{_TUNNEL_END}"',
        f'tunnel = "ssh://{LOGIN_PREFIX}{listed.tag}@{host}:{config.network.ssh_port}"',
        f"password = {quoted(password)}" if password else 'key_file = "YOUR PRIVATE KEY"',
        f'host_key = "{host_key}"',
    ]
    if listed.networks:
        lines.append("# Or unencrypted, in place of the last four lines:")
        lines += [f"# {line}" for line in plain]
    return "\n  ".join(lines)
