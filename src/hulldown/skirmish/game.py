"""The turn sequence: the attacker moves, both sides fire, and those in reach close assault."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import atan2, degrees, isqrt
from typing import Any

from attrs import define

import hulldown as hd
from hulldown.display.table import one_line
from hulldown.skirmish.report import Battle, Point, Unit
from hulldown.skirmish.scenarios import Order, Scenario, ScenarioSource, Side, as_scenario


@define(eq=False)
class Piece:
    name: str
    force: Side
    vehicle: hd.Vehicle
    arm: str
    facing: int  # 1 up the table, -1 down it
    track: list[Point]
    state: hd.UnitState = hd.UnitState()  # noqa: RUF009 (it is frozen)
    driven_off: bool = False

    @property
    def in_action(self) -> bool:
        return not (self.state.out_of_action or self.driven_off)

    def offset(self, other: Piece) -> Point:
        (x, y), (to_x, to_y) = self.track[-1], other.track[-1]
        return to_x - x, to_y - y

    def inches(self, other: Piece) -> int:
        """The distance, to the nearest inch."""
        across, up = self.offset(other)
        return (isqrt(4 * (across**2 + up**2)) + 1) // 2

    def shows(self, firer: Piece) -> hd.Aspect:
        """A unit faces the enemy's baseline. The rule does not tell left from right."""
        across, up = self.offset(firer)
        aspect = hd.Aspect.from_bearing(degrees(atan2(across * self.facing, up * self.facing)))
        return hd.Aspect.SIDE if aspect in ("left", "right") else aspect

    def move(self, across: int, up: int, table: Scenario) -> None:
        """Move, stopping at the edges of the table."""
        x, y = self.track[-1]
        to = min(max(x + across, 0), table.width), min(max(y + up, 0), table.depth)
        if to != (x, y):
            self.track.append(to)

    def close_on(self, enemy: Piece, inches: int, table: Scenario) -> None:
        """Advance on an enemy, stopping an inch short of it."""
        gap = self.inches(enemy)
        if gap > 1:
            step = min(inches, gap - 1)
            across, up = ((2 * part * step + gap) // (2 * gap) for part in self.offset(enemy))
            self.move(across, up, table)


def deploy(scenario: Scenario, force: Side, rules: Any) -> list[Piece]:
    facing = 1 if force.name == scenario.attacker.name else -1
    names = [stand.name or stand.vehicle.name for stand in force.units]
    seen: Counter[str] = Counter()
    pieces = []
    for place, (name, stand) in enumerate(zip(names, force.units, strict=True), 1):
        seen[name] += 1
        number = f" {seen[name]}" if names.count(name) > 1 else ""
        arm = "infantry" if rules.rate_vehicle(stand.vehicle).weight == "infantry" else "tanks"
        x, y = stand.at or (scenario.width * place // (len(names) + 1), force.line)
        pieces.append(Piece(name + number, force, stand.vehicle, arm, facing, [(int(x), int(y))]))
    return pieces


AimedShot = tuple[Piece, Piece, hd.Shot]


def play(
    scenario: Scenario | ScenarioSource,
    seed: float | str | None = None,
    *,
    dice: hd.Dice | None = None,
    **options: Any,
) -> Battle:
    """Fight one solo battle under zone-damage.

    Args:
        scenario: A `Scenario`, or anything that the function `scenario` takes.
        seed: A number or text, for repeatable dice.
        dice: In place of a seed, dice of your own.
        options: Those of the resolver, such as `zone3_bonus`.
    """
    if dice is not None and (seed is not None or not isinstance(dice, hd.Dice)):
        raise hd.DiceError("give either a seed, or dice such as RandomDice or ScriptedDice")
    scenario = as_scenario(scenario, options.pop("data", None))
    rules = hd.resolver("zone-damage", data=scenario.data, **options)
    return Game(scenario, rules, dice or hd.RandomDice(seed)).fight()


class Game:
    def __init__(self, scenario: Scenario, rules: Any, dice: hd.Dice) -> None:
        self.scenario, self.rules, self.dice = scenario, rules, dice
        self.attackers = deploy(scenario, scenario.attacker, rules)
        self.defenders = deploy(scenario, scenario.defender, rules)
        self.pieces = self.attackers + self.defenders
        names = [piece.name for piece in self.pieces]
        for piece in self.pieces:
            if names.count(piece.name) > 1:
                piece.name += f" ({piece.force.name})"
        self.lines = [scenario.name]

    def fight(self) -> Battle:
        attacker, defender = self.scenario.attacker.name, self.scenario.defender.name
        winner, why = defender, f"Night falls, and the {defender} still hold"
        for turn in range(1, self.scenario.turns + 1):
            self.lines += ["", f"Turn {turn}"]
            self.movement()
            self.fire()
            self.close_assaults()
            if _broken(self.attackers):
                why = f"The {attacker} have lost too many to go on"
                break
            if _broken(self.defenders):
                winner, why = attacker, f"The {defender} can hold no longer"
                break
        self.lines += ["", f"{why}. The {winner} win."]
        units = tuple(map(self._unit, self.pieces))
        return Battle(self.scenario, winner, turn, units, "\n".join(map(one_line, self.lines)))

    def movement(self) -> None:
        entry = self._chart("movement", self.scenario.movement)
        waiting = self._by_nearness(self.attackers)
        for order in entry.orders:
            # The rearmost go forward, and the foremost go back.
            for piece in _pick(waiting if order.forward < 0 else waiting[::-1], order):
                waiting.remove(piece)
                self._obey(piece, order)

    def _obey(self, piece: Piece, order: Order) -> None:
        start = piece.track[-1]
        if order.forward > 0 and not order.right:
            piece.close_on(self._nearest(piece), order.forward, self.scenario)
            did = "advances"
        else:
            piece.move(order.right, order.forward, self.scenario)
            did = (
                f"swings {'right' if order.right > 0 else 'left'}" if order.right else "falls back"
            )
        enemy = self._nearest(piece)
        did = did if piece.track[-1] != start else "stays put"
        self.lines.append(f'    {piece.name} {did}, {piece.inches(enemy)}" from {enemy.name}.')

    def fire(self) -> None:
        entry = self._chart("fire", self.scenario.fire)
        aims: list[AimedShot] = []
        for side in (self.attackers, self.defenders):  # all aim before any is hit
            left = {"tanks": entry.tanks, "infantry": entry.infantry}
            for piece in self._by_nearness(side):
                if left[piece.arm] and (aim := next(self._aims(piece), None)):
                    left[piece.arm] -= 1
                    aims.append(aim)
        if not aims:
            self.lines.append("    None of them has a target in range.")
        before = {piece: self.rules.morale(piece.state) for piece in self.pieces}
        for aim in aims:
            self._shoot(*aim)
        self._test(
            [piece for piece in self.pieces if self.rules.morale(piece.state) < before[piece]]
        )

    def _aims(self, piece: Piece) -> Iterator[AimedShot]:
        enemies = sorted(self._enemies(piece), key=piece.inches)
        if self.scenario.target == "most-damaged":
            enemies.sort(key=lambda enemy: -enemy.state.damage)
        for enemy in enemies:
            range_m = self.rules.metres(piece.inches(enemy))
            shot = hd.Shot(piece.vehicle, enemy.vehicle, range_m, aspect=enemy.shows(piece))
            if "no_shot" not in self.rules.odds(shot):
                yield piece, enemy, shot

    def close_assaults(self) -> None:
        rule = self.scenario.assault
        before = {piece: piece.state for piece in self.pieces}
        for piece in self.attackers:
            if not (piece.in_action and self._enemies(piece)):
                continue
            if piece.inches(enemy := self._nearest(piece)) <= rule.reach:
                self.lines.append(f"  Close assault: {piece.name} goes in against {enemy.name}.")
                for firer, target in ((enemy, piece), (piece, enemy)):
                    if firer.in_action or not rule.defenders_first:
                        shot = hd.Shot(firer.vehicle, target.vehicle, 0, aspect=rule.aspect)
                        self._shoot(firer, target, shot)
        self._test([piece for piece in self.pieces if piece.state != before[piece]])

    def _shoot(self, firer: Piece, target: Piece, shot: hd.Shot) -> None:
        result = self.rules.resolve(shot, self.dice, target.state)
        points, target.state = result.state.damage - target.state.damage, result.state
        if result.outcome == "no_shot":
            self.lines.append(f"    {firer.name} does not fire: {result.reason}.")
            return
        effect = {
            "miss": "a miss",
            "no_effect": "a hit that does no harm",
            "destroyed": f"{points} points, and it is destroyed",
        }.get(result.outcome, f"{points} points, making {result.state.damage}")
        aimed = f'the {shot.aspect} of {target.name} at {firer.inches(target)}"'
        guns, fires = firer.vehicle.guns, "fires"
        if guns and (target.vehicle.kind == "soft" or guns[0].shell == "he"):  # it had a choice
            fires += f" {self.rules.odds(shot, result.prior).ammo.upper()}"
        self.lines.append(
            f"    {firer.name} {fires} on {aimed}, tossing {result.rolls[0].total}: {effect}."
        )

    def _test(self, shaken: list[Piece]) -> None:
        for piece in shaken:
            if not piece.in_action:
                continue
            said = f"    {piece.name} tests its morale of {self.rules.morale(piece.state)}"
            if self.rules.morale_test(piece.state, self.dice):
                self.lines.append(f"{said} and holds.")
                continue
            back = piece.force.falls_back
            piece.driven_off = piece.facing < 0 and piece.track[-1][1] + back > self.scenario.depth
            piece.move(0, -piece.facing * back, self.scenario)
            ends = "is driven off the table" if piece.driven_off else f'falls back {back}"'
            self.lines.append(f"{said}, fails, and {ends}.")

    def _chart(self, name: str, chart: tuple[Any, ...]) -> Any:
        (die,) = self.dice.faces(f"{name} chart", len(chart), 1)
        self.lines.append(f"  {name.capitalize()}, a {die}: {chart[die - 1].says}.")
        return chart[die - 1]

    def _enemies(self, piece: Piece) -> list[Piece]:
        return [p for p in (self.defenders if piece.facing > 0 else self.attackers) if p.in_action]

    def _nearest(self, piece: Piece) -> Piece:
        return min(self._enemies(piece), key=piece.inches)

    def _by_nearness(self, side: list[Piece]) -> list[Piece]:
        """Those in action, the nearest to an enemy first."""
        active = [piece for piece in side if piece.in_action]
        return sorted(active, key=lambda piece: min(map(piece.inches, self._enemies(piece))))

    def _unit(self, p: Piece) -> Unit:
        morale = int(self.rules.morale(p.state))
        return Unit(p.name, p.force.name, p.vehicle, p.state, morale, p.driven_off, tuple(p.track))


def _pick(pieces: list[Piece], order: Order) -> list[Piece]:
    picked = [piece for piece in pieces if piece.arm == "tanks"][: order.tanks]
    picked += [piece for piece in pieces if piece.arm == "infantry"][: order.infantry]
    return picked + [piece for piece in pieces if piece not in picked][: order.any]


def _broken(side: list[Piece]) -> bool:
    return 100 * sum(not piece.in_action for piece in side) >= side[0].force.breaks_at * len(side)
