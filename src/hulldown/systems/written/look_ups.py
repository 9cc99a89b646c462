"""A written system's look-ups: its ratings, and what each side of a shot brings to its sums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

import hulldown.authoring as hd
from hulldown.systems.written.definition import Definition, given_for
from hulldown.systems.written.keys import field_for
from hulldown.systems.written.rulebook import OF_THE_FIRER, OF_THE_TARGET, Term, words_for

Line = tuple[tuple[tuple[int, int], hd.Term], ...]  # one side's terms, each after its sum's place
Numbers = tuple[int, ...]  # one step's sums
_ONE = {"inches": "an inch", "cm": "a cm", "mm": "a mm"}


def _from_table(name: str) -> Any:
    return property(attrgetter(f"table.{name}"))


class LooksUp(hd.ReadsLines):
    table: Definition
    table_class = Definition
    takes_guns = True

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> Line:
        table = self.table
        ratings = self.gun_card(*shot.weapon) if table.gun else ()
        rows = [rating for _, rating in ratings if isinstance(rating, hd.Row)]
        if rows or any(roll.range for roll in table.rolls.values()):
            sheet.note(f"scale, metres to {_ONE[self.unit]}", self.unit_m, "scale")
        if table.rate_of_fire:
            terms = filter(None, (self._look_up(term, shot, sheet) for term in table.rate_of_fire))
            if (times := sheet.total("times that it fires", *terms, key="times")) < 1:
                raise hd.NoShot(f"it fires {times} times")
        for row in rows:  # past its end there is no shot, even if no roll reads it
            shot.column(row, self.unit_m, self.unit)
        return self._line(OF_THE_FIRER, shot, sheet)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[Line, bool]:
        return self._line(OF_THE_TARGET, shot, sheet), shot.target_is_gun

    def sums_of(self, firer: Line, target: Line, sheet: hd.Sheet) -> tuple[Numbers, ...]:
        rows = [[0] * each.size for each in self.table.wiring.values()]
        for (row, place), own in groupby(sorted(firer + target, key=itemgetter(0)), itemgetter(0)):
            terms = [term for _, term in own]
            if heading := self.table.headings.get((row, place)):
                rows[row][place] = sheet.total(heading[0], *terms, key=heading[1])
            else:
                rows[row][place] = sum([term[1] for term in terms])
        return tuple(map(tuple, rows))

    def _line(self, of: tuple[str, ...], shot: hd.Matchup, sheet: hd.Sheet) -> Line:
        found = ((each.at, self._look_up(term, shot, sheet)) for each, term in self.table.uses(*of))
        return tuple([(place, term) for place, term in found if term])

    def _look_up(self, term: Term, shot: hd.Matchup, sheet: hd.Sheet) -> hd.Term | None:
        """None for a test that does not hold, or a counter at 0."""
        of, name, by, is_test = term
        if of == "firer":
            count = getattr(shot.firer_state, field_for(name))
            return (str(term), term.worth(count), field_for(name)) if count else None
        if is_test:
            key = "aspect" if of == "face" else "modifier"
            return (str(term), by, key) if self._holds(of, name, shot, sheet) else None
        if of == "number":
            return "always", by, "number"
        if of == "range" and (row := self.table.rolls[name].range):
            heading, number = shot.column(row, self.unit_m, self.unit)
            return f"range, {heading}", number, "range"
        label, rating = self._rating(of, name, shot)
        return label, hd.marked(by * rating, hd.origin_of(rating)), field_for(name)

    def _holds(self, of: str, name: str, shot: hd.Matchup, sheet: hd.Sheet) -> bool:
        if of == "condition":
            return (name in self.data.conditions and sheet.under(name)) or name in shot.target.tags
        if of in ("round", "face"):
            return name == (shot.shell if of == "round" else shot.face)
        return name in words_for(shot.firer if of == "firer is" else shot.target_entry)

    def _rating(self, of: str, name: str, shot: hd.Matchup) -> tuple[str, int]:
        """A rating at this range or on this face, after its label."""
        rated = self.rate_target(shot) if of == "vehicle" else self.rate_weapon(shot)
        label, number = name, getattr(rated, field_for(name))
        if of == "vehicle":
            label, number = f"{name}, {shot.face}", number[shot.face]
        elif isinstance(number, hd.Row):
            heading, number = shot.column(number, self.unit_m, self.unit)
            label = f"{name}, {heading}"
        low, high, _, why = self.table.bounds[name]
        if not low <= number <= high:  # it was given before the system was changed
            entry = shot.target if of == "vehicle" else shot.gun
            raise hd.DataError(f"{entry.id}: {name} is {number}, not from {low} to {high}{why}")
        return label, number

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> Any:
        def rate(name: str) -> object:
            rating = self.table.gun[name]
            if not (bands := rating.bands):
                return rating.default
            mm_at = partial(rating.figure, gun, shell)
            if rating.ranges:
                return hd.Row((n, bands.reached(mm_at(n * self.unit_m))) for n in rating.ranges)
            return bands.reached(mm_at(rating.range_m))

        return self.gun_class(*map(rate, self.table.gun))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> Any:
        def rate(name: str, face: hd.Face) -> Any:
            rating = self.table.vehicle[name]
            bands = rating.bands
            return bands.reached(rating.figure(vehicle, face)) if bands else rating.default

        return self.vehicle_class(*(hd.ByFace.of(partial(rate, n)) for n in self.table.vehicle))

    def given(self, entry: hd.Gun | hd.Vehicle) -> hd.Frozen[str, Any]:
        """A later pack, or a variant, may have removed a rating that an entry gives."""
        rated: Any = self.table.gun if isinstance(entry, hd.Gun) else self.table.vehicle
        own, found = super().given(entry), {}
        for field, rating in zip(map(field_for, rated), rated.values(), strict=True):
            found[field], usual = own.get(field), rating.default
            if usual is not None and isinstance(entry, hd.Vehicle):  # so that it keeps its origin
                found[field] = hd.Frozen({"front": usual, "side": usual, **(found[field] or {})})
        return hd.Frozen((field, given) for field, given in found.items() if given is not None)

    def given_for_round(self, gun: hd.Gun, shell: hd.Shell) -> Mapping[str, Any]:
        given, found = self.given(gun), {}
        apart = self.data.defaults.rates_by_round and shell == "he" != gun.shell
        for name, rating in self.table.gun.items():
            only_if_named = apart and rating.from_ == "penetration"
            own = given_for(given.get(field_for(name)), shell, only_if_named)
            found[field_for(name)] = rating.default if own is None else own
        return found

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        rated = self.rate_gun(gun, shell)
        return ((name, getattr(rated, field_for(name))) for name in self.table.gun)

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        return self._card(vehicle, vehicle.tags)

    def sheet_target(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        return self._card(shot.target, words_for(shot.target_entry), shot.face)

    def _card(self, unit: hd.Vehicle, tags: Iterable[str], face: str = "") -> Iterator[hd.Rating]:
        """A rating with a default is seldom given by face, so it has one number where it can."""
        for name, rating in self.table.vehicle.items():
            rated = getattr(self.rate_vehicle(unit), field_for(name))
            is_one = not rating.bands and (face or rated.front == rated.side == rated.rear)
            yield name, rated[face or "front"] if is_one else rated
        tested = {term.name for _, term in self.table.uses("condition", "firer is", "target is")}
        yield "tags", ", ".join(tag for tag in tags if tag in tested) or None

    def boxes(self, vehicle: hd.Vehicle) -> Mapping[str, int]:
        most = {name: counter.most for name, counter in self.table.counters.items()}
        for counter, name in self.table.limits.items():
            rated = getattr(self.rate_vehicle(vehicle), field_for(name))
            most[counter] = max(1, rated.front, rated.side, rated.rear)
        boxes = {field_for(name): number for name, number in most.items()}
        return boxes | ({"immobilised": 1} if self.table.immobilises else {})

    # What another system fixes in its class, this one reads from its table.

    gun_class = _from_table("gun_class")
    vehicle_class = _from_table("vehicle_class")
    state_class = _from_table("state_class")
    outcomes = _from_table("outcomes")
    unit = _from_table("unit")

    @property
    def unit_m(self) -> hd.Exact:
        return self.table.scale[self.unit] if self.table.scale else super().unit_m
