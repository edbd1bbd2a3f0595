"""A raid from its briefing to its end, by a caller or by the bot."""

from bbs.ansi import Held, Key, Released, Screen
from bbs.doors.kit import Goal, OnFrame, Tick, Visit, Work, confirm
from bbs.doors.quake import sounds
from bbs.doors.quake.burglary.help import JOB_HELP, RAID_HELP
from bbs.doors.quake.burglary.rules.account import Account, Ending
from bbs.doors.quake.burglary.rules.burglar import BUNGLER, Burglar, play_out, standard_burglar
from bbs.doors.quake.burglary.rules.plan import Plan
from bbs.doors.quake.burglary.rules.raid import TIP_OFF, Raid
from bbs.doors.quake.burglary.rules.saves import RaidState
from bbs.doors.quake.burglary.view import cards, words
from bbs.doors.quake.burglary.view.raid_view import RaidView
from bbs.doors.quake.input import controls
from bbs.doors.quake.input.controls import Preferences
from bbs.doors.quake.input.held import HeldKeys
from bbs.doors.quake.play.caller import MOVING
from bbs.doors.quake.rules import movement
from bbs.doors.quake.rules.numbers import TICKS_PER_SECOND
from bbs.doors.quake.view.news import Message
from bbs.ui import HELP, Binding, Paragraph, Section, draw_content, show_window

_BINDINGS = *MOVING, Binding("esc", "pause"), HELP
_TICKS_A_FRAME = 2
_FRAME_SECONDS = _TICKS_A_FRAME / TICKS_PER_SECOND
_ENDING_SECONDS = 3


class _Hands:
    """Turns a caller's keys into orders, as the arena does and with the bindings made there."""

    def __init__(self, raid: Raid, preferences: Preferences, view: RaidView) -> None:
        self._world = raid.world
        self._raider = raid.raider
        self._preferences = preferences
        self._view = view
        self._held = HeldKeys()

    def press(self, key: Key) -> None:
        if isinstance(key, Released):
            self._held.release(key.key, self._world, self._raider)
            return
        preferences = self._preferences
        command = preferences.command_for(key.lower())
        if isinstance(key, Held) and not self._held.hold(key.lower(), command):
            return
        if way := controls.MOVES.get(command):
            movement.steer(self._world, self._raider, way, single_step=preferences.single_step)
        elif command == controls.STEPS:
            self._view.tell(Message(preferences.toggle_steps()))
        elif command in controls.ORDERS and command != controls.CASHBOX:
            controls.ORDERS[command](self._world, self._raider)

    def keep_firing(self) -> None:
        self._held.keep_firing(self._world, self._raider)

    def let_go(self) -> None:
        """A key that comes up behind a window is never heard of."""
        self._held = HeldKeys()


async def play_raid(visit: Visit, state: RaidState, on_frame: OnFrame | None = None) -> Account:
    """Plays it from where it stands, and shows how it went. `state` is kept up to date."""
    if state.account:
        return state.account
    account = await play_inside(visit, state, on_frame=on_frame)
    await show_card(visit, cards.outcome(state, account, None), "go on")
    return account


async def try_house(visit: Visit, plan: Plan) -> Account:
    """The owner's own raid, for which nothing is at stake."""
    return await play_raid(visit, RaidState(plan, visit.seed))


async def play_inside(
    visit: Visit, state: RaidState, goal: Goal | None = None, on_frame: OnFrame | None = None
) -> Account:
    """From the briefing to the last tick."""
    preferences = await visit.remember(Preferences, Preferences, slot="controls")
    raid = state.raid()
    view = RaidView(raid, state, goal)
    before = visit.help, visit.description, visit.bindings
    visit.help = JOB_HELP if state.cash else RAID_HELP
    visit.screen.clear()
    view.draw(visit.screen)
    try:
        if not raid.account:
            await show_card(visit, cards.briefing(state, visit.medium), "go in")
            visit.description = view.content
            await _run(visit, state, raid, view, _Hands(raid, preferences, view), on_frame)
    finally:
        visit.pace(0)
        visit.screen.releases = False
        visit.help, visit.description, visit.bindings = before
    assert raid.account
    return raid.account


async def _run(
    visit: Visit, state: RaidState, raid: Raid, view: RaidView, hands: _Hands, tape: OnFrame | None
) -> None:
    visit.bindings = _BINDINGS
    visit.screen.releases = True
    visit.pace(TICKS_PER_SECOND)
    async for event in visit.events():
        if isinstance(event, Tick):
            hands.keep_firing()
            _tick(visit, raid, view)
            if tape and raid.world.now % _TICKS_A_FRAME == 0:
                tape(visit.screen, _FRAME_SECONDS)
        elif event == "esc":
            hands.let_go()
            if await confirm(visit, "Paused", _giving_up(state)):
                raid.end(Ending.FLED)
        else:
            hands.press(event)
        state.note(raid)
        if raid.account:
            return


def _giving_up(state: RaidState) -> str:
    if state.cash:
        return f"Stop here, with the ${state.carried_out} that you have carried out?"
    return "Give up, and leave with nothing?"


def _tick(visit: Visit, raid: Raid, view: RaidView) -> None:
    happenings = raid.step()
    view.advance(happenings)
    view.draw(visit.screen)
    for happening in happenings:
        visit.play(words.sounds_of(raid, happening))
    if raid.ticks_left == TIP_OFF and raid.tipped_room is not None:
        visit.play([sounds.WELL_DONE])
    if raid.ticks_left <= words.HURRY and raid.ticks_left % TICKS_PER_SECOND == 0:
        visit.play([sounds.LAST_SECONDS if raid.ticks_left else sounds.FINAL_BELL])


async def show_card(visit: Visit, card: Section, label: str) -> None:
    """Only Enter closes it, since the caller may still be running and firing."""
    await show_window(visit, card, [Binding("enter", label), HELP])


def bot_raid(
    plan: Plan,
    seed: int,
    *,
    name: str = "Burglar",
    owner: str = "",
    prize: int = 0,
    bungles: bool = False,
    on_frame: OnFrame | None = None,
) -> Work[Account]:
    """A bot's raid. It goes the same way whether or not it is filmed."""
    state = RaidState(plan, seed, owner, prize)
    raid = state.raid()
    burglar = Burglar(raid, seed, BUNGLER) if bungles else standard_burglar(raid, seed)
    yield
    if on_frame is None:
        return (yield from play_out(raid, burglar))
    screen = Screen()
    account = yield from film(raid, burglar, RaidView(raid, state, who=name), screen, on_frame)
    draw_content(screen, [Section(name, [Paragraph(account.story(name))])])
    on_frame(screen, _ENDING_SECONDS)
    return account


def film(raid: Raid, bot: Burglar, view: RaidView, screen: Screen, tape: OnFrame) -> Work[Account]:
    """Plays a bot's raid to its end, as its raider would see it."""
    while raid.account is None:
        yield
        bot.act()
        view.advance(raid.step())
        if raid.account or raid.world.now % _TICKS_A_FRAME == 0:
            view.draw(screen)
            tape(screen, _FRAME_SECONDS)
    return raid.account
