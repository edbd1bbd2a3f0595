"""Writing the news, from the console or with `bbs news`."""

from typing import BinaryIO

import click
from typing_extensions import override

from bbs.ansi import Box
from bbs.ansi.art.files import is_art
from bbs.board.pages import Form
from bbs.features.news import art
from bbs.store import Db, texts
from bbs.sysop.actor import Actor
from bbs.sysop.acts import at_most
from bbs.sysop.commands import CommandContext, Group, plain
from bbs.sysop.session import ConsoleSession
from bbs.text.tidying import tidy_prose
from bbs.ui import BODY, Content, Heading, Section

MAX_NEWS_LENGTH = 4000


def write_news(db: Db, actor: Actor, text: str, picture: str = "") -> None:
    """Replaces the news. Its time always moves on, so that callers see it as new."""
    # A later time than the last, always, since that is how callers tell that it is new.
    at = max(actor.at, texts.get(db, texts.NEWS).at + 1)
    texts.put(db, texts.NEWS, at_most(MAX_NEWS_LENGTH, text, "the news"), at)
    texts.put(db, art.TEXT_NAME, picture, at)
    actor.did(db, "write news")


class NewsForm(Form[ConsoleSession]):
    """The console's page."""

    sheet = Box(2, 4, 76, 17)
    limit = MAX_NEWS_LENGTH
    paragraphs = True
    verb = "save"

    edits_stored_text = True

    @override
    async def load(self) -> None:
        self._old = (await self.board.read(texts.get, texts.NEWS)).text
        self.start(self._old)

    @override
    def content(self) -> Content:
        frame = Section("Its first line shows on the main menu", [], box=BODY)
        return [Heading("News", "Sysop"), frame, self.entry("The news")]

    @override
    async def send(self, text: str) -> None:
        if text != self._old:
            await self.board.act(write_news, text)
            self.node.notice("The news is out." if text else "The news has been taken down.")
        self.close()


async def edit_news(session: ConsoleSession) -> None:
    """Open that page."""
    await NewsForm(session, session.node)


news = Group("news", "Show or write the news.")


@news.command()
def show(context: CommandContext) -> None:
    """Print the news."""
    for line in context.database.read(texts.get, texts.NEWS).text.split("\n"):
        click.echo(plain(line))


@news.command("set")
@click.argument("file", type=click.File("rb"))
def set_news(context: CommandContext, file: BinaryIO) -> None:
    """Take the news from FILE, text or ANSI art, or - for the input. An empty one takes it down."""
    data = file.read(1 << 20)
    words, picture = art.take(data) if is_art(data) else (tidy_prose(data), "")
    context.act(write_news, words[:MAX_NEWS_LENGTH] if picture else words, picture)
    click.echo("The news has been changed.")
