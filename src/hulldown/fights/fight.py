"""Any force against any force: solved where that is quick, and simulated where it is not."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from itertools import islice
from typing import TYPE_CHECKING, Any

from hulldown.analysis.attrition import ENDINGS, FireOrder
from hulldown.core.armoury import Entry
from hulldown.core.mappings import Frozen
from hulldown.core.origin import Origin
from hulldown.core.shot import Shot
from hulldown.data import Data
from hulldown.dice.runs import Runs
from hulldown.engine.odds import Odds
from hulldown.engine.resolver import Rules, as_rules
from hulldown.engine.weapons import masked_guns
from hulldown.errors import ShotError
from hulldown.fights.aim import Aim
from hulldown.fights.field import Battlefield, Tallies
from hulldown.fights.forces import SIDES, Force, Units
from hulldown.fights.result import Fight, Losses, Remnant
from hulldown.fights.rounds import Engagement, Ranges, Terms, UnitKind, checked_force
from hulldown.fights.simulation import MOST_QUIET_ROUNDS, Simulator
from hulldown.fights.solver import TooBig, solve
from hulldown.fights.wording import sides_of
from hulldown.numeric import decimal
from hulldown.progress import Progress
from hulldown.spelling import so_many_of, unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor


DEFAULT_RUNS = 2000  # which puts a chance within 2.2 points
_MOST_REMARKS = 6  # of each sort
_MOST_SAMPLES = 100  # pairings whose notes are read, however like the others they are


def fight(
    rules: Rules,
    first: Units,
    second: Units,
    range_m: Ranges = 500,
    order: FireOrder = "simultaneous",
    aim: Aim = "threat",
    rounds: int | None = None,
    runs: int | None = None,
    seed: float | str | None = None,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
) -> Fight:
    """Two forces trade volleys: the chances of "first", "second", "both" and "undecided".

    It is solved, with every path counted. It is simulated instead, and says so, if it is too big to
    solve, or is given `runs` or a function as its `aim`.

    Args:
        rules: A system, from `resolver` or by name.
        first, second: Each a `Force`, or just its units, such as `{"sherman": 4, "firefly": 1}`
            or a list of groups.
        range_m: In metres; or a list, one a round, whose last holds from then on.
        order: "simultaneous", or "alternate", under which the second side fires after its losses.
        aim: At the greatest "threat"; or, in the order listed, "focus" on the first enemy that can
            be killed or "spread" the shots; or a function `aim(firer, choices)` that returns one.
        rounds: Stop after so many. By default it goes on to the end.
        runs: Simulate it so many times, up to a billion.
        seed: A number or text. One seed gives one answer, whatever the executor.
        executor: A `concurrent.futures.Executor` to share the runs out among.
        progress: Whether to show a bar. By default one appears after two seconds, if tqdm is there
            and someone is watching.
    """
    rules = as_rules(rules)
    forces = both_forces(first, second, rules.data)
    terms = Terms.checked(range_m, order, aim, rounds)
    sampling = Runs(DEFAULT_RUNS if runs is None else runs, seed, executor, progress)
    field = Battlefield(rules, forces, terms, {})
    return as_fight(field, fought(field, sampling, simulate=runs is not None, progress=progress))


def both_forces(first: Units, second: Units, data: Data) -> tuple[Force, Force]:
    return checked_force(first, SIDES[0], data), checked_force(second, SIDES[1], data)


def fought(field: Battlefield, sampling: Runs, *, simulate: bool, progress: bool | None) -> Tallies:
    """Solved, unless it is to be simulated or is too big."""
    if solving := not simulate and not callable(field.terms.aim):
        with suppress(TooBig), Progress.if_slow(progress, None, "step") as bar:
            return solve(field, bar)
    found = Tallies(sampling.count, too_big=solving)
    for (measure, value), count in sampling.tally(Simulator(field), "fight").items():
        found[measure][value] = count
    return found


def check_options(range_m: Ranges, options: Mapping[str, Any]) -> Terms:
    """Check `fight`'s options once, for a caller that is about to run many fights."""
    known = {name: each.default for name, each in list(signature(fight).parameters.items())[4:]}
    for name in options.keys() - known.keys():
        raise ShotError(unknown("option of a fight", name, known))
    given = known | dict(options)
    runs = DEFAULT_RUNS if given["runs"] is None else given["runs"]
    Runs(runs, given["seed"], given["executor"], given["progress"])
    return Terms.checked(range_m, given["order"], given["aim"], given["rounds"])


def as_fight(field: Battlefield, found: Tallies) -> Fight:
    means = {"rounds": found.mean("rounds", float, max(found["rounds"]))}
    losses, survivors, left = {}, {}, list[Remnant]()
    for side, units in zip(SIDES, field.listed, strict=True):
        entries = {kinds: [field.kinds[n].entry for n in kinds] for kinds in found[side]}
        lost = {kinds: len(units) - len(kinds) for kinds in entries}
        ids = {kinds: tuple(sorted(e.id for e in theirs)) for kinds, theirs in entries.items()}
        losses[side] = Losses(found.chances(side, lost.get), len(units))
        means[side] = found.mean(side, lost.get, len(units))
        survivors[side] = found.chances(side, ids.get)
        counts = {kinds: Counter(theirs) for kinds, theirs in ids.items()}
        names = {unit.entry.id: unit.entry.name for unit in units}
        for id, listed in Counter(unit.entry.id for unit in units).items():
            mean = found.mean(side, {kinds: n[id] for kinds, n in counts.items()}.get, listed)
            left.append(Remnant(side, id, names[id], listed, mean))
        if all(unit.entry.points is not None for unit in units):
            whole = _points(unit.entry for unit in units)
            points = {kinds: whole - _points(theirs) for kinds, theirs in entries.items()}
            means[f"{side} points"] = found.mean(side, points.get, whole)
    title = f"{field.rules}: {field.terms.title(field.forces)}"
    return Fight(
        Frozen(dict.fromkeys(ENDINGS.values(), 0.0)).over(found.chances("ending")),
        Frozen(losses),
        Frozen(survivors),
        Frozen(means),
        tuple(left),
        found.runs,
        f"{title}, simulated in {so_many_of(found.runs, 'run')}" if found.runs else title,
        tuple(field.terms.lines(field.forces)),
        tuple(_caveats(field, found)),
        *_remarks_on(field),
        field.rules.name,
        sides_of(field.forces),
    )


