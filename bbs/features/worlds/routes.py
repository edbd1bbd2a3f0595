"""Each world's page on the site, and its picture."""

from functools import partial
from typing import Any

from bbs.ansi import Box
from bbs.board.pages.routes import Document, Image, NotFound, Request, Route
from bbs.board.play.board import Board
from bbs.doors.kit import Postcard, World
from bbs.features.worlds.keeper import BoardKeeper, door_of
from bbs.ui import Heading, Picture

_PICTURE_SECONDS = 60


def of_world(board: Board, world: World[Any]) -> list[Route]:
    """/NAME and /NAME.png, if the world has a postcard."""
    if not world.postcard:
        return []
    name = world.name
    label = name.capitalize()
    return [
        Route(f"/{name}", partial(_page, board, world), label, partial(_is_shown, board, name)),
        Route(f"/{name}.png", partial(_picture, board, world)),
    ]


def _is_shown(board: Board, name: str) -> bool:
    door = door_of(board, name)
    return door is not None and board.doors.may_watch(None, door.name)


async def _postcard(board: Board, world: World[Any]) -> Postcard:
    door = door_of(board, world.name)
    if not (door and world.postcard and _is_shown(board, world.name)):
        raise NotFound("There is no such page.")
    return await BoardKeeper(board, door, world).read(world.postcard)


async def _page(board: Board, world: World[Any], request: Request) -> Document:
    postcard = await _postcard(board, world)
    address = f"/{world.name}.png"
    size = Box(0, 0, postcard.picture.width, postcard.picture.height)
    picture = Picture(postcard.words, box=size, address=address, look="art map")
    return Document(world.title, [Heading(world.title), picture, *postcard.content], address)


async def _picture(board: Board, world: World[Any], request: Request) -> Image:
    return Image((await _postcard(board, world)).picture, _PICTURE_SECONDS)
