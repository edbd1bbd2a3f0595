"""The track editor: draw a track, prove it by solving it, and send it to the sysop."""

import re
from dataclasses import replace
from functools import partial

from bbs.ansi import Click, Command, Key, Pasted
from bbs.doors.digibot import help as pages
from bbs.doors.digibot.editing.draft import Draft, Drawing, blank_track
from bbs.doors.digibot.editing.saves import Progress, load_progress
from bbs.doors.digibot.feats import SURVEYOR
from bbs.doors.digibot.modes.workshop import Workshop
from bbs.doors.digibot.puzzle import Lesson, Puzzle
from bbs.doors.digibot.rules.track import MAX_DESCRIPTION_LENGTH, MAX_TITLE_LENGTH
from bbs.doors.digibot.sounds import DRAWN, MISTAKE
from bbs.doors.digibot.track_file import write_track
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.digibot.view.drawing import BINDINGS, DrawingView
from bbs.doors.digibot.view.speech import sentence
from bbs.doors.digibot.words.drawing import drawing_content, put, survey_of
from bbs.doors.digibot.words.questions import questions
from bbs.doors.kit import Refused, Visit, ask, confirm, tell
from bbs.ui import Binding, command, run_binding

_SIZE = re.compile(r"\D*(\d+)\D+(\d+)\D*")
_PROOF = Lesson(
    "Prove it",
    "Write a program that solves your track. It stays secret, but its length becomes the par.",
)


async def make_track(visit: Visit) -> None:
    """Runs the track editor until the caller leaves."""
    progress = await load_progress(visit)
    drawing = Drawing(await visit.remember(Draft, Draft.new, slot="draft"))
    view = DrawingView(drawing.track)
    complaint = ""
    commands = _commands(visit, drawing)
    visit.description = lambda: drawing_content(drawing, view.track_area, visit.medium)
    if visit.member_id is None:
        visit.notice("Guests can draw and solve a track, but only members can send one in.")
    while True:
        view.draw(visit.screen, drawing, complaint)
        visit.bindings = [*BINDINGS, *commands]
        visit.help = pages.EDITOR_PAGES
        key = await visit.key()
        before = drawing.track
        complaint = ""
        if key.lower() in ("esc", "q"):
            return
        try:
            if isinstance(key, Click):
                drawing.click(view.place_at(key.x, key.y), erase=key.right)
            elif isinstance(key, Command):
                await run_binding(commands, key)
            else:
                await _obey(visit, drawing, progress, key)
        except Refused as refusal:
            complaint = refusal.cause
            visit.say(sentence(complaint))
            visit.play([MISTAKE])
        if drawing.track.grid != before.grid:
            visit.play([DRAWN])


async def upload_track(visit: Visit) -> None:
    """Opens the board's page for uploading a track file."""
    await visit.upload(TRACKS)


def _commands(visit: Visit, drawing: Drawing) -> list[Binding]:
    return [
        command("put THING SQUARE", "draw it", lambda typed: visit.say(put(drawing, typed))),
        command("number DIGIT", "renumber the last square", partial(_renumber, visit, drawing)),
        *questions(visit, partial(survey_of, drawing)),
    ]


async def _renumber(visit: Visit, drawing: Drawing, typed: str) -> None:
    digit = typed or await ask(visit, "Number", "Which digit should it have?", 1)
    if not digit:
        return
    if not re.fullmatch("[0-9]", digit):
        raise Refused("a number is one digit")
    drawing.press(Key(digit))
    visit.say(f"It is now {survey_of(drawing).name(drawing.cursor)}.")


async def _obey(visit: Visit, drawing: Drawing, progress: Progress, key: Key) -> None:
    if isinstance(key, Pasted):
        raise Refused("to paste a track file, press Esc and then U")
    match key.lower():
        case "t":
            await _ask_title(visit, drawing)
        case "i":
            await _ask_description(visit, drawing)
        case "s":
            await _ask_size(visit, drawing)
        case "n":
            if await confirm(visit, "New track", "Start again? Ctrl+Z brings this track back."):
                drawing.change(blank_track())
        case "enter" | "f5" | "ctrl+r":
            await _prove_and_send(visit, drawing, progress)
        case _:
            drawing.press(key)


async def _ask_title(visit: Visit, drawing: Drawing) -> bool:
    track = drawing.track
    title = await ask(visit, "Title", "What is your track called?", MAX_TITLE_LENGTH, track.title)
    drawing.change(replace(track, title=title or track.title))
    return bool(title)


async def _ask_description(visit: Visit, drawing: Drawing) -> bool:
    track = drawing.track
    prompt = "What should players be told about it?"
    text = await ask(visit, "Description", prompt, MAX_DESCRIPTION_LENGTH, track.description)
    drawing.change(replace(track, description=text or track.description))
    return bool(text)


async def _ask_size(visit: Visit, drawing: Drawing) -> None:
    prompt = "Columns by rows, from 3x3 to 24x18. Squares are drawn larger up to 12x9 and 8x6."
    if not (answer := await ask(visit, "Size", prompt, 9)):
        return
    if not (size := _SIZE.fullmatch(answer)):
        raise Refused("a size is two numbers, such as 12x9")
    drawing.resize(int(size[1]), int(size[2]))


async def _prove_and_send(visit: Visit, drawing: Drawing, progress: Progress) -> None:
    if not drawing.has_goal:
        raise Refused("the track needs an end flag. E puts it under the cursor")
    await visit.save()
    program = drawing.draft.program
    title = drawing.track.title or "Your track"
    track = replace(drawing.track, title=title, description=_PROOF.text)
    workshop = Workshop(visit, Puzzle(track, _PROOF), program, progress)
    workshop.way_out = "Back to the drawing"
    choices = {"Enter": "send it in", "Esc": "make it shorter", "D": "draw some more"}
    choice = "Esc"
    while choice == "Esc":
        run = await workshop.solve()
        choice = await workshop.celebrate(run.score, choices) if run else "D"
    if choice == "Enter" and await _is_named(visit, drawing):
        await visit.save()
        receipt = await visit.submit(TRACKS, write_track(drawing.track, program.text))
        visit.award(SURVEYOR)
        await tell(visit, "Sent", receipt)


async def _is_named(visit: Visit, drawing: Drawing) -> bool:
    if not (drawing.track.title or await _ask_title(visit, drawing)):
        return False
    return bool(drawing.track.description) or await _ask_description(visit, drawing)
