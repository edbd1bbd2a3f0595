"""What a postcard and the map hold, for a terminal and for the site."""

from bbs.ansi import Box
from bbs.features.postcards.atlas import world
from bbs.features.postcards.atlas.gazetteer import CREDIT
from bbs.features.postcards.cards import Facts
from bbs.features.postcards.view import Summary
from bbs.store.community.postcards import Postcard, Status
from bbs.text import counted
from bbs.ui import Block, Handle, Paragraph, Picture, Section, Styled, Subheading, Tone, Words

MAP_ADDRESS = "/postcards/map.png"
SCENE = Box(1, 1, 22, 6)
"""The picture on a card's front."""


def writer_of(card: Postcard) -> Words:
    """A member's handle, or the word for a guest."""
    return Handle(card.writer) if card.user_id else card.writer


def postcard(facts: Facts) -> Section:
    """Both sides of one card."""
    card = facts.card
    distance = "" if facts.km is None else f", {facts.km:,} km away"
    blocks: list[Block] = [
        Subheading(f"Greetings from {card.writing.place}"),
        Paragraph(card.writing.message, look="typed"),
        Paragraph((writer_of(card), f", {facts.sent:%d %b %Y}{distance}"), look="from"),
    ]
    if card.reply:
        blocks.append(Paragraph(f"The sysop replies: {card.reply}", look="reply"))
    if card.status is not Status.APPROVED:
        blocks.append(Paragraph(f"This card is {card.status}.", look="reply"))
    else:
        # The site has no picture for a card that isn't on the wall.
        blocks.insert(0, Picture(box=SCENE, address=f"/postcards/{card.id}.png"))
    return Section("", blocks, look="postcard")


def world_map(summary: Summary) -> Section:
    """The map, and what its marks mean."""
    legend: list[Words] = [
        Styled(world.HOME, Tone.HEADING),
        f" {summary.home.name} ",
        Styled(world.PIN, Tone.STRONG),
        " a postcard ",
    ]
    if far := summary.farthest:
        legend.append(Styled(world.FARTHEST, Tone.GOLD))
        legend.append(f" farthest: {far.card.writing.place}, {far.km:,} km")
    words = "A map of the world, with a pin for each place that has written"
    blocks = [
        Picture(words, address=MAP_ADDRESS, look="art map"),
        Paragraph(tuple(legend), look="legend"),
        Paragraph(CREDIT, Tone.LABEL),
    ]
    return Section("Where they wrote from", blocks, cards_so_far(summary))


def cards_so_far(summary: Summary) -> str:
    """Such as "3 cards to Rochester"."""
    return f"{counted(summary.cards, 'card')} to {summary.home.town}"
