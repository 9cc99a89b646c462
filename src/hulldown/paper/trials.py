"""What a system does not put into words, found by trying its dice: its rolls, and its harm."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from attrs import asdict

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import FACES
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome, UnitState
from hulldown.dice.roller import Thrower
from hulldown.dice.sources import ScriptedDice
from hulldown.engine.fire import state_of
from hulldown.engine.resolver import Resolver
from hulldown.engine.setup import halves
from hulldown.errors import HulldownError, NeedDice
from hulldown.rules.system import dice_hook
from hulldown.rules.wording import among

MOST_TRIAL_ROWS = 12
MOST_STATES_TRIED = 200
Trial = Callable[[ScriptedDice], str]  # what came of these dice, or "" for nothing
TrialRows = list[tuple[str, str]]


# Whatever would do this to a vehicle destroys a gun.
_VEHICLE_ONLY_HARM = ("immobilised", "turret_disabled", "abandoned")


class Trials(NamedTuple):
    """How a system's dice are tried: at `most` so many sequences, of faces or `by_total`."""

    most: int
    by_total: bool

    def throws(self, sides: int, count: int) -> Iterable[tuple[int, ...]]:
        if not self.by_total:
            return product(range(1, sides + 1), repeat=count)
        spare = sides - 1  # each die in turn takes as much of the total as it can
        return (
            tuple(1 + max(0, min(spare, over - spare * die)) for die in range(count))
            for over in range(spare * count + 1)
        )


BY_FACE, BY_TOTAL = Trials(2000, by_total=False), Trials(5000, by_total=True)


class _TotalsOnly(Thrower):
    __slots__ = ()

    def pair_off(self, ours: tuple[str, int], theirs: tuple[str, int], sides: int) -> int:
        raise _Tangled  # it turns on the faces


class Fork(NamedTuple):
    """A roll, and what follows each of its totals: a result, or another roll."""

    roll: str
    onward: tuple[tuple[int, Fork | str], ...]


class _Tangled(Exception):
    """The dice cannot be put in a few rows."""


def rolls_of(rules: Resolver, plan: Hashable, trials: Trials) -> TrialRows | None:
    """What each roll of a shot at a fresh unit needs, if that can be said in a few rows."""
    fresh, roller = state_of(rules), _TotalsOnly if trials.by_total else Thrower

    def trial(dice: ScriptedDice) -> str:
        word, state = rules.throw(plan, fresh, roller(dice))
        said, harm = word.replace("_", " "), _change_in_words(fresh, state)
        if word in (Outcome.MISS, Outcome.NO_EFFECT) and not harm:
            return ""
        return said if harm in ("", said) or state.destroyed else f"{said} ({harm})"

    return _rows_by_trial(trial, trials)


def recovery_lines(rules: Resolver, states: list[UnitState]) -> Iterator[str]:
    """A line on the rolls between turns, for each of these states that has any."""

    def trial(state: UnitState, dice: ScriptedDice) -> str:
        return _change_in_words(state, rules.end_turn(state, dice))

    for state in states:
        rows = _rows_by_trial(partial(trial, state), BY_FACE)
        said = "see the rules" if rows is None else "; ".join(f"{a} on {b}" for a, b in rows)
        if said:
            yield f"Between turns, for a unit with {state} alone: {said}."


def _change_in_words(before: UnitState, after: UnitState) -> str:
    was, words = asdict(before, recurse=False), []
    for name, now in asdict(after, recurse=False).items():
        if now != was[name]:
            step = f"{now - was[name]:+}" if type(now) is int else now
            words.append(
                name if now is True else f"not {name}" if now is False else f"{name} {step}"
            )
    return ", ".join(words).replace("_", " ")


def _rows_by_trial(trial: Trial, trials: Trials) -> TrialRows | None:
    try:
        start = _fork(trial, trials, (), iter(range(trials.most)))
    except (_Tangled, HulldownError):
        return None
    rows = (
        list(_fork_rows(start, ""))
        if isinstance(start, Fork)
        else [(start, "no roll")] * bool(start)
    )
    return rows if len(rows) == len(dict(rows)) <= MOST_TRIAL_ROWS else None


def _fork(
    trial: Trial, trials: Trials, thrown: tuple[int, ...], budget: Iterator[int]
) -> Fork | str:
    if next(budget, None) is None:
        raise _Tangled
    try:
        return trial(ScriptedDice(thrown))
    except NeedDice as need:
        label, sides, count = need.label, need.sides, need.count
    onward: dict[int, Fork | str] = {}
    for faces in trials.throws(sides, count):
        following = _fork(trial, trials, (*thrown, *faces), budget)
        if onward.setdefault(sum(faces), following) != following:
            raise _Tangled  # the faces matter, and not just their total
    if not any(onward.values()):
        return ""
    return Fork(f"{label}, {count if count > 1 else ''}d{sides}", tuple(sorted(onward.items())))


def _fork_rows(fork: Fork, after: str) -> Iterator[tuple[str, str]]:
    totals: dict[Fork | str, list[int]] = {}
    for total, following in fork.onward:
        totals.setdefault(following, []).append(total)
    needs = {
        key: among(each, fork.onward[0][0], fork.onward[-1][0]) for key, each in totals.items()
    }
    forks = [following for following in needs if isinstance(following, Fork)]
    for following, needed in needs.items():
        if following and isinstance(following, str):
            yield f"{after}{fork.roll}: {following}", needed
    for letter, onward in zip("ABCDEFGHIJKLM", forks, strict=False):
        path = f"{after[:-2]}{letter}: " if len(forks) > 1 else after
        onto = f": go to {path[:-2]}" if len(forks) > 1 else ": go on" * any(map(_ends, needs))
        yield f"{after}{fork.roll}{onto}", needs[onward]
        yield from _fork_rows(onward, path)


def _ends(following: Fork | str) -> bool:
    return isinstance(following, str) and bool(following)


def harm_of(rules: Resolver, target: Gun | Vehicle) -> dict[str, int]:
    """The most that each count or flag of a state reaches, under fire from a spread of guns."""
    guns = sorted(rules.data.guns.values(), key=lambda gun: gun.ammo[gun.shell].at(0))
    spread = [*guns[:: 1 + len(guns) // 5], *guns[-1:]]
    shots = [Shot(gun, target, 100, aspect=face) for gun in spread for face in FACES]
    states = [state_of(rules)]
    for state in states:
        if len(states) < MOST_STATES_TRIED:
            reached = [after for shot in shots for after in _states_reached(rules, shot, state)]
            states += [s for s in dict.fromkeys(reached) if s not in states and not s.destroyed]
    fresh, *harmed = (asdict(state, recurse=False) for state in states)
    counts = [name for name, value in fresh.items() if isinstance(value, int) and not value]
    most = {name: max((int(state[name] or 0) for state in harmed), default=0) for name in counts}
    return {name: count for name, count in most.items() if count > 0}


def _states_reached(rules: Resolver, shot: Shot, state: UnitState) -> list[UnitState]:
    try:
        return list(rules.odds(shot, state).states)
    except HulldownError:  # the system refuses that gun, or has no exact odds
        return []


def boxes_of(rules: Resolver, unit: Gun | Vehicle) -> dict[str, int]:
    """The harm that a unit can carry, as the system says or as fire shows."""
    said = dice_hook(halves(rules)[1], "boxes")(unit.as_target() if isinstance(unit, Gun) else unit)
    if said is None:
        return harm_of(rules, unit)
    return {
        harm: n
        for harm, n in said.items()
        if isinstance(unit, Vehicle) or harm not in _VEHICLE_ONLY_HARM
    }
