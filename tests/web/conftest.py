import shutil
from functools import partial

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bbs.web.lines.sockets import Socket
from tests.support.caller import PATIENCE
from tests.support.doors import TOYS
from tests.web import in_step
from tests.web.client import WEB, Site

# A test's pages live for seconds, so more processes and compilers cost more than they give back.
_THRIFTY = (
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--no-maglev --no-turbofan",
)


@pytest.fixture
async def start_site(start_board):
    """Takes what `start_board` does, and turns the web port on."""
    sites = []
    async with aiohttp.ClientSession() as session:

        async def start(settings=WEB, **options):
            sites.append(Site(await start_board(settings, **options), session))
            return sites[-1]

        yield start
        for line in (line for site in sites for line in site.lines):
            await line.socket.close()
            await line.reader


@pytest.fixture
async def site(start_site):
    return await start_site(doors=TOYS)


@pytest.fixture(scope="session")
async def chromium():
    # The shell is the same engine without the browser's own windows, and takes half the time.
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_THRIFTY)
        yield browser
        await browser.close()


@pytest.fixture
async def open_page(chromium, monkeypatch):
    """`await open_page(site, **context_options)`. A script's error or a broken policy fails.

    `view` is "cells" or "pages", as if its caller had chosen that before.
    """
    monkeypatch.setattr(Socket, "messages", in_step.messages_but_marks)
    errors = []

    async def start(site, view="", **options):
        context = await chromium.new_context(**{"base_url": site.url} | options)
        await context.add_init_script(in_step.PAGE_SCRIPT)
        site.board.catch_ups.append(partial(in_step.catch_up, context))
        if view:
            await context.add_init_script(f"localStorage.view ??= '{view}'")
        page = await context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said))
        return page

    yield start
    for context in chromium.contexts:
        await context.close()
    assert not errors
