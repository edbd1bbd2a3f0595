"""The manifest, and what a link to the site shows when it is pasted elsewhere."""

import html
import json
import re
import struct

from tests.support.doors import TOYS
from tests.web.client import WEB, score, send_postcard


def size_of(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack("!II", png[16:24])


def preview_of(page):
    return {
        name: html.unescape(value)
        for name, value in re.findall(r'property="og:(\w+)" content="([^"]*)"', page)
    }


async def test_the_manifest_has_the_board_s_name_and_icons_of_the_sizes_it_claims(start_site):
    site = await start_site(f"{WEB}[board]\nname = 'The Owl Roost BBS'")
    manifest = json.loads(await site.get("/manifest.webmanifest"))
    assert (manifest["name"], manifest["short_name"]) == ("The Owl Roost BBS", "The Owl")
    for icon in manifest["icons"]:
        assert "{}x{}".format(*size_of(await site.get(icon["src"]))) == icon["sizes"]
    await site.get("/icons/999.png", 404)


async def test_each_link_has_a_title_and_a_picture_of_its_own(site):
    await score(site.board, "ann", 2)
    await site.board.command("bulletin", "run")
    titles = {
        "/replays/1": "ann: 2 points in Counter",
        "/members/ANN": "ann",
        "/bulletins": "Bulletin for",
        "/week": "The week",
        "/today": "Today's challenges",
        "/today/counter": "Today's challenge in Counter",
    }
    pictures = set()
    for path, title in titles.items():
        preview = preview_of(await site.get(path))
        assert preview["title"].startswith(title)
        pictures.add(picture := await site.get(preview["image"].removeprefix(site.url)))
        assert min(size_of(picture)) >= 300
    assert len(pictures) == len(titles)
    for path in "/members/nobody/card.png", "/bulletins/2099-01-01.png":
        await site.get(path, 404)


async def test_a_daily_is_shared_by_a_link_that_opens_it_and_its_replay_has_no_picture(start_site):
    site = await start_site(f"{WEB}[board]\nurl = 'https://bbs.example'", doors=TOYS)
    ann = await site.board.member("ann")
    ann.type("1yy+f")
    await ann.sees("Tables")
    ann.type("\x18ts")
    await ann.sees("https://bbs.example/today/counter")
    assert preview_of(await site.get("/replays/1", 403))["image"].endswith("/art/welcome.png")
    await site.get("/replays/1.png", 403)


async def test_handles_in_a_bulletin_and_on_a_postcard_are_links(site):
    await score(site.board, "ann", 2)
    card = await send_postcard(site.board, "Hello")
    await site.board.store.write(
        lambda db: db.execute("UPDATE postcards SET user_id = 1 WHERE id = ?", (card,))
    )
    await site.board.skip(86400)
    await site.board.command("bulletin", "run")
    for path in "/bulletins", "/postcards":
        page = await site.get(path)
        unlinked = re.sub(r'<a class="handle" href="/members/ann">ann</a>', "", page)
        assert unlinked != page
        assert not re.search(r"\bann\b", unlinked.partition("<main>")[2])


async def test_a_slash_too_many_leads_to_the_page(site):
    assert "Hiscores" in await site.get("/scores/")
    assert "This week" in await site.get("/scores/counter/?period=week")
    for path in "//example.org/", "/%5Cexample.org/x/y":
        await site.get(path, 404, allow_redirects=False)


async def test_the_policy_names_the_socket_s_address_but_never_a_stranger_s_words(site):
    hosts = {"bbs.example:8023": "connect-src 'self' ws://bbs.example:8023 wss://", "x; y": None}
    for host, expected in hosts.items():
        async with site.session.get(site.url + "/robots.txt", headers={"Host": host}) as response:
            policy = response.headers["Content-Security-Policy"]
        assert expected in policy if expected else "connect-src" not in policy
