"""A battle on a map, against the computer: python tank_battle.py [SYSTEM | battle.json]"""

import json
import sys
from collections.abc import Callable
from math import atan2, degrees, dist
from pathlib import Path
from typing import Any

from attrs import asdict, define, evolve, field

import hulldown as hd

MAP = ["....%.......", ".^.....%..^.", ".......%....", "...%........", ".^..%....^.."]
COVER = {"%": ["woods"], "^": ["hull-down"], ".": []}
GROUND = {(x, y): COVER[sign] for y, row in enumerate(MAP) for x, sign in enumerate(row)}
SQUARE_M, TURNS, FILE = 200, 60, Path("battle.json")
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
OURS = [("A", "firefly", 0, 0), ("B", "sherman", 0, 2), ("C", "lee", 0, 4)]
THEIRS = [("X", "panzer-4h", 11, 0), ("Y", "stug-3g", 11, 2), ("Z", "panzer-3m", 11, 4)]


@define
class Tank:
    name: str
    id: str
    x: int
    y: int
    side: str
    facing: float  # degrees clockwise from north
    state: hd.UnitState
    moved: bool = False

    def bearing(self, x: int, y: int) -> float:
        return degrees(atan2(x - self.x, self.y - y))

    def shows(self, other: "Tank") -> hd.Aspect:
        return hd.Aspect.from_bearing(self.bearing(other.x, other.y) - self.facing)

    def range_m(self, other: "Tank") -> int:
        return round(SQUARE_M * dist((self.x, self.y), (other.x, other.y)))


@define
class Game:
    rules: hd.Resolver
    dice: hd.RandomDice
    tanks: list[Tank]
    goes: int = 0  # each tank has one a turn
    log: list[dict[str, Any]] = field(factory=list)

    def enemies(self, tank: Tank) -> list[Tank]:
        return [t for t in self.tanks if t.side != tank.side and not t.state.out_of_action]

    def moves(self, tank: Tank) -> dict[str, Tank]:
        """Each order that it can obey, and where that leaves it. To hold is to face the enemy."""
        foe, moves = min(self.enemies(tank), key=tank.range_m), {"hold": evolve(tank, moved=False)}
        free = GROUND.keys() - {(t.x, t.y) for t in self.tanks}
        if tank.state.can_move:
            moves["hold"].facing = tank.bearing(foe.x, foe.y)
            for order, (east, south) in STEPS.items():
                if (x := tank.x + east, y := tank.y + south) in free:
                    moves[order] = evolve(tank, x=x, y=y, facing=tank.bearing(x, y), moved=True)
        return moves

    def shots(self, tank: Tank) -> list[tuple[float, Tank, hd.Shot]]:
        """Every shot that is worth taking, with its worth and its target."""
        vehicle, found = self.rules.data.vehicle(tank.id), []
        for foe in self.enemies(tank):
            held = ["firer-full-move" if tank.moved else "firer-stationary"]
            held += ["target-moved"] * foe.moved + GROUND[foe.x, foe.y]
            at = hd.Shot(tank.id, foe.id, tank.range_m(foe), conditions=held, ammo="best")
            for gun in vehicle.guns_left(tank.state):
                if vehicle.traverses(gun) or tank.shows(foe) == "front":
                    shot = at.but(aspect=foe.shows(tank), gun=gun.id, firer_state=tank.state)
                    found.append((hd.worth(self.rules, shot, foe.state), foe, shot))
        return [each for each in found if each[0]]

    def promise(self, tank: Tank) -> tuple[float, int]:
        """The computer's view of a move: its best shot now and next turn, and then nearness."""
        turns = tank, evolve(tank, moved=False)
        worth = sum(max((shot[0] for shot in self.shots(t)), default=0) for t in turns)
        return worth, -min(map(tank.range_m, self.enemies(tank)))

    def play(self, ask: Callable[[str], str] = input) -> str:
        """Play on until one side has won, night falls, or the player saves."""
        while all(map(self.enemies, self.tanks)) and self.goes < TURNS * len(self.tanks):
            turn, place = divmod(self.goes, len(self.tanks))
            if not (tank := self.tanks[place]).state.out_of_action:
                moves = self.moves(tank)
                best = max(moves, key=lambda order: self.promise(moves[order]))
                order = best if tank.side == "German" else ""
                while order not in moves:
                    question = f"{self}\nTurn {turn + 1}, {tank.name}: {', '.join(moves)} or save?"
                    if (order := ask(f"{question} [{best}] ").strip().lower() or best) == "save":
                        return self.save()
                self.tanks[place] = moves[order]
                self.fire_and_rally(moves[order])
            self.goes += 1
        left = " and ".join(sorted({t.side for t in self.tanks if not t.state.out_of_action}))
        luck = hd.luck(self.rules, [entry for entry in self.log if "shot" in entry], by="side")
        return f"{self}\n\n{luck}\n\nLeft in action: {left}."

    def fire_and_rally(self, tank: Tank) -> None:
        if shots := self.shots(tank):
            _, foe, shot = max(shots, key=lambda each: each[0])
            result = self.rules.resolve(shot, self.dice, foe.state)
            foe.state = result.state
            self.log.append(result.to_dict(meta={"side": tank.side, "go": self.goes}))
            print(f"{tank.name} at the {shot.aspect} of {foe.name}: {result.outcome.label}")
        if (rally := hd.between_turns(self.rules, tank.state, self.dice)).rolls:
            self.log.append({"go": self.goes, "rally": rally.records()})
            print(f"{tank.name} throws {rally.rolls[0].total} to rally: {rally.state}")
        tank.state = rally.state

    def __str__(self) -> str:
        names = {(t.x, t.y): "*" if t.state.out_of_action else t.name for t in self.tanks}
        rows = [" ".join(names.get((x, y), c) for x, c in enumerate(r)) for y, r in enumerate(MAP)]
        return "\n".join(["", *rows, *(f"{t.name} {t.id}: {t.state}" for t in self.tanks)])

    def save(self) -> str:
        tanks = [asdict(tank) | {"state": tank.state.to_dict()} for tank in self.tanks]
        saved = {"rules": self.rules.to_dict(), "dice": self.dice.to_dict(), "tanks": tanks}
        FILE.write_text(json.dumps(saved | {"goes": self.goes, "log": self.log}))
        return f"Saved in {FILE}."


def resumed(saved: dict[str, Any]) -> Game:
    rules = hd.Resolver.from_dict(saved["rules"])
    tanks = [Tank(**t | {"state": rules.state_class.from_dict(t["state"])}) for t in saved["tanks"]]
    return Game(rules, hd.RandomDice.from_dict(saved["dice"]), tanks, saved["goes"], saved["log"])


def new_game(system: str, seed: int | None = None) -> Game:
    rules = hd.resolver(system, data=hd.load(hd.HOUSE_RULES))
    tanks = [Tank(*tank, "Allied", 90, rules.state_class()) for tank in OURS]
    tanks += [Tank(*tank, "German", 270, rules.state_class()) for tank in THEIRS]
    return Game(rules, hd.RandomDice(seed), tanks)


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else "d10-location"
    game = resumed(json.loads(Path(name).read_text())) if name.endswith(".json") else new_game(name)
    print(game.play())
