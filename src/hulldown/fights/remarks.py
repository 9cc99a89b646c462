"""What a reader should know of a fight: who fires what, and what the answer rests on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from hulldown.core.origin import Origin
from hulldown.core.shot import Shot
from hulldown.fights.field import Battlefield
from hulldown.fights.forces import SIDES
from hulldown.fights.phases import Engagement, UnitKind
from hulldown.numeric import decimal
from hulldown.results.odds import Odds
from hulldown.rules.weapons import masked_guns

_MOST_REMARKS = 6  # of each sort
_MOST_SAMPLES = 100  # pairings whose notes are read, however like the others they are


class Remarks(NamedTuple):
    lines: tuple[str, ...]
    origins: frozenset[Origin]
    ignored: tuple[str, ...]


def remarks_on(field: Battlefield) -> Remarks:
    asked = list(_sample_odds(field))
    samples = [odds for _, odds in asked]
    # A round that counts against one enemy, as HE may, is not ignored.
    used = {n for n in ("gun", "ammo") for s, o in asked if getattr(s, n) and n not in o.ignored}
    ignored = tuple(dict.fromkeys(n for odds in samples for n in odds.ignored if n not in used))
    said = [note for odds in samples for note in odds.notes[: -1 if odds.ignored else None]]
    said += [f"{field.rules.name} ignores: {', '.join(ignored)}."] * bool(ignored)
    sorts = _on_holding_fire, _on_hull_guns, _on_moving
    remarks = [line for sort in sorts for line in _first_few(sort(field))]
    remarks += _on_weapons(field)
    origins = frozenset[Origin]().union(*(odds.origins for odds in samples))
    return Remarks((*remarks, *_first_few(said)), origins, ignored)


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
            facts = {firer, target, shot.conditions, (firer, target) * (asked < _MOST_SAMPLES)}
            if phase.postures[enemy].exposed and not facts <= seen and at.planned(None):
                seen |= facts
                asked += 1
                yield shot, at.gunner.rules.odds(shot)


def _each_kind(field: Battlefield) -> Iterator[tuple[str, UnitKind, list[Engagement]]]:
    """Each kind that takes part, after what it is called, with all the fire that it may choose."""
    phases = dict.fromkeys(field.phases)
    for number, kind in enumerate(field.kinds):
        if kind.orders.arrives <= (field.terms.rounds or kind.orders.arrives):
            choices = [at for phase in phases for at in phase.choices[number].values()]
            yield f"The {SIDES[kind.side]} force's {kind.entry.name}", kind, choices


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
