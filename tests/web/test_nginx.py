"""The set-up in going-public.md, run as it stands but for its ports and its certificate."""

import asyncio
import contextlib
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS
from tests.web.client import BEHIND_A_PROXY, sees, sign_in

GUIDE = Path(__file__).parents[2] / "docs/going-public.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def free_ports():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        return one.getsockname()[1], two.getsockname()[1]


def set_up(folder, board_port, secure_port, plain_port):
    make_certificate = """openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test
        -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"""
    subprocess.run(make_certificate.split(), cwd=folder, check=True, capture_output=True)
    block = re.search("```nginx\n(.*?)```", GUIDE.read_text(), re.S)[1]
    for written, ours in {
        "/etc/letsencrypt/live/bbs.example.org": str(folder),
        ":8023": f":{board_port}",
        "listen 443": f"listen 127.0.0.1:{secure_port}",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
    }.items():
        assert written in block
        block = block.replace(written, ours)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{block} }}"
    )


@contextlib.asynccontextmanager
async def nginx(folder, board):
    process = await asyncio.create_subprocess_exec(
        NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"
    )
    try:
        await board.until((folder / "nginx.pid").exists)
        yield
    finally:
        process.terminate()
        await process.wait()


async def test_through_tls_a_sysop_gets_in_and_the_board_knows_each_address(
    start_site, open_page, tmp_path
):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    secure_port, plain_port = free_ports()
    set_up(tmp_path, site.port, secure_port, plain_port)
    await site.board.add_member("boss", sysop=True)
    await site.board.command("bans", "add", "127.0.0.9")
    await site.board.advance(1)
    async with nginx(tmp_path, site.board):
        page = await open_page(
            site, base_url=f"https://127.0.0.1:{secure_port}", ignore_https_errors=True
        )
        await page.goto("/")
        await sees(page, "Handle:")
        await page.keyboard.type(f"boss\n{PASSWORD}\n")
        await sees(page, MENU)
        await page.reload()
        await sees(page, MENU)
        await page.keyboard.press("Shift+Digit1")
        await sees(page, "Nodes: ")

        await page.get_by_role("button", name="Log out").click()
        await page.get_by_role("form", name="Log in").wait_for()
        await sign_in(site, page, stay=True)
        (cookie,) = await page.context.cookies()
        assert (cookie["name"], cookie["secure"]) == (f"__Host-latchkey-{secure_port}", True)
        tab = await page.context.new_page()
        await tab.goto("/")
        await sees(tab, "The daily challenges")

        reader, writer = await asyncio.open_connection(
            "127.0.0.1",
            secure_port,
            ssl=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"),
            local_addr=("127.0.0.9", 0),
        )
        writer.write(b"GET / HTTP/1.0\r\nHost: test\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n")
        assert b"Your address is banned" in await reader.read()
        writer.close()

        plain = f"http://127.0.0.1:{plain_port}/who"
        async with site.session.get(plain, allow_redirects=False) as response:
            assert response.headers["Location"] == "https://127.0.0.1/who"