def _points(entries: Iterable[Entry]) -> float:
    return math.fsum(entry.points or 0 for entry in entries)


def _caveats(field: Battlefield, found: Tallies) -> Iterator[str]:
    if found.too_big:
        yield "It is too big to solve."
    called_off = found["called off"].get(True, 0)
    if field.terms.rounds is None and found["ending"].get("undecided", 0) > called_off:
        yield "Undecided is a stalemate: neither side can lose another unit."
    if called_off:
        lull = f"{MOST_QUIET_ROUNDS:,} rounds without a loss"
        yield f"{called_off:,} of the runs were called off, undecided, after {lull}."


def _remarks_on(field: Battlefield) -> tuple[tuple[str, ...], frozenset[Origin], tuple[str, ...]]:
    """What a reader should know of the units, where the numbers came from, and what was ignored."""
    asked = list(_sample_odds(field))
    samples = [odds for _, odds in asked]
    # A round that counts against one enemy, as HE may, is not ignored.
    used = {n for n in ("gun", "ammo") for s, o in asked if getattr(s, n) and n not in o.ignored}
    ignored = tuple(dict.fromkeys(n for odds in samples for n in odds.ignored if n not in used))
    said = [note for odds in samples for note in odds.notes[: -1 if odds.ignored else None]]
    said += [f"{field.rules.name} ignores: {', '.join(ignored)}."] if ignored else []
    sorts = _on_holding_fire, _on_hull_guns, _on_moving
    remarks = [line for sort in sorts for line in _first_few(sort(field))]
    remarks += _on_weapons(field)
    origins = frozenset[Origin]().union(*(odds.origins for odds in samples))
    return (*remarks, *_first_few(said)), origins, ignored


def _first_few(lines: Iterable[str]) -> Iterator[str]:
    distinct = dict.fromkeys(lines)
    yield from islice(distinct, _MOST_REMARKS)
    if len(distinct) > _MOST_REMARKS:
        yield f"There are {len(distinct) - _MOST_REMARKS} more like these."


def _sample_odds(field: Battlefield) -> Iterator[tuple[Shot, Odds]]:
    """Notes are slow to make, so a shot is passed over if nothing about it is new."""
    seen: set[object] = set()
    asked = 0
    for phase in dict.fromkeys(field.phases):
        for enemy, at in (pair for fire in phase.fire for pair in fire.items()):
            shot = at.shot
            firer, target = (shot.firer, shot.gun, shot.ammo), (shot.target, shot.aspect)
            facts = {
                firer,
                target,
                shot.conditions,
                (firer, target) if asked < _MOST_SAMPLES else (),
            }
            if phase.postures[enemy].exposed and not facts <= seen and at.planned(None):
                seen |= facts
                asked += 1
                yield shot, at.gunner.rules.odds(shot)


def _each_kind(field: Battlefield) -> Iterator[tuple[str, UnitKind, list[Engagement]]]:
    """Each kind that takes part, after what it is called, with all the fire that it may choose."""
    phases, sides = dict.fromkeys(field.phases), sides_of(field.forces)
    for number, kind in enumerate(field.kinds):
        if kind.orders.arrives <= (field.terms.rounds or kind.orders.arrives):
            choices = [at for phase in phases for at in phase.choices[number].values()]
            yield f"{sides[kind.side].whose} {kind.entry.name}", kind, choices


def _on_holding_fire(field: Battlefield) -> Iterator[str]:
    for who, kind, choices in _each_kind(field):
        if not choices and kind.orders.shots != 0:
            yield f"{who} can put no enemy out of action, and holds its fire."


def _on_hull_guns(field: Battlefield) -> Iterator[str]:
    for who, kind, _ in _each_kind(field):
        for posture in kind.orders.postures.values():
            if masked_guns(kind.entry, posture.conditions):
                yield f"{who} cannot fire its hull gun while hull-down."


def _on_moving(field: Battlefield) -> Iterator[str]:
    known = field.rules.data.conditions
    for who, kind, _ in _each_kind(field):
        for posture in kind.orders.postures.values():
            moves = {known[c].of: c for c in sorted(posture.conditions) if known[c].moves}
            if posture.exposed and moves.keys() == {"firer"}:
                yield f"{who} has {moves['firer']} but not target-moved, so is shot at as if still."


def _on_weapons(field: Battlefield) -> Iterator[str]:
    """Each gun and round that we chose."""
    ranges: dict[tuple[str, str], list[float | Fraction]] = {}
    for who, _, choices in _each_kind(field):
        for at in choices:
            if at.planned(None) and (fired := at.gunner.choice_in_words()):
                use = f"{who} fires {fired}", at.gunner.parties.target.name
                ranges.setdefault(use, []).append(at.shot.range_m)
    targets: dict[tuple[str, str], list[str]] = {}
    for (fires, target), each in sorted(ranges.items()):
        span = " to ".join(map(decimal, dict.fromkeys([min(each), max(each)])))
        targets.setdefault((fires, span), []).append(target)
    for (fires, span), names in targets.items():
        yield f"{fires} at {', '.join(names)} from {span} m."
