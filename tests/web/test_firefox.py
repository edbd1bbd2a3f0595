"""The main paths in Debian's Firefox, in a window as narrow as a phone's page view needs."""

import shutil

import pytest
from marionette_driver.keys import Keys

from bbs.store.people import messages
from tests.support.board import MENU, PASSWORD
from tests.web.firefox import Firefox


@pytest.fixture
async def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("Firefox is not installed")
    browser = Firefox(program, tmp_path_factory.mktemp("firefox"))
    await browser.start()
    yield browser
    await browser.stop()


async def test_sign_up_stay_signed_in_play_a_daily_and_write_a_letter(site, firefox):
    bob = await site.board.add_member("bob")
    await firefox.goto(site.url)
    await firefox.click("Sign up")
    await firefox.type("#signup [name=handle]", "ann")
    await firefox.type("#signup [name=password]", PASSWORD)
    await firefox.type("#signup [name=again]", PASSWORD)
    await firefox.click("Stay signed in")
    await firefox.click("Sign up", among="button")
    await firefox.sees("hours left")

    await firefox.restart()
    await site.board.skip(86400)
    await firefox.goto(site.url)
    await firefox.sees("Thu 12 Mar")
    assert await firefox.evaluate("return document.cookie") == ""
    await firefox.click("Counter", among="[data-act]")
    await firefox.sees("Start it?")
    await firefox.click("yes", among="[data-act]")
    await firefox.sees("count 0")
    await firefox.press("++f")
    await firefox.sees("2 points")
    await firefox.click("Menu", among="#to-menu")
    await firefox.sees(MENU)
    await firefox.sees("1 of 1 done")

    await firefox.click("Letters", among="[data-act]")
    await firefox.click("Write", among="[data-act]")
    await firefox.type("input#entry", f"bob{Keys.ENTER}")
    await firefox.type("textarea#entry", "Beat that.")
    await firefox.click("Send", among="#page-keys [data-act]")
    await firefox.click("yes", among="[data-act]")
    await firefox.sees("is in the post")
    (letter,) = await site.board.store.read(messages.received, bob.id)
    assert letter.text == "Beat that."

    await firefox.click("Menu", among="#to-menu")
    await firefox.click("Chat room", among="[data-act]")
    await firefox.type("#entry", f"Anybody here?{Keys.ENTER}")
    await firefox.sees("Anybody here?")
    assert await firefox.evaluate("return document.querySelector('#entry').value") == ""
