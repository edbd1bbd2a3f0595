"""Calls by rlogin, directly or through a board's SSH login."""

import asyncio

import asyncssh

from tests.support.caller import Caller

RLOGIN = "[network]\nrlogin_port = 0\n"


def hello(first, second, terminal="syncterm/115200"):
    fields = (f if isinstance(f, bytes) else f.encode("cp437") for f in (first, second, terminal))
    return b"\0" + b"\0".join(fields) + b"\0"


async def dial_raw(board, data, source="127.0.0.1", scheme="rlogin"):
    address = "127.0.0.1", board.inner.ports[scheme]
    reader, writer = await asyncio.open_connection(*address, local_addr=(source, 0))
    board.callers.append(caller := speaking(reader, writer, data))
    return caller


async def dial_rlogin(board, *fields, source="127.0.0.1"):
    return await dial_raw(board, hello(*fields), source)


def log_in_by_ssh(board, name, password=None, **options):
    options = {"known_hosts": None, "client_keys": None, "agent_path": None} | options
    return asyncssh.connect(
        "127.0.0.1", board.ssh_port, username=name, password=password, config=None, **options
    )


async def dial_through(ssh, *fields, to=("127.0.0.1", 513)):
    return speaking(*await ssh.open_connection(*to), hello(*fields))


def speaking(reader, writer, first):
    caller = Caller()
    caller.writer = writer
    writer.write(first)
    return caller._start(reader)
