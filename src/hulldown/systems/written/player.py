"""The dice of any system that is written in YAML.

A plan holds each of the system's sums. A roll's total is added to the later sums that name it, and
the sums that are done with are emptied, so the odds merge all throws that will go on alike.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress
from operator import mul
from typing import Any

import hulldown.authoring as hd
from hulldown.dice.exact import Enumerator, Spread
from hulldown.systems.written import words
from hulldown.systems.written.keys import dice_in, field_for
from hulldown.systems.written.look_ups import Line, LooksUp, Numbers

Sums = tuple[Numbers, ...]
Point = tuple[str, Sums]  # the step that comes next, and the sums as they stand
Stage = tuple[Point, hd.UnitState, bool]  # with the target's state, and whether it is a gun
WrittenPlan = tuple[Point, bool]


class Written(LooksUp):
    def plan_from_lines(
        self, firer: Line, target: tuple[Line, bool], sheet: hd.Sheet
    ) -> WrittenPlan:
        start = self.table.first, self.sums_of(firer, target[0], sheet)
        if not self._could_hit(start, sheet):
            raise hd.NoShot("no roll could hit")
        return start, target[1]

    def _could_hit(self, point: Point, sheet: hd.Sheet) -> bool:
        """Not if the first dice can only miss, whatever state the target is in."""
        name, sums = point
        if name not in self.table.rolls or self.table.wiring[name].counters:
            return name != hd.Outcome.MISS
        ends, ways = sheet.part(self._ends_of, (name, sums[self.table.wiring[name].row]))
        if ways == 1:
            return self._could_hit(self._passed_on(point, *ends[0][0]), sheet)
        return any(step != hd.Outcome.MISS for (_, step), _ in ends)

    def _ends_of(self, roll: tuple[str, Numbers], sheet: hd.Sheet) -> Spread:
        return Enumerator().spread(self._roll, roll)

    def throw(self, plan: WrittenPlan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        return self._onward((plan[0], state, plan[1]), dice)

    def _onward(self, stage: Stage, dice: hd.Roller) -> hd.Effect:
        """From a roll to the end, as many `times` as it says."""
        (name, sums), state, at_a_gun = stage
        if not self.table.rolls[name].times:
            return self._once(stage, dice)
        row = self.table.wiring[name].row
        times = self._with_counters(name, sums, state, dice)[row][0]
        stage = (name, _plus(sums, row, 0, -sums[row][0])), state, at_a_gun  # shared by any times
        return self._volley((stage, times), dice) if times > 0 else (hd.Outcome.MISS, state)

    def _volley(self, numbers: tuple[Stage, int], dice: hd.Roller) -> hd.Effect:
        (point, _, at_a_gun), times = numbers
        if times == 1:
            return dice.part(self._once, numbers[0])
        worst, state = dice.part(self._volley, (numbers[0], times - 1))
        if state.out_of_action:
            return worst, state
        word, state = dice.part(self._once, (point, state, at_a_gun))
        return hd.worse(worst, word, self.outcomes), state

    def _once(self, stage: Stage, dice: hd.Roller) -> hd.Effect:
        """From a roll to the end, once."""
        (name, sums), state, at_a_gun = stage
        step, sums = dice.part(self._rolls, (name, self._with_counters(name, sums, state, dice)))
        if step in self.table.rolls:
            return dice.part(self._onward, ((step, sums), state, at_a_gun))
        word, state = self._suffer(((step, sums), state, at_a_gun), dice)
        effect = self.table.effects.get(step)
        if state.destroyed or not (effect and effect.then):
            return word, state
        point = self._passed_on((step, sums), 0, self.table.step(effect.then))
        later, state = dice.part(self._onward, (point, state, at_a_gun))
        return hd.worse(word, later, self.outcomes), state

    def _rolls(self, point: Point, dice: hd.Roller) -> Point:
        """Roll after roll, until the target's state matters. So all its states share this part."""
        (name, sums), table = point, self.table
        roll, has_dice = (name, sums[table.wiring[name].row]), table.rolls[name].dice
        total, step = dice.part(self._roll, roll) if has_dice else self._roll(roll, dice)
        point = self._passed_on(point, total, step)
        return dice.part(self._rolls, point) if step in table.running_on else point

    def _passed_on(self, point: Point, total: int, step: str) -> Point:
        (name, sums), wiring = point, self.table.wiring
        for each, term in wiring[name].total:
            sums = _plus(sums, *each.at, term.by * total)
        return step, tuple(map(mul, sums, wiring[step].still_read))  # a row times False is empty

    def _with_counters(self, step: str, sums: Sums, state: hd.UnitState, dice: hd.Roller) -> Sums:
        for each, term in self.table.wiring[step].counters:
            if number := term.worth(getattr(state, field_for(term.name))):
                sums = _plus(sums, *each.at, number)
                dice.say("{0}: {1}" if term.is_test else "{0}: {2:+} for {1}", step, term, number)
        return sums

    def _roll(self, numbers: tuple[str, Numbers], dice: hd.Roller) -> tuple[int, str]:
        """One roll: its total, if anything reads that, and the step that follows."""
        name, (_, count, needs, bonus, *tests) = numbers
        roll = self.table.rolls[name]
        for word, step in compress(roll.instead.items(), tests):
            dice.say("{}, so {} in place of {}", self.table.test(word), words.worded(step), name)
            return 0, self.table.step(step)
        if roll.count or not roll.dice:
            total = self._pool(name, max(0, count), needs - bonus, dice) if roll.count else bonus
            total = roll.bounded(total)
            step = self.table.step(roll.result_of(total))
            dice.note("{} = {total}: {result}", name, total=total, result=words.worded(step))
        else:
            kept = roll.reroll and dice.part(self._added_up, (name, bonus, True))
            total, step = kept or self._added_up((name, bonus, False), dice)
        return total if self.table.wiring[name].total else 0, step

    def _added_up(self, numbers: tuple[str, int, bool], dice: hd.Roller) -> Any:
        """The total and the step; or None, if it may be thrown once more and is to be."""
        name, bonus, may_reroll = numbers
        roll = self.table.rolls[name]
        bare = dice.roll(name, *dice_in(roll.dice or ""))
        total = roll.bounded(bare + bonus)
        step = self.table.step(roll.natural.get(bare) or roll.result_of(total))
        if bare in roll.natural:
            dice.note("a natural {}: {result}", bare, result=words.worded(step))
        else:
            said = bare, bonus, "=" if total == bare + bonus else "is held to"
            dice.note("{} {:+} {} {total}: {result}", *said, total=total, result=words.worded(step))
        if may_reroll and {bare, step}.intersection(self.table.rerolls(name)):
            dice.say("that is thrown once more")
            return None
        return total, step

    def _pool(self, name: str, count: int, needs: int, dice: hd.Roller) -> int:
        roll, again = self.table.rolls[name], self.table.rerolls(name)
        sides, worth = dice_in(roll.dice or "")[0], self.table.worths(name)
        reroll = [face for face in again if isinstance(face, int)]
        if hd.Outcome.MISS in again:
            reroll += [face for face in range(1, sides + 1) if worth.get(face, face >= needs) < 1]
        return dice.successes(name, sides, count, needs, worth=worth, reroll=reroll)

    def _suffer(self, stage: Stage, dice: hd.Roller) -> hd.Effect:
        """An effect, or a plain outcome."""
        ((step, sums), state, at_a_gun), table = stage, self.table
        word = step if step in self.outcomes else hd.Outcome(step)
        outcome, destroys = self.outcomes.get(word, word), False
        own = self._with_counters(step, sums, state, dice)[table.wiring[step].row]
        # An effect's row has two sums for each counter: what is added, and the limit.
        counters = map(table.counter, table.effects[step].add if own else ())
        for name, added, limit in zip(counters, own[::2], own[1::2], strict=True):
            counter, had = table.counters[name], getattr(state, field_for(name))
            count = max(0, min(had + added, max(had, counter.most)))
            state = state.but(**{field_for(name): count})
            ends = bool(counter.destroys) and added > 0 and count >= limit
            dice.note("{}: {count}{}", name, ", which destroys it" if ends else "", count=count)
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
        for name, counter in self.table.counters.items():
            count, rally = getattr(state, field_for(name)), counter.rally
            if count and rally and dice.part(self._rallies, name):
                left = count - int(rally.takes) if rally.takes.isdecimal() else 0
                state = state.but(**{field_for(name): max(0, left)})
        return state

    def _rallies(self, name: str, dice: hd.Roller) -> bool:
        rally = self.table.counters[name].rally
        if not (rally and rally.dice and rally.needs):
            return True
        total = dice.roll(f"rally, {name}", *dice_in(rally.dice))
        dice.note("{total} against {needed}", total=total, needed=rally.needs)
        return total >= rally.needs

    def order_of_rolls(self) -> Iterator[str]:
        return (words.roll_in_words(self.table, name, self.data) for name in self.table.rolls)

    def sheet_charts(self) -> Iterator[hd.Rating]:
        yield from words.notes_on(self.table)
        yield from words.modifiers_of(self.table, self.data)


def _plus(sums: Sums, row: int, place: int, number: int) -> Sums:
    rows, own = list(sums), list(sums[row])
    own[place] += number
    rows[row] = tuple(own)
    return tuple(rows)
