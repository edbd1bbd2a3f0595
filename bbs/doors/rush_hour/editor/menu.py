"""What the editor does with a whole map: name it, check it, try it and send it in."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bbs.doors.kit import Refused, Visit, ask, choose, in_slices, tell
from bbs.doors.rush_hour.editor.draft import Draft
from bbs.doors.rush_hour.editor.pens import UNTITLED, empty_field
from bbs.doors.rush_hour.editor.schedule import SchedulePage
from bbs.doors.rush_hour.help import HELP
from bbs.doors.rush_hour.maps.files import MAX_ABOUT_LENGTH, MAX_TITLE_LENGTH, read_words
from bbs.doors.rush_hour.maps.stock import MAPS, stock_source
from bbs.doors.rush_hour.modes.playing import practise
from bbs.doors.rush_hour.rules.survey import Fault, survey
from bbs.doors.rush_hour.rules.town import town_of
from bbs.doors.rush_hour.shift.control_panel import Leaving
from bbs.doors.rush_hour.uploads import MAP_UPLOADS, trial

Action = Callable[[], Awaitable[None]]


class Faulty(Exception):
    """The draft can't be driven. The editor takes its cursor to the place."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


@dataclass
class Menu:
    """What can be done with the draft as a whole."""

    visit: Visit
    draft: Draft

    async def open(self) -> None:
        """Offers all that can be done with the map, and does what is chosen."""
        actions: dict[str, Action] = {
            "Try it in Practice (R)": self.practise,
            "Check it, and let the bot play (C)": self.check,
            "Traffic schedule (T)": self.schedule,
            "Title and description": self.describe,
            "Submit it to the sysop": self.submit,
            "Start again, or from a stock map": self.start_again,
            "Upload a map file, or see your uploads": lambda: self.visit.upload(MAP_UPLOADS),
        }
        chosen = await choose(self.visit, self.draft.plan.title, list(actions))
        if chosen is not None:
            await list(actions.values())[chosen]()

    async def _fault(self) -> Fault | None:
        return await in_slices(survey(town_of(self.draft.text)))

    async def _insist_on_sound_streets(self) -> None:
        if fault := await self._fault():
            raise Faulty(fault)

    async def practise(self) -> None:
        """Faults don't stop this: cars simply go where they can."""
        self.visit.help = HELP
        if await practise(self.visit, self.draft.text) is Leaving.FOR_A_GAME:
            self.visit.notice("A map can be played as a Game once the sysop has approved it.")
        elif fault := await self._fault():
            self.visit.notice(f"Still to mend: {fault.cause}")
        else:
            self.visit.notice("The streets are sound. C lets the bot play, and M can submit it.")

    async def check(self) -> None:
        """Looks for faults in the streets, and lets the bot play them."""
        await self._insist_on_sound_streets()
        self.visit.notice("The streets are sound. The bot is playing them..")
        self.visit.show()
        remark = await in_slices(trial(self.draft.text))
        await tell(self.visit, "No faults", remark)

    async def schedule(self) -> None:
        """Opens the traffic schedule."""
        await SchedulePage(self.visit, self.draft)

    async def describe(self) -> None:
        """Asks for a title and a description."""
        plan = self.draft.plan
        title = "" if plan.title == UNTITLED else plan.title
        typed = await ask(self.visit, "Title", "What is the map called?", MAX_TITLE_LENGTH, title)
        if not typed:
            return
        self.draft.change(replace(plan, title=read_words(typed, "A title", MAX_TITLE_LENGTH)))
        prompt = "A line about it, for the list of maps:"
        about = await ask(self.visit, "Description", prompt, MAX_ABOUT_LENGTH, plan.about)
        if about is not None:
            about = about and read_words(about, "A description", MAX_ABOUT_LENGTH)
            self.draft.change(replace(self.draft.plan, about=about))

    async def submit(self) -> None:
        """Sends the map to the sysop, once it is sound and has a title."""
        await self._insist_on_sound_streets()
        if self.draft.plan.title == UNTITLED:
            await self.describe()
        if self.draft.plan.title == UNTITLED:
            raise Refused("A map needs a title before it is submitted.")
        await self.visit.save()
        try:
            await tell(
                self.visit, "Submitted", await self.visit.submit(MAP_UPLOADS, self.draft.text)
            )
        except Refused as refusal:
            await tell(self.visit, "Not submitted", str(refusal))

    async def start_again(self) -> None:
        """Replaces the draft with an empty field, or a copy of a stock map."""
        stock = [town_of(stock_source(name)).layout.plans[0] for name in MAPS]
        names = ["An empty field", *(f"A copy of {plan.title}" for plan in stock)]
        chosen = await choose(self.visit, "Start from", names)
        if chosen is not None:
            plan = [empty_field(), *stock][chosen]
            self.draft.change(replace(plan, title=UNTITLED, about="", row_lines=()))
            self.visit.notice("U undoes that, and brings back the map you had.")
