"""Runs an arena for the board's seats: the match, then its standings, then the next map."""

from bbs.ansi import Key, Screen, Sound
from bbs.doors.kit import Match, Seat, Table
from bbs.doors.quake import sounds
from bbs.doors.quake.arena import Arena, Programme
from bbs.doors.quake.caller import Caller
from bbs.doors.quake.rules import game
from bbs.doors.quake.rules.events import Event, Robbed
from bbs.doors.quake.rules.numbers import TICKS_PER_SECOND, seconds
from bbs.doors.quake.rules.pieces import Player, Presence
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.view import news, scoreboards
from bbs.doors.quake.view.gallery import Gallery
from bbs.doors.quake.view.scene import Scene

RICHEST = Table(name="richest", title="Richest finish", unit="$")
HEISTS = Table(name="heist", title="Biggest heist", unit="$")

STANDINGS_STAY = seconds(12)
_COUNTDOWN = range(seconds(1), seconds(5) + 1, TICKS_PER_SECOND)


class Host:
    """Joins a match's seats to an arena."""

    def __init__(self, match: Match, programme: Programme) -> None:
        self.arena = Arena(programme, match.seed)
        self._match = match
        self._callers: dict[Seat, Caller] = {}
        self._standings = Screen()
        self._rest_left = 0
        self._set_scene()

    def _set_scene(self) -> None:
        self._scene = Scene(self.arena.world)
        self._gallery = Gallery(self._scene)

    def join(self, seat: Seat) -> None:
        if seat not in self._callers:
            self._callers[seat] = Caller(seat, self._scene)
        self._callers[seat].arrive()
        self._draw(self._callers[seat])

    def leave(self, seat: Seat) -> None:
        if caller := self._callers.get(seat):
            caller.leave()

    def press(self, seat: Seat, key: Key) -> None:
        if caller := self._callers.get(seat):
            caller.press(key)

    def tick(self) -> None:
        if self.arena.world.over:
            self._rest()
        if not self.arena.world.over:
            self._play()
        for caller in self._callers.values():
            if caller.seat.present:
                self._draw(caller)
        if self._match.watched:
            self._draw_gallery()

    def _play(self) -> None:
        world = self.arena.world
        self._forget_the_departed()
        events = self.arena.step()
        self._scene.advance(events)
        self._report(events)
        if world.over:
            self._finish()
        elif game.ticks_left(world) in _COUNTDOWN:
            self._sound(sounds.LAST_SECONDS)

    def _forget_the_departed(self) -> None:
        """A seat that the board no longer holds goes once its body has."""
        for seat in [seat for seat in self._callers if not seat.present]:
            player = self._callers[seat].player
            if seat not in self._match.seats and (not player or player.presence is Presence.AWAY):
                del self._callers[seat]
                if player:
                    game.remove(self.arena.world, player)

    def _report(self, events: list[Event]) -> None:
        world = self.arena.world
        callers = {c.player: c for c in self._callers.values() if c.seat.present}
        for event in events:
            for player, message in news.messages(world, event):
                if player in callers:
                    callers[player].tell(message)
            for player, sound in sounds.heard(world, event):
                if player in callers:
                    callers[player].seat.play([sound])
            if isinstance(event, Robbed) and event.thief in callers:
                self._record_heist(callers[event.thief], event)

    def _record_heist(self, caller: Caller, theft: Robbed) -> None:
        """At once, so that leaving can't lose it, unless that would name an anonymous thief."""
        best_yet = 0 < theft.dollars == theft.thief.tally.biggest_heist
        anonymous = self.arena.world.rules.has(Rule.ANONYMOUS_THEFT)
        if self._match.public and best_yet and not anonymous:
            caller.draw()
            caller.seat.record(HEISTS, theft.dollars)

    def _sound(self, sound: Sound) -> None:
        for seat in self._callers:
            if seat.present:
                seat.play([sound])

    def _finish(self) -> None:
        world = self.arena.world
        self._standings, self._rest_left = scoreboards.standings(world), STANDINGS_STAY
        self._sound(sounds.FINAL_BELL)
        for seat, caller in self._callers.items():
            if self._match.public and seat.present and caller.player:
                # A result's replay ends on what the screen shows when it is recorded.
                self._draw(caller)
                self._record_finish(seat, caller.player)

    def _record_finish(self, seat: Seat, player: Player) -> None:
        rules = self.arena.world.rules
        # With one box a team, its money is credited to whoever happened to drop it last.
        if player.score and not rules.team_box:
            seat.record(RICHEST, player.score)
        if player.tally.biggest_heist and rules.has(Rule.ANONYMOUS_THEFT):
            seat.record(HEISTS, player.tally.biggest_heist)

    def _rest(self) -> None:
        self._rest_left -= 1
        if not self._rest_left:
            self.arena.next_match()
            self._match.new_round()
            self._set_scene()
            for caller in self._callers.values():
                caller.start_match(self._scene)

    def _draw(self, caller: Caller) -> None:
        if self.arena.world.over:
            self._draw_standings(caller.seat.screen, caller)
        caller.draw()

    def _draw_gallery(self) -> None:
        if self.arena.world.over:
            self._draw_standings(self._match.gallery, None)
        else:
            self._gallery.draw(self._match.gallery)

    def _draw_standings(self, screen: Screen, caller: Caller | None) -> None:
        wait = -(-self._rest_left // TICKS_PER_SECOND)
        next_up = f"Next: {self.arena.next_level.title}, in {wait}"
        viewer = caller.player if caller else None
        scoreboards.draw_standings(screen, self._standings, self.arena.world, viewer, next_up)
