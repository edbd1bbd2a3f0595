"""A caller writes a postcard."""

from dataclasses import replace

from bbs.ansi import Key, Pasted, Screen, TextField, clip
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.postcards import cards, letter_box
from bbs.board.postcards.cards import Facts
from bbs.board.postcards.gazetteer import LONGEST_NAME, find_places
from bbs.board.postcards.globe import Place
from bbs.doors.kit import Refused, Session, ask, choose, confirm, private, tell
from bbs.store.database import StoreError
from bbs.store.postcards import Postcard, Status, Writing

_MOST_CHOICES = 40
_WHERE = "Where are you? Give your town, or a city nearby, such as Lyon or Portland, OR."


async def write_postcard(board: Board, node: Node) -> bool:
    """Whether one was sent."""
    try:
        await board.store.read(letter_box.check_room, node.caller.member_id)
    except Refused as refused:
        await tell(node, "Postcard", str(refused))
        return False
    if not (writing := node.caller.unsent_card or await _address_a_card(board, node)):
        return False
    with node.doing("Writing a postcard"), private(node, "") as screen:
        sent = await _write_and_send(board, node, screen, writing)
    node.caller.unsent_card = None
    return sent


async def _address_a_card(board: Board, node: Node) -> Writing | None:
    doors = list(board.catalog.doors.values())
    subjects = [board.config.board.name, *(door.title for door in doors)]
    subject = await choose(node, "What is your postcard about?", subjects)
    if subject is None or (place := await _ask_place(node)) is None:
        return None
    door = doors[subject - 1].name if subject else ""
    if isinstance(place, Place):
        return Writing(door, place.name, *place.point, "")
    return Writing(door, place, None, None, "")


async def _ask_place(session: Session) -> Place | str | None:
    """A place that we know, one that we don't, or None to give up."""
    typed: str | None = ""
    while typed := await ask(session, "Postcard", _WHERE, LONGEST_NAME, typed or ""):
        found = find_places(typed)
        if found.certain:
            return found.certain
        places = found.places[:_MOST_CHOICES]
        items = [
            f"{clip(place.name, 38):<39}{place.population:>10,}  {place.point}" for place in places
        ]
        items += [f'Keep "{clip(typed, 36)}", with no distance', "Type it again"]
        title = "Which one?" if places else "Our atlas has only towns of over 15,000"
        picked = await choose(session, title, items)
        if picked is not None and picked <= len(places):
            return places[picked] if picked < len(places) else " ".join(typed.split())
    return None


async def _write_and_send(board: Board, node: Node, screen: Screen, writing: Writing) -> bool:
    field, caller = TextField(letter_box.LONGEST_MESSAGE, writing.message), node.caller
    while True:
        writing = replace(writing, message=field.text)
        caller.unsent_card = writing if writing.message else None
        draft = Postcard(0, None, caller.handle, board.now(), Status.APPROVED, "", writing)
        cards.draw_back(screen, Facts.of(board, draft))
        screen.cursor = cards.cursor_in_message(field.text, field.at)
        node.hints = f"Enter send  Esc throw away  {field.limit - len(field.text)} letters left"
        key = await node.key()
        if key == "esc":
            if not field.text or await confirm(node, "Postcard", "Throw this card away?"):
                return False
        elif key != "enter":
            field.press(key)
        elif isinstance(key, Pasted):
            field.press(Key(" "))
        elif await _send(board, node, replace(writing, message=field.text.strip())):
            return True


async def _send(board: Board, node: Node, writing: Writing) -> bool:
    """The card stays on the desk if it can't go."""
    if not writing.message:
        node.notice("Write a few words first.")
        return False
    question = "Send it? Once the sysop has read it, everyone can see your card and its place."
    if not await confirm(node, "Postcard", question):
        node.notice("Not sent. Enter and then Y sends it.")
        return False
    if not board.chatter.postcards.take(node):
        return False
    try:
        sent = await board.store.write(letter_box.send, node.caller.member_id, writing, board.now())
    except Refused as refused:
        await tell(node, "Not sent", str(refused))
    except StoreError:
        await tell(node, "Not sent", "The board can't save just now. Try again in a moment.")
    else:
        node.caller.postcard_ids.append(sent)
        node.notice("Sent! It is marked as waiting until the sysop has read it.")
        return True
    return False
