"""SIGKILL at random moments. Whatever a caller saw confirmed must be there afterwards."""

import asyncio
import contextlib
import json
import os
import random
import re
import shutil
import sys
from collections import defaultdict
from itertools import count

import aiohttp
import pytest
from argon2 import PasswordHasher

from bbs.board.setup.data_folder import DataFolder
from bbs.store import saves, scores, users
from bbs.store.community import postcards
from bbs.store.database import Connection, check_file
from bbs.store.games import medals, uploads
from bbs.store.people import messages, sign_ins
from bbs.store.worlds import ledger, residents
from tests.support.board import PASSWORD
from tests.support.caller import PATIENCE
from tests.support.process import serve
from tests.support.toy_board import WAGE

KILLS = int(os.environ.get("BBS_KILLS", "6"))
TOY_BOARD = (sys.executable, "-m", "tests.support.toy_board")
SYNCTERM = b"\xff\xfb\x18\xff\xfa\x18\0syncterm\xff\xf0"


class Line:
    """Reads bytes with no emulator, so that the server spends its time writing, not waiting."""

    def __init__(self, reader, writer, web_port):
        self.web_port = web_port
        self.reader = reader
        self.writer = writer

    async def ask(self, keys, answer):
        self.writer.write(keys.encode())
        await self.reader.readuntil(answer.encode())

    async def post(self, path, cookie="", **fields):
        """Sends one of the site's forms, and returns the lasting cookie that it gets."""
        site = f"http://127.0.0.1:{self.web_port}"
        name = f"latchkey-{self.web_port}"
        headers = {"Origin": site, "Cookie": f"{name}={cookie}"}
        options = {"headers": headers, "data": {"browser": "key", **fields}}
        async with aiohttp.request("POST", site + path, allow_redirects=False, **options) as reply:
            assert reply.status == 303
            return reply.cookies[name].value


async def finish_games(line, handle):
    for points in count(1):
        await line.ask(f"\x182\r{'+' * points}f", "Your rank")
        yield "score", points


async def save_games(line, handle):
    await line.ask("2\r", "count")
    for points in count(1):
        await line.ask("+s\x0c", f"saved {points}")
        yield "save", points


async def send_postcards(line, handle):
    for number in range(3):
        await line.ask(f"\x18pw\rCopenhagen\r{handle} {number}\ry", "WAITING")
        yield "postcard", f"{handle} {number}"


async def send_uploads(line, handle):
    for number in range(3):
        title = f"{handle} {number}"
        await line.ask(f"\x181\ru\x1b[200~{title}\rabout {title}\r\x1b[201~\x04", "waits")
        yield "upload", title


async def write_letters(line, handle):
    for number in range(3):
        # The page opens on the latest callers, if there are any, and "Somebody else" is last.
        await line.ask("\x18lw\x1b[K\r", "part of it")
        await line.ask(f"pal-{handle}\r{handle} {number}\ty", "post")
        yield "letter", f"{handle} {number}"


async def earn_and_spend(line, handle):
    await line.ask("3yy+++f", "You are paid")
    yield "medal", 3
    line.writer.write(b"\x18f")
    for wishes in count(1):
        await line.ask("w\x0c", f"wish {wishes}")
        yield "payment", wishes


async def sign_in_and_out(line, handle):
    """The first browser stays signed in, and each later one logs out."""
    yield "sign-in", await line.post("/login", handle=handle, password=PASSWORD, stay="on")
    for _ in range(20):
        cookie = await line.post("/login", handle=handle, password=PASSWORD, stay="on")
        await line.post("/logout", cookie)
        yield "sign-out", cookie


WORKERS = (
    finish_games, save_games, send_postcards, send_uploads,
    earn_and_spend, sign_in_and_out, write_letters,
)  # fmt: skip
KINDS = {"score", "save", "postcard", "upload", "letter", "medal", "payment", "sign-in", "sign-out"}


