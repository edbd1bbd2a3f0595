"""A door that takes poems, so that uploads are tested apart from any game."""

from bbs.doors.kit import Checked, Door, Refused, UploadKind, at_once, decode_text
from bbs.features.uploads.service import Uploads
from bbs.store.games import uploads


def check(data):
    title, *lines = decode_text(data).strip().split("\n")
    for number, line in enumerate(lines, 2):
        yield
        if line == "orange":
            raise Refused("nothing rhymes with orange", number)
        if line == "fault":
            raise RuntimeError("a secret")
        while line == "endless":
            yield
    public = [line for line in lines if not line.startswith("secret")]
    return Checked(
        title=title,
        text="\n".join([title, *lines, ""]),
        public_text="\n".join([title, *public, ""]),
        fingerprint=" ".join(public),
        facts={"lines": len(lines)},
        remark=f"It has {len(lines)} lines.",
    )


def preview(text, screen):
    for row, line in enumerate(text.splitlines()):
        if line == "stage fright":
            raise RuntimeError("a secret")
        screen.write(0, row, f"Reading: {line}")
        yield 2


POEMS = UploadKind(
    name="poems",
    noun="poem",
    check=check,
    preview=preview,
    stock=lambda: [at_once(check(b"Roses\nare red\nsecret thorns"))],
)


def poem(title, *lines):
    return "\n".join([title, *(lines or [f"all about {title}"]), ""]).encode()


async def play(visit):
    """U uploads and D downloads the newest poem. Any other key is written down as a stray."""
    strays = ""
    while True:
        library = await visit.library(POEMS)
        visit.screen.clear()
        visit.screen.write(0, 0, f"Reading room, strays: [{strays}]")
        for row, each in enumerate(library, 2):
            visit.screen.write(0, row, f"{each.title} by {each.author}")
        key = await visit.key()
        if key == "u":
            await visit.upload(POEMS)
        elif key == "d":
            await visit.download(POEMS, library[-1].title if library else "Roses")
        else:
            strays += key


DOOR = Door(name="poetry", title="Poetry", position=0, play=play, uploads=[POEMS])


async def poetry_board(start_board, monkeypatch):
    monkeypatch.setattr("bbs.features.uploads.commands._upload_kinds", lambda: {POEMS.name: POEMS})
    return await start_board(doors=[DOOR])


async def judge(board, *words):
    result = await board.command("poems", *words)
    assert result.exit_code == 0, result.output


async def enter(caller):
    caller.press("1", "enter")
    await caller.sees("Reading room")
    return caller


async def at_upload_screen(board, handle="alice", **options):
    caller = await enter(await board.member(handle, **options))
    caller.press("u")
    await caller.sees("Your poems")
    return caller


async def submit(board, handle, data):
    member = await board.add_member(handle)
    return await board.supplied(Uploads).submit(POEMS, member.id, data)


async def stored(board):
    return await board.store.read(uploads.of_kind, "poems")
