"""The map and the newest postcards, on the site."""

from bbs.ansi import Screen
from bbs.board.pages import Records
from bbs.board.pages.routes import Document, Image, NotFound, Request
from bbs.features.postcards import cards, content, view
from bbs.features.postcards.atlas.places import home_of
from bbs.features.postcards.page import MAX_PINS, read_facts, read_summary
from bbs.store.community import postcards
from bbs.store.community.postcards import Status
from bbs.ui import Heading, Link, Paragraph, Section, Subheading

CARDS_SHOWN = 24
_SCENE_SECONDS = 3600
_LEAD = (
    "In 1987 Steve Leonard asked Rush Hour's players for postcards, to learn how far it would get."
    " We wonder the same."
)


async def wall(board: Records, request: Request) -> Document:
    """/postcards"""
    summary = await read_summary(board)
    ids = await board.store.read(postcards.on_wall, None, [])
    newest = await read_facts(board, summary, ids[:CARDS_SHOWN])
    how = Link("Call the board", "/"), ", press P and then W, and put your own pin on the map."
    invitation = Section(
        "", [Subheading("Where are you?"), Paragraph(how, look="typed")], look="postcard"
    )
    pinned = [*(content.postcard(facts) for facts in newest if facts), invitation]
    blocks = [
        Heading("Postcards", _LEAD),
        content.world_map(summary),
        Section("", pinned, look="cork"),
    ]
    return Document("Postcards", blocks, content.MAP_ADDRESS)


async def chart(board: Records, request: Request) -> Image:
    """/postcards/map.png"""
    home = home_of(board.config)
    pins = await board.store.read_in_background(postcards.pins, MAX_PINS)
    pins.sort(key=lambda pin: -home.point.km_to(view.point_of_pin(pin)))
    return Image(view.pinned_map(home, pins))


async def scene(board: Records, request: Request) -> Image:
    """/postcards/NUMBER.png"""
    card = await board.store.read(postcards.by_id, int(request.path["number"]))
    if not card or card.status is not Status.APPROVED:
        raise NotFound("There is no such postcard on the wall.")
    front = Screen()
    cards.draw_front(front, 0, 0, cards.Facts.of(board, card), chosen=False)
    picture = Screen(content.SCENE.width, content.SCENE.height)
    picture.paste(front, part=content.SCENE)
    return Image(picture, _SCENE_SECONDS)
