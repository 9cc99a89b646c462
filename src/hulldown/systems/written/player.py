"""Any system that is written in YAML. Its table is the definition, and this class plays it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

import hulldown.authoring as hd
from hulldown.systems.written import words
from hulldown.systems.written.definition import Addend, Definition, dice_in, field_for


def _from_table(name: str) -> Any:
    return property(attrgetter(f"table.{name}"))


class Written(hd.ReadsLines):
    table: Definition
    table_class = Definition
    takes_guns = True

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[int, TermsByRoll]:
        def terms(name: str) -> Iterator[hd.Term]:
            for addend in self.table.addends(name, "number", "gun", "firer"):
                if (term := self._term(addend, shot))[1] or addend.of != "firer":
                    yield term
            if row := self.table.rolls[name].range:
                heading, number = shot.column(row, self.unit_m, self.unit)
                yield f"range, {heading}", number, "range"

        if any(roll.range for roll in self.table.rolls.values()):
            sheet.note(f"scale, metres to {_ONE[self.unit]}", self.unit_m, "scale")
        times = self._term(self.table.times, shot)[1]
        if self.table.rolls[self.table.first].times:
            sheet.note("times that it fires", times, "times")
        if not 1 <= times <= self.table.most_times:
            raise hd.NoShot(f"it fires {times} times, and not from 1 to {self.table.most_times}")
        return times, tuple(tuple(terms(name)) for name in self.table.rolls)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[bool, TermsByRoll]:
        def terms(name: str) -> Iterator[hd.Term]:
            roll, conditions = self.table.rolls[name], self.data.conditions
            yield from (self._term(addend, shot) for addend in self.table.addends(name, "vehicle"))
            if shot.face in roll.aspect:
                yield f"from the {shot.face}", roll.aspect[shot.face], "aspect"
            for word, number in roll.modifiers.items():
                if (word in conditions and sheet.under(word)) or word in shot.target.tags:
                    yield word, number, "modifier"

        return shot.target_is_gun, tuple(tuple(terms(name)) for name in self.table.rolls)

    def plan_from_lines(
        self, firer: tuple[int, TermsByRoll], target: tuple[bool, TermsByRoll], sheet: hd.Sheet
    ) -> WrittenPlan:
        (times, ours), (at_a_gun, theirs), first = firer, target, self.table.first
        bonuses = dict.fromkeys(self.table.rolls, 0)
        for name, own, other in zip(bonuses, ours, theirs, strict=True):
            if own or other:
                key = f"{field_for(name)}_bonus"
                bonuses[name] = sheet.total(f"{name}, added", *own, *other, key=key)
        sides, count = dice_in(self.table.rolls[first].dice)
        results = {self._read(first, n, bonuses[first]) for n in range(count, count * sides + 1)}
        if results == {hd.Outcome.MISS} and not self.table.addends(first, "target"):
            raise hd.NoShot("no roll could hit")
        return WrittenPlan(tuple(bonuses.items()), at_a_gun, times)

    def _term(self, addend: Addend, shot: hd.Matchup) -> hd.Term:
        of, name, by = addend
        if of == "number":
            return "always", by, "number"
        field = field_for(name)
        if of == "firer":
            return f"the firer's {name}", by * getattr(shot.firer_state, field, 0), field
        if of == "gun":
            rating = getattr(self.rate_weapon(shot), field)
        else:
            name, rating = f"{name}, {shot.face}", getattr(self.rate_target(shot), field)[shot.face]
        return name, hd.marked(by * rating, hd.origin_of(rating)), field

    def throw(self, plan: WrittenPlan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        return self._volley((plan, state), dice)

    def _volley(self, shot: tuple[WrittenPlan, hd.UnitState], dice: hd.Roller) -> hd.Effect:
        """The rolls, so many `times`. The odds merge equal states before each new time."""
        plan, state = shot
        if plan.times == 1:
            return self._sequence(shot, dice)
        worst, state = dice.part(self._volley, (plan._replace(times=plan.times - 1), state))
        if state.out_of_action:
            return worst, state
        word, state = dice.part(self._volley, (plan._replace(times=1), state))
        return hd.worse(worst, word, self.outcomes), state

    def _sequence(self, shot: tuple[WrittenPlan, hd.UnitState], dice: hd.Roller) -> hd.Effect:
        """From the first roll to the end, once."""
        (plan, state), table = shot, self.table
        worst: str = hd.Outcome.MISS
        name = table.first
        while True:
            while name in table.rolls:
                bonus = dict(plan.bonuses)[name]
                for _, counter, sign in table.addends(name, "target"):
                    if counted := sign * getattr(state, field_for(counter)):
                        dice.say("{}: {:+} for the target's {}", name, counted, counter)
                        bonus += counted
                name = dice.part(self._roll, (name, bonus))
            word, state = self._suffer(name, state, plan.at_a_gun, dice)
            worst, effect = hd.worse(worst, word, self.outcomes), table.effects.get(name)
            if state.destroyed or not (effect and effect.then):
                return worst, state
            name = table.result(effect.then)

    def _roll(self, numbers: tuple[str, int], dice: hd.Roller) -> str:
        result = dice.part(self._one_throw, numbers)
        if result in map(self.table.result, self.table.rolls[numbers[0]].reroll):
            dice.say("that is thrown once more")
            return dice.part(self._one_throw, numbers)
        return result

    def _one_throw(self, numbers: tuple[str, int], dice: hd.Roller) -> str:
        name, bonus = numbers
        bare = dice.roll(name, *dice_in(self.table.rolls[name].dice))
        result = self._read(name, bare, bonus)
        said = words.worded(result)
        if bare in self.table.rolls[name].natural:
            dice.note("a natural {}: {result}", bare, result=said)
        else:
            dice.note("{} {:+} = {total}: {result}", bare, bonus, total=bare + bonus, result=said)
        return result

    def _read(self, name: str, bare: int, bonus: int) -> str:
        roll = self.table.rolls[name]
        return self.table.result(roll.natural.get(bare) or roll.results.reached(bare + bonus))

    def _suffer(self, name: str, state: hd.UnitState, at_a_gun: bool, dice: hd.Roller) -> hd.Effect:
        """An effect, or a plain outcome."""
        word = name if name in self.outcomes else hd.Outcome(name)
        outcome, destroys = self.outcomes.get(word, word), False
        for counter, number in self.table.added_by(name):
            limit, had = self.table.counters[counter], getattr(state, field_for(counter))
            count = max(had, min(had + number, limit.most))
            state = state.but(**{field_for(counter): count})
            ends = limit.destroys and count >= limit.most
            dice.note("{}: {count}{}", counter, ", which destroys it" if ends else "", count=count)
            destroys |= ends
        if outcome is hd.Outcome.DESTROYED:
            return word, state.but(destroyed=True)
        if outcome is hd.Outcome.IMMOBILISED and at_a_gun:
            dice.say("a gun has no tracks, so that destroys it")
            destroys = True
        if destroys:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        return word, state.but(immobilised=True) if outcome is hd.Outcome.IMMOBILISED else state

    def recover(self, state: hd.UnitState, dice: hd.Roller) -> hd.UnitState:
        for name in self.table.counters:
            count = getattr(state, field_for(name))
            if count and dice.part(self._rallies, name):
                state = state.but(**{field_for(name): count - 1})
        return state

    def _rallies(self, name: str, dice: hd.Roller) -> bool:
        if not (rally := self.table.counters[name].rally):
            return False
        total = dice.roll(f"rally, {name}", *dice_in(rally.dice))
        dice.note("{total} against {needed}", total=total, needed=rally.needs)
        return bool(total >= rally.needs)

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> Any:
        def rate(name: str) -> int:
            rating = self.table.gun[name]
            mm = gun.calibre_mm if rating.from_ == "calibre" else gun.ammo[shell].at(rating.at_m)
            return rating.bands.reached(mm)

        return self.gun_class(*map(rate, self.table.gun))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> Any:
        def rate(name: str) -> hd.ByFace:
            rating = self.table.vehicle[name]
            if rating.from_ == "protection":
                return hd.ByFace.of(lambda face: rating.bands.reached(vehicle.protection_mm(face)))
            plates = (vehicle.plate(face, turret=rating.from_ == "turret") for face in hd.FACES)
            return hd.ByFace(*(rating.bands.reached(plate.effective_mm) for plate in plates))

        return self.vehicle_class(*map(rate, self.table.vehicle))

    def given(self, entry: hd.Gun | hd.Vehicle) -> hd.Frozen[str, Any]:
        """A later pack, or a variant, may have removed a rating that an entry gives."""
        rated = self.table.gun if isinstance(entry, hd.Gun) else self.table.vehicle
        kept = set(map(field_for, rated))
        return hd.Frozen((name, n) for name, n in super().given(entry).items() if name in kept)

    # What another system fixes in its class, this one reads from its table.

    gun_class = _from_table("gun_class")
    vehicle_class = _from_table("vehicle_class")
    state_class = _from_table("state_class")
    outcomes = _from_table("outcomes")
    unit = _from_table("unit")

    @property
    def unit_m(self) -> hd.Exact:
        return self.table.scale[self.unit] if self.table.scale else super().unit_m

    def order_of_rolls(self) -> Iterator[str]:
        return (words.roll_in_words(self.table, name) for name in self.table.rolls)

    def sheet_charts(self) -> Iterator[hd.Rating]:
        yield from words.notes_on(self.table)
        yield from words.modifiers_of(self.table, self.data.conditions)

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        rated = self.rate_gun(gun, shell)
        return ((name, getattr(rated, field_for(name))) for name in self.table.gun)

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        rated = self.rate_vehicle(vehicle)
        yield from ((name, getattr(rated, field_for(name))) for name in self.table.vehicle)
        counted = {word for roll in self.table.rolls.values() for word in roll.modifiers}
        yield "tags", ", ".join(tag for tag in vehicle.tags if tag in counted) or None

    def boxes(self, vehicle: hd.Vehicle) -> Mapping[str, int]:
        most = {field_for(name): counter.most for name, counter in self.table.counters.items()}
        return most | ({"immobilised": 1} if self.table.immobilises else {})


TermsByRoll = tuple[tuple[hd.Term, ...], ...]
_ONE = {"inches": "an inch", "cm": "a cm", "mm": "a mm"}


class WrittenPlan(NamedTuple):
    bonuses: tuple[tuple[str, int], ...]  # by roll, all but the target's counters
    at_a_gun: bool
    times: int