async def work(worker, line, handle, confirmed):
    with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError, aiohttp.ClientError):
        async for kind, what in worker(line, handle):
            confirmed[kind].append((handle, what))


def count_of(confirmed):
    return sum(map(len, confirmed.values()))


async def one_life(home, life, dice, confirmed):
    async with serve(home.folder, TOY_BOARD, ("--web-port", "0")) as served:
        web_port = re.search(r"http://127\.0\.0\.1:(\d+)", served.announcement)[1]
        lines = {}
        for number, worker in enumerate(WORKERS):
            handle = f"user{life}-{number}"
            line = Line(*await asyncio.open_connection("127.0.0.1", served.telnet_port), web_port)
            line.writer.write(SYNCTERM)
            await line.ask(f"{handle}\r{PASSWORD}\r", "doormat")
            lines[handle] = worker, line
        tasks = [
            asyncio.create_task(work(*pair, handle, confirmed)) for handle, pair in lines.items()
        ]
        # Half the lives end early, while postcards and uploads are still on their way.
        enough = count_of(confirmed) + dice.randrange(60 if life % 2 else 12)
        async with asyncio.timeout(PATIENCE):
            while confirmed.keys() < KINDS or count_of(confirmed) < enough:  # noqa: ASYNC110
                await asyncio.sleep(0.003)
        served.process.kill()
        await asyncio.gather(*tasks)
        for _, line in lines.values():
            line.writer.close()


def wishes_of(db):
    """Each resident's, once their money has been found to agree with that."""
    assert ledger.faults(db) == []
    for each in residents.everybody(db):
        wishes = json.loads(each.state)["wishes"] if each.state else 0
        assert each.balance == WAGE - wishes
        yield each.name, wishes


def stored(db):
    members = {user.id: user.handle for user in users.search(db)}
    saved = {
        (handle, points)
        for member_id, handle in members.items()
        for save in saves.load(db, member_id, "counter").values()
        for points in range(json.loads(save.data)["count"] + 1)
    }
    return {
        "score": {(result.handle, result.score) for result in scores.results(db)},
        "save": saved,
        "medal": {(members[n], 3) for n in members if medals.by_door(db, n).get("north")},
        "payment": {(name, n) for name, wishes in wishes_of(db) for n in range(wishes + 1)},
        "postcard": {(card.writer, card.writing.message) for card in postcards.listing(db)},
        "letter": {(members[n], each.text) for n in members for each in messages.sent(db, n)},
        "upload": {(entry.author, entry.content.title) for entry in uploads.of_kind(db, "poems")},
    }


@pytest.mark.timeout(30 * KILLS + 60)
async def test_nothing_confirmed_is_lost_and_the_database_checks_clean(tmp_path, host_keys):
    home = DataFolder(tmp_path / "board")
    dice = random.Random(1)
    confirmed = defaultdict(list)
    shutil.copytree(host_keys, home.folder)
    password_hash = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
    with contextlib.closing(Connection(home.database)) as database:
        for life in range(KILLS + 1):
            for number in range(len(WORKERS)):
                database.write(users.add, f"user{life}-{number}", password_hash, 0)
            database.write(users.add, f"pal-user{life}-{len(WORKERS) - 1}", password_hash, 0)
    for life in range(KILLS):
        await one_life(home, life, dice, confirmed)

    assert check_file(home.database) == []
    with contextlib.closing(Connection(home.database)) as database:
        found = database.read(stored)
        for kind, is_kept in ("sign-in", True), ("sign-out", False):
            for _, cookie in confirmed[kind]:
                assert bool(database.read(sign_ins.by_cookie, cookie)) == is_kept
    print({kind: len(seen) for kind, seen in confirmed.items()})
    for kind in found:
        assert confirmed[kind], f"no {kind} was confirmed, so this shows nothing"
        assert set(confirmed[kind]) <= found[kind]
