"""A replay as an asciicast (version 2), which asciinema plays."""

import json
from collections.abc import Iterator

from bbs.ansi import Screen
from bbs.ansi.glyphs import Charset
from bbs.ansi.output.renderer import Renderer
from bbs.board.replays.tape import Tape


def asciicast_lines(tape: Tape, title: str, at: int) -> Iterator[str]:
    """The cast's header, and then a line for each frame that draws something."""
    screen = Screen()
    renderer = Renderer(Charset.UTF8)
    size = {"width": screen.width, "height": screen.height}
    yield json.dumps({"version": 2, **size, "timestamp": at, "title": title})
    for frame in tape.frames():
        frame.draw(screen)
        if data := renderer.render(screen.rows):
            yield json.dumps([frame.at / 1000, "o", data.decode()])
    yield json.dumps([tape.milliseconds / 1000, "o", renderer.farewell().decode()])
