"""Any feature can be taken out of the list."""

import pytest

from bbs import server
from bbs.sysop.feature import Features
from bbs.text import Refused
from tests.support.board import MENU
from tests.support.doors import TOYS
from tests.web.client import score

REFUSALS = {
    "uploads": "the board needs UploadHost",
    "correspondence": "the board needs PostPages",
    "duels": "the board needs GameSender; the feature hiscores needs GameSender",
    "hiscores": "the board needs ScorePages; the feature today needs ScorePages",
    "members": "the feature today needs MemberCards",
    "talk": "the feature correspondence needs MessageWriter; the feature who needs MessageWriter",
}


@pytest.mark.parametrize("name", [feature.name for feature in server.FEATURES])
async def test_the_board_works_without_it_or_names_who_needs_it(start_site, monkeypatch, name):
    others = Features(feature for feature in server.FEATURES if feature.name != name)
    monkeypatch.setattr(server, "FEATURES", others)
    if name in REFUSALS:
        with pytest.raises(Refused, match=REFUSALS[name]):
            await start_site(doors=TOYS)
        return
    site = await start_site(doors=TOYS)
    board = site.board
    caller = await board.member("ann", sysop=True)
    await score(board, "bea", 3)
    bindings = board.inner.nodes.of_member(1).bindings
    keys = {key for binding in bindings for key in binding.names if len(key) == 1} - {"g"}
    assert keys > {"1", "h", "!"}
    for key in sorted(keys):
        caller.press(key)
        await board.advance(1)
        caller.press("ctrl+x")
        await board.advance(1)
        await caller.sees(MENU)
    await board.skip(24 * 3600)
    assert await site.follow_every_link() > {"/", "/who", "/scores"}
