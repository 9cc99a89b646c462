"""One question put to every system: a shot's odds, or an entry's ratings."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeVar

import attrs
from attrs import frozen

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.mappings import Frozen, Keyed, Row
from hulldown.core.origin import Origin, in_words, origins_in
from hulldown.core.shot import Shot, several
from hulldown.core.state import in_full
from hulldown.data import Condition, Data
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, fraction
from hulldown.engine.borrowing import with_data
from hulldown.engine.fire import Gunner
from hulldown.engine.matchup import described
from hulldown.engine.odds import Odds, outcome_bars
from hulldown.engine.resolver import Resolver
from hulldown.errors import ShotError
from hulldown.numeric import decimal
from hulldown.packs.editions import given_data
from hulldown.packs.systems import system_named, system_names
from hulldown.set_up import resolver, with_roll_to_hit

T = TypeVar("T")
Resolvers = str | Resolver | Iterable[str | Resolver] | None

_COMPARISON_COLUMNS = ("system", "outcome", "chance", "exactly", "shots to kill", "rests on")
_ORIGIN_MEANINGS = {
    Origin.PRINTED: "in the published rule",
    Origin.REFERENCE: "a historical figure",
    Origin.ESTIMATE: "a model's estimate",
    Origin.DERIVED: "by our formula",
    Origin.HOUSE: "ours, where the article gives none",
    Origin.USER: "yours",
}

_RatingLine = tuple[str, str, str]


def resolvers_and_data(resolvers: Resolvers, data: Data | None) -> tuple[Resolvers, Data]:
    """The resolvers as a list, and the data to look names up in: theirs, if none is given.

    A condition that one of them declares is known to all, and the rest report it as ignored.
    """
    listed = None if resolvers is None else several(resolvers, "resolvers")
    theirs = (each.data for each in listed or () if isinstance(each, Resolver))
    data = given_data(next(theirs, None) if data is None else data)
    for each in system_names(data) if listed is None else listed:
        with suppress(Exception):  # a broken system is reported when it is asked
            data = data.declaring(_own_conditions(each, data))
    return listed, data


def _own_conditions(each: str | Resolver, data: Data) -> Mapping[str, Condition]:
    return (each if isinstance(each, Resolver) else system_named(each, data)).data.conditions


def ask_each(
    resolvers: Resolvers, data: Data, question: Callable[[Resolver], T]
) -> tuple[dict[str, T], list[str]]:
    """The answers by system, and a note on each system that was left out.

    A system that the caller chose must answer. One that merely came with "all of them" may fail,
    so that a broken plug-in does not take the rest down.
    """
    answers: dict[str, T] = {}
    left_out = []
    asked: dict[str, list[Data]] = {}
    for each in system_names(data) if resolvers is None else several(resolvers, "resolvers"):
        try:
            rules = each if isinstance(each, Resolver) else resolver(each, data=data)
            label, others = str(rules), asked.setdefault(str(rules), [])
            if any(other is rules.data or other == rules.data for other in others):
                raise ShotError(f"{label} is given twice; give each system once")
            if others:  # the same rules under other data
                edition = rules.data.edition
                unique = all(other.edition != edition for other in others)
                label += f", edition {edition}" if unique else f", data {len(others) + 1}"
            others.append(rules.data)
            answers[label] = question(with_data(rules, rules.data.declaring(data.conditions)))
        except Exception as error:
            if resolvers is not None:
                raise
            why = error if isinstance(error, ShotError) else f"{type(error).__name__}: {error}"
            left_out.append(f"{each} is left out: {why}.")
    return answers, left_out


def notes_by_system(notes: Mapping[str, Iterable[str]]) -> list[str]:
    """Each note once, after the systems that it is about, unless it is about all or names one."""
    systems: dict[str, list[str]] = {}
    for system, said in notes.items():
        for note in said:
            systems.setdefault(note, []).append(system)

    def plain(note: str, about: list[str]) -> bool:
        names_them = all(note.startswith(system.split()[0].rstrip(",")) for system in about)
        return names_them or len(about) == len(notes) > 1

    return [n if plain(n, about) else f"{', '.join(about)}: {n}" for n, about in systems.items()]


def origins_explained(used: Container[Origin]) -> list[str]:
    return [f"{origin}: {text}." for origin, text in _ORIGIN_MEANINGS.items() if origin in used]


@frozen(eq=False, repr=False)
class Comparison(Tabular, Keyed[str, Odds]):
    """Odds by system. `mean_shots` has each system's mean shots to kill, where it can be solved."""

    _entries: Frozen[str, Odds]
    mean_shots: Mapping[str, Fraction | float]
    _title: str
    _notes: tuple[str, ...]

    def _rows(self, *, repeat: bool) -> list[list[TableCell]]:
        rows: list[list[TableCell]] = []
        for system, odds in self.items():
            mean = float(self.mean_shots[system]) if system in self.mean_shots else None
            origins = in_words(odds.origins)
            for place, (outcome, word, chance) in enumerate(odds.possible()):
                said = word if repeat else in_full(outcome, word)
                name, *tail = (system, mean, origins) if repeat or not place else (None,) * 3
                rows.append([name, said, chance, fraction(chance), *tail])
        return rows

    def _remarks(self) -> list[str]:
        return [
            *self._notes,
            *notes_by_system({system: odds.notes for system, odds in self.items()}),
        ]

    def table(self) -> Table:
        notes = self._remarks()
        notes.append("Shots to kill is the mean, with damage carried from shot to shot.")
        notes += origins_explained({origin for odds in self.values() for origin in odds.origins})
        return Table(self._title, _COMPARISON_COLUMNS, self._rows(repeat=False), notes)

    def records(self) -> list[Record]:
        columns = [column.replace(" ", "_") for column in _COMPARISON_COLUMNS]
        return Table("", columns, self._rows(repeat=True)).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """One stacked bar of outcomes a system, on `ax` or on new axes."""
        return outcome_bars(ax, self._title, self, self._remarks())


