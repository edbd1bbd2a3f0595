"""A caller writes a postcard."""

from dataclasses import dataclass, field, replace

from typing_extensions import override

from bbs.ansi import clip
from bbs.board.node.caller import PerCaller
from bbs.board.pages import POSTS, Allowance, Company, Form, Node
from bbs.features.postcards import cards, letter_box
from bbs.features.postcards.atlas.gazetteer import MAX_NAME_LENGTH, find_places, suggest_places
from bbs.features.postcards.atlas.globe import Place
from bbs.features.postcards.cards import Facts
from bbs.runtime.slices import in_slices
from bbs.store import StoreError
from bbs.store.community.postcards import Postcard, Status, Writing
from bbs.text import Refused
from bbs.ui import Content, Heading, Medium, Paragraph, Subheading, ask, choose, confirm, tell
from bbs.ui.stage import Session

_MAX_CHOICES = 40
_WHERE = "Where are you? Give your town, or a city nearby, such as Lyon or Portland, OR."


_POSTCARDS = Allowance("postcards", POSTS)


@dataclass
class Outbox:
    """A caller's cards in this call."""

    draft: Writing | None = None
    """What was being written when they left for the menu."""
    sent: list[int] = field(default_factory=list)
    """So that a guest sees their own while they wait for the sysop."""


OUTBOXES = PerCaller(Outbox)


async def write_postcard(board: Company, node: Node) -> bool:
    """Whether one was sent."""
    try:
        await board.store.read(letter_box.check_room, node.caller.member_id)
    except Refused as refused:
        await tell(node, "Postcard", str(refused))
        return False
    outbox = OUTBOXES[node.caller]
    before = len(outbox.sent)
    if writing := outbox.draft or await _address_a_card(board, node):
        await _CardForm(board, node, writing)
    outbox.draft = None
    return len(outbox.sent) > before


async def _address_a_card(board: Company, node: Node) -> Writing | None:
    doors = list(board.catalog.shown.values())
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
    while typed := await ask(session, "Postcard", _WHERE, MAX_NAME_LENGTH, typed or ""):
        found = find_places(typed)
        if found.certain:
            return found.certain
        places = found.places[:_MAX_CHOICES] or await in_slices(suggest_places(typed))
        items = [
            f"{clip(place.name, 38):<39}{place.population:>10,}  {place.point}" for place in places
        ]
        items += [f'Keep "{clip(typed, 36)}", with no distance', "Type it again"]
        title = "Which one?" if found.places else "Did you mean one of these?"
        if not places:
            title = "Our atlas has only towns of over 15,000"
        picked = await choose(session, title, items)
        if picked is not None and picked <= len(places):
            return places[picked] if picked < len(places) else " ".join(typed.split())
    return None


@dataclass
class _CardForm(Form[Company]):
    """The message is typed on the card itself."""

    writing: Writing
    activity = "Writing a postcard"
    sheet = cards.MESSAGE
    limit = letter_box.MAX_MESSAGE_LENGTH

    @override
    async def load(self) -> None:
        self.start(self.writing.message)

    @override
    def status(self) -> str:
        return f"{self.limit - len(self.text)} letters left"

    @override
    def content(self) -> Content:
        return [
            Heading("A postcard"),
            Subheading(f"Greetings from {self.writing.place}"),
            self.entry("Your message"),
            Paragraph(f"From {self.node.caller.handle}"),
        ]

    @override
    def draw(self) -> None:
        caller = self.node.caller
        writing = replace(self.writing, message=self.text)
        OUTBOXES[caller].draft = writing if writing.message else None
        now = self.board.calendar.now()
        draft = Postcard(0, None, caller.handle, now, Status.APPROVED, "", writing)
        cards.draw_back(self.screen, Facts.of(self.board, draft))
        self.screen.cursor = cards.cursor_in_message(self.text, self.field.at)

    @override
    async def send(self, text: str) -> None:
        if await _send(self.board, self.node, replace(self.writing, message=text)):
            self.close()


async def _send(board: Company, node: Node, writing: Writing) -> bool:
    """The card stays on the desk if it can't go."""
    if not writing.message:
        node.notice("Write a few words first.")
        return False
    question = "Send it? Once the sysop has read it, everyone can see your card and its place."
    if not await confirm(node, "Postcard", question):
        node.notice(
            "Not sent." if node.medium is Medium.HTML else "Not sent. Enter and then Y sends it."
        )
        return False
    if not board.chatter.allows(node, _POSTCARDS):
        return False
    try:
        sent = await board.store.write(
            letter_box.send, node.caller.member_id, writing, board.calendar.now()
        )
    except Refused as refused:
        await tell(node, "Not sent", str(refused))
    except StoreError:
        await tell(node, "Not sent", "The board can't save just now. Try again in a moment.")
    else:
        OUTBOXES[node.caller].sent.append(sent)
        node.notice("Sent! It is marked as waiting until the sysop has read it.")
        return True
    return False
