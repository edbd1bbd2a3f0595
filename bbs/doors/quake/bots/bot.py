"""One bot's conduct from tick to tick: it looks, plans, moves and shoots."""

from bbs.doors.kit import Dice
from bbs.doors.quake.bots import plans
from bbs.doors.quake.bots.memory import Memory
from bbs.doors.quake.bots.plans import Errand, Plan
from bbs.doors.quake.bots.routes import Move, routes_on
from bbs.doors.quake.bots.skills import EASY, STANDARD, Skill
from bbs.doors.quake.rules import cashbox, movement, sight
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.level import DIRECTIONS, Direction
from bbs.doors.quake.rules.numbers import GUNS, SPLASH_REACH, Weapon, seconds
from bbs.doors.quake.rules.pieces import BoxAction, Player
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.rules.world import World

# Greed gets you killed: bots try harder against whoever is well ahead on the rich list.
_ENVIED_LEAD = 20

_WORTH_BEING_FOLLOWED = 30
_KEEPS_DISTANCE = 3
_HIDEOUTS_CONSIDERED = 5
_BEST_FIRST = tuple(reversed(Weapon))


class Bot:
    """A computer player, which knows only what it has seen."""

    def __init__(self, world: World, player: Player, seed: int, skill: Skill = STANDARD) -> None:
        self.player = player
        self.skill = skill
        self._world = world
        self._dice = Dice(seed)
        self._routes = routes_on(world.level, not world.rules.has(Rule.NO_HOOK))
        self._memory = Memory()
        self._plan: Plan | None = None
        self._hideout: int | None = None
        self._enemies: list[Player] = []
        self._calm_at = 0
        self._dawdling = False

    def act(self) -> None:
        """Gives the bot's commands for this tick."""
        world = self._world
        me = self.player
        if not me.alive:
            self._plan = None
            self._calm_at = world.now
            return
        if (world.now + me.uniform) % self.skill.thinks_every == 0:
            self._think()
        if me.body.stride_left <= 0 and not (self._dawdling or me.body.hook or me.body.leap_left):
            self._go()

    def _think(self) -> None:
        world = self._world
        me = self.player
        in_sight = sight.enemies_in_sight(world, me)
        self._enemies = [enemy for enemy in in_sight if enemy.reading_until <= world.now]
        self._memory.look(world, me, self._enemies)
        self._dawdling = bool(self.skill.dawdles) and self._dice.chance(self.skill.dawdles)
        prey = [enemy for enemy in self._enemies if self._skill_against(enemy).hunts]
        hideout = self._choose_hideout()
        searching = self.skill.searches
        wishes = plans.wishes(world, me, self._memory, prey, hideout, searching=searching)
        self._plan = plans.choose(me, self._routes, wishes, self._plan)
        if not self._enemies:
            self._calm_at = world.now
        elif world.now - self._calm_at >= self._skill_against(self._enemies[0]).reaction:
            self._attack(self._enemies[0])

    def _skill_against(self, enemy: Player) -> Skill:
        return EASY if enemy.sheltered else self.skill

    def _choose_hideout(self) -> int | None:
        """Where its box is, or one of the nearer alcoves, once it carries enough to go there."""
        world = self._world
        me = self.player
        enough = max(self.skill.stashes_from, _WORTH_BEING_FOLLOWED if self._enemies else 0)
        if me.cash < enough:
            self._hideout = None
        elif box := cashbox.box_of(world, me):
            self._hideout = box.tile if box.tile in world.level.footing else None
        else:
            taken = {box.tile for box in sight.known_boxes(world, me)}
            if self._hideout is None or self._hideout in taken:
                free = [t for t in plans.hiding_places(world, me, self._routes) if t not in taken]
                self._hideout = self._dice.choice(free[:_HIDEOUTS_CONSIDERED]) if free else None
        return self._hideout

    def _attack(self, enemy: Player) -> None:
        world = self._world
        me = self.player
        skill = self._skill_against(enemy)
        distance = world.level.distance(me.body.tile, enemy.body.tile)
        provoked = world.now - me.body.hurt_at < seconds(3)
        tempted = enemy.score >= me.score + _ENVIED_LEAD
        if distance > skill.fights_within and not (provoked or tempted):
            return
        if not self._dice.chance(skill.fires_at_the_rich if tempted else skill.fires):
            return
        side = self._side_of(enemy.body.tile)
        if skill.misses and self._dice.chance(skill.misses):
            side = self._dice.choice([other for other in DIRECTIONS if other is not side])
        for weapon in _BEST_FIRST:
            safe = distance > SPLASH_REACH or not GUNS[weapon].explosive
            if safe and weapons.is_loaded(me.body, weapon):
                self._use(weapon, side)
                return

    def _side_of(self, tile: int) -> Direction:
        return Direction.towards(*self._world.level.offset(self.player.body.tile, tile))

    def _use(self, weapon: Weapon, direction: Direction) -> None:
        if self.player.body.weapon is not weapon:
            weapons.select(self._world, self.player, weapon)
        weapons.pull_trigger(self._world, self.player, direction)

    def _go(self) -> None:
        world = self._world
        body = self.player.body
        plan = self._plan
        if body.tile not in world.level.footing:
            self._scramble_out()
        elif plan is None or (plan.errand is Errand.HUNT and self._close_to(plan.tile)):
            self._wander()
        elif plan.tile == body.tile:
            self._arrive(plan)
        elif moves := self._routes.towards(body.tile, plan.tile):
            self._take(moves)

    def _close_to(self, tile: int) -> bool:
        body = self.player.body
        armed = body.weapon is not Weapon.AXE
        return armed and self._world.level.distance(body.tile, tile) <= _KEEPS_DISTANCE

    def _wander(self) -> None:
        if moves := [m for m in self._routes.moves(self.player.body.tile) if not m.by_hook]:
            self._take(moves)

    def _take(self, moves: list[Move]) -> None:
        """Bots favour a straight line, as callers do, so that they can be led and hit."""
        world = self._world
        me = self.player
        straight = [move for move in moves if move.direction is me.body.heading]
        move = self._dice.choice(straight or moves)
        if move.by_hook:
            self._use(Weapon.HOOK, move.direction)
            return
        if me.body.weapon is Weapon.HOOK:
            weapons.cycle(me, -1)
        movement.steer(world, me, move.direction, single_step=True)

    def _scramble_out(self) -> None:
        level = self._world.level
        here = self.player.body.tile
        shore = next(tile for tile in level.spread(here) if tile in level.footing)
        if Weapon.HOOK in self.player.body.weapons and self.player.body.grip:
            self._use(Weapon.HOOK, self._dice.choice(DIRECTIONS))
        else:
            movement.steer(self._world, self.player, self._side_of(shore), single_step=True)

    def _arrive(self, plan: Plan) -> None:
        world = self._world
        me = self.player
        if plan.errand is Errand.STASH:
            self._stash()
        elif plan.errand is not Errand.ROB:
            self._plan = None
        elif self._memory.boxes.get(plan.tile) and not me.body.grip:
            self._climb()
        elif world.rules.has(Rule.BREAK_IN) and not self._enemies:
            self._use(Weapon.AXE, me.body.heading)

    def _stash(self) -> None:
        world = self._world
        me = self.player
        box = cashbox.box_of(world, me)
        climbs = world.rules.has(Rule.ANTI_GRAVITY) and (box is None or box.high)
        if climbs and not me.body.grip and self._climb():
            return
        if cashbox.next_action(world, me) is BoxAction.CHECK:
            self._plan = None
        else:
            cashbox.press(world, me)

    def _climb(self) -> bool:
        """Hook on to a wall beside this tile, if that can be done."""
        level = self._world.level
        body = self.player.body
        for direction in DIRECTIONS:
            if Weapon.HOOK in body.weapons and level.beside(body.tile, direction) in level.walls:
                self._use(Weapon.HOOK, direction)
                return True
        return False