def compare(shot: Shot, data: Data | None = None, *, resolvers: Resolvers = None) -> Comparison:
    """The exact odds of one shot under every system, as a mapping of system to `Odds`.

    Args:
        shot: Who fires at what.
        data: Where names are looked up, from `load`. By default the first resolver's, or else the
            shipped data.
        resolvers: The systems to ask, as names or resolvers. By default all of them, and then one
            that fails is left out with a note.
    """
    resolvers, data = resolvers_and_data(resolvers, data)
    title, notes = described(shot, data), []

    def question(given: Resolver) -> tuple[Odds, Fraction | float | None, str]:
        rules, mean = with_roll_to_hit(given), None
        odds, gunner = rules.odds(shot), Gunner(rules, shot)
        try:
            mean = gunner.series().mean_shots(rules.state_of(None))
        except ShotError as error:
            notes.append(f"{rules.name}: shots to kill {error}.")
        return odds, mean, gunner.choice_in_words()

    answers, left_out = ask_each(resolvers, data, question)
    odds = Frozen({system: odds for system, (odds, _, _) in answers.items()})
    notes += notes_by_system({s: [f"It fires {w}."] if w else [] for s, (*_, w) in answers.items()})
    means = Frozen({system: mean for system, (_, mean, _) in answers.items() if mean is not None})
    return Comparison(odds, means, title, (*left_out, *notes))


def ratings(
    entry: str | Gun | Vehicle, data: Data | None = None, *, resolvers: Resolvers = None
) -> Table:
    """A table of an entry's ratings in every system, with their origins.

    Args:
        entry: A gun or vehicle, or its name. A vehicle's ratings include those of its guns.
        data, resolvers: As for `compare`.
    """
    resolvers, data = resolvers_and_data(resolvers, data)
    found = data.find(entry)

    def card(rules: Resolver) -> list[_RatingLine]:
        rated: list[tuple[str, Any]]
        if isinstance(found, Gun):
            rated = [(shell, rules.rate_gun(found, shell)) for shell in found.ammo]
        else:
            rules.admit(found)
            rated = [("", rules.rate_vehicle(found))]
            rated += [(gun.id, rules.rate_gun(gun, gun.shell)) for gun in found.guns]
        lines = [line for name, each in rated for line in _rating_lines(name, each)]
        return lines or [("none", "", "")]

    cards, left_out = ask_each(resolvers, data, card)
    rows = [(system, *line) for system, lines in cards.items() for line in lines]
    return Table(f"{found.name}: ratings", ("system", "rating", "value", "origin"), rows, left_out)


def _rating_lines(name: str, value: Any) -> Iterator[_RatingLine]:
    if attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            if (item := getattr(value, field.name)) != field.default:
                yield from _rating_lines(f"{name} {field.name}".strip(), item)
    elif isinstance(value, Mapping) and not isinstance(value, Row):
        for key, item in value.items():
            if key in name.split():
                yield from _rating_lines(name, item)
            elif name.split()[0] not in value:  # if so, it is listed under that round
                yield from _rating_lines(f"{name} {key}", item)
    else:
        yield name, _rating_text(value), in_words(set(origins_in(value)))


def _rating_text(value: Any) -> str:
    if isinstance(value, Row):
        return "; ".join(f"{decimal(bound)}: {_rating_text(item)}" for bound, item in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(_rating_text, value))
    return decimal(value) if isinstance(value, Fraction) else str(value)
