"""Fire kept up to the end: shots to kill, and duels."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, cached_property
from typing import Literal

from attrs import field, frozen

from hulldown.core.armoury import guns_of
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import BEST, Shot, check_shot
from hulldown.core.state import UnitState
from hulldown.core.values import word_of
from hulldown.dice.chains import Chain, Destination
from hulldown.display import plots
from hulldown.display.table import Record, Table, Tabular, fraction, percent
from hulldown.engine.fire import Gunner, recoveries
from hulldown.engine.odds import CERTAIN, NEVER
from hulldown.engine.planner import StateChances
from hulldown.engine.resolver import Rules, as_rules
from hulldown.engine.series import OUT, Stage, mean_shots_in
from hulldown.engine.weapons import NO_GUNS, Guns, masked_guns
from hulldown.errors import ShotError
from hulldown.numeric import printable, whole_number
from hulldown.set_up import with_roll_to_hit
from hulldown.spelling import quoted, so_many_of

FireOrder = Literal["alternate", "simultaneous"]
# By whether the first side and the second have lost.
ENDINGS = {
    (False, True): "first",
    (True, False): "second",
    (True, True): "both",
    (False, False): "undecided",
}
DuelRound = tuple[UnitState, UnitState, int]  # the two units, and the rounds gone, while they count
Exchange = tuple[UnitState, UnitState, Fraction]


def _early_chances(chain: Chain[Stage]) -> object:
    return tuple(chain.within(shots, "shots").get(OUT) for shots in (1, 2, 5))


@frozen(repr=False)
class ShotsToKill(Tabular):
    """How many shots it takes to put a target out of action."""

    _title: str
    _notes: tuple[str, ...]
    _counted: str  # "shots", or "hits" under a system that starts from one
    _start: UnitState
    _chain: Chain[Stage] = field(eq=_early_chances)

    @cached_property
    def _endings(self) -> dict[Destination, Fraction]:
        return self._chain.solve()

    @property
    def mean(self) -> Fraction | float:
        """The mean number of shots. It is infinite unless the kill is sure to come."""
        return mean_shots_in(self._endings, self._start)

    @property
    def ever(self) -> Fraction:
        """The chance of a kill in the end."""
        return self._endings.get(OUT, NEVER)

    def within(self, shots: int) -> Fraction:
        """The chance that the target is out of action after at most so many `shots`."""
        chance = self._chain.within(shots, "shots").get(OUT, NEVER)
        return CERTAIN if self._start.out_of_action else chance

    def _summary(self) -> tuple[str, dict[int, Fraction]]:
        """A line on the mean, and the curve as far as is worth showing."""
        last = 10
        try:
            if isinstance(mean := self.mean, float):
                ever = percent(self.ever) if self.ever else 0
                line = f"No mean: the chance of ever killing is {ever}."
            else:
                exactly = fraction(mean) and f", exactly {mean}"
                line = f"Mean {self._counted} to kill: {float(mean):.2f}{exactly}."
                last = min(200, max(5, math.ceil(2.5 * mean)))
        except ShotError as error:
            line = f"The mean {error}."
        step = math.ceil(last / 20)
        return line, {n: self.within(n) for n in sorted({1, *range(step, last + 1, step)})}

    def table(self) -> Table:
        mean, curve = self._summary()
        rows = [(shots, chance, fraction(chance)) for shots, chance in curve.items()]
        columns = (self._counted, "out of action", "exactly")
        return Table(self._title, columns, rows, [mean, *self._notes])

    def records(self) -> list[Record]:
        table = self.table()
        return Table("", ("shots", *table.columns[1:]), table.rows).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """The chance of a kill against the number of shots, on `ax` or on new axes."""
        _, curve = self._summary()
        ax = plots.plot_axes(ax, self._title, self._counted, "out of action (%)", notes=self._notes)
        ax.locator_params(axis="x", integer=True)
        return plots.curves(ax, list(curve), {"out of action": list(curve.values())})


def shots_to_kill(rules: Rules, shot: Shot, state: UnitState | None = None) -> ShotsToKill:
    """How many shots it takes to put a target out of action, with its harm carried along.

    The answer has the `mean`, the chance of `ever` killing, and the chance `within` so many shots.

    Args:
        rules: A system, from `resolver` or by name.
        shot: The shot to repeat.
        state: The target's harm at the start. By default it is fresh.
    """
    rules = as_rules(rules)
    start = rules.state_of(state)
    gunner = Gunner(rules, shot, start)
    odds = rules.odds(gunner.opening, None if start.destroyed else start)
    counted = "hits" if rules.starts_from_hit else "shots"
    return ShotsToKill(odds.title, odds.notes, counted, start, gunner.series().chain(start))


@frozen(eq=False, repr=False)
class Duel(Tabular, Keyed[str, Fraction]):
    """The chances of "first" and "second" winning, of "both" being out, and of "undecided"."""

    _entries: Frozen[str, Fraction]
    _title: str
    _sides: tuple[str, str]
    _notes: tuple[str, ...]

    def table(self) -> Table:
        meanings = [*(f"{side} wins" for side in self._sides), "both are out", "neither is out"]
        rows = [
            (ending, meaning, chance, fraction(chance))
            for (ending, chance), meaning in zip(self.items(), meanings, strict=True)
        ]
        return Table(self._title, ("ending", "meaning", "chance", "exactly"), rows, self._notes)

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """The endings as one stacked bar, on `ax` or on new axes."""
        ax = plots.plot_axes(ax, self._title, "chance (%)", "", (9, 2.2), self._notes)
        meanings = {end: meaning for end, meaning, *_ in self.table().rows}
        ends = "second", "undecided", "both", "first"  # in this order, they get a fight's shades
        parts = {f"{end}: {meanings[end]}": [self[end]] for end in ends}
        return plots.stacked_bars(ax, ["duel"], parts)


def duel(
    rules: Rules,
    first_shot: Shot,
    second_shot: Shot,
    order: FireOrder = "simultaneous",
    rounds: int | None = None,
) -> Duel:
    """Two units trade fire: the exact chances of "first", "second", "both" and "undecided".

    Args:
        rules: A system, from `resolver` or by name.
        first_shot, second_shot: Each unit's shot at the other. Its `firer_state` is that unit's
            harm at the start, and its gun is by default the "best".
        order: "simultaneous", or "alternate", under which the second fires after it is hit.
        rounds: Stop after so many. By default it goes on to the end.
    """
    rules = with_roll_to_hit(as_rules(rules))
    one, two = (rules.state_of(check_shot(s).firer_state) for s in (first_shot, second_shot))
    shots = [shot if shot.gun else shot.but(gun=BEST) for shot in (first_shot, second_shot)]
    # A unit's cover is among the conditions of the shot at it.
    masked = [
        masked_guns(rules.data.find(own.firer), rules.data.in_force(other.conditions))
        for own, other in (shots, shots[::-1])
    ]

    @cache
    def gunner_of(side: int, spent: Guns) -> Gunner:
        return Gunner(rules, shots[side], (two, one)[side], spent | masked[side])

    first, second = (gunner_of(side, NO_GUNS) for side in (0, 1))
    order, rounds = word_of("order", order, FireOrder), rounds_of(rounds)
    out, back = first.parties, second.parties
    if (out.firer, out.target) != (back.target, back.firer):
        wanted = f"{out.target.id} at {out.firer.id}"
        raise ShotError(f"a duel is two units firing at each other: the second shot is {wanted}")

    limits = [_last_rounds(first), _last_rounds(second)]

    def fire(side: int, gone: int, firer: UnitState, target: UnitState) -> StateChances:
        spent = frozenset(id for id, last in limits[side].items() if gone >= last)
        return gunner_of(side, spent).fire(target, opening=not gone, firer=firer)

    def exchange(one: UnitState, two: UnitState, gone: int) -> Iterator[Exchange]:
        for two_hit, chance in fire(0, gone, one, two).items():
            replying = two_hit if order == "alternate" else two
            for one_hit, reply in fire(1, gone, replying, one).items():
                yield one_hit, two_hit, chance * reply

    opens = any(gunner.opening is not gunner.later for gunner in (first, second))
    settled = max([int(opens), *limits[0].values(), *limits[1].values()])

    def step(round: DuelRound) -> Iterator[tuple[DuelRound | str, Fraction]]:
        for one_hit, two_hit, chance in exchange(*round):
            for one, share in recoveries(rules, one_hit).items():
                for two, other in recoveries(rules, two_hit).items():
                    onward = chance if share is other is CERTAIN else chance * share * other
                    yield _duel_ending(one, two) or (one, two, min(round[2] + 1, settled)), onward

    chain = Chain((one, two, 0), step)
    if over := _duel_ending(one, two):
        endings: dict[Destination, Fraction] = {over: CERTAIN}
    else:
        if not any(limits):  # a gun that runs out may leave most of its target's states unmet
            at_two, at_one = (g.series(firer=rules.state_of(None)) for g in (first, second))
            at_two.chain(two).check_beside(at_one.chain(one), rounds)
        endings = chain.solve() if rounds is None else chain.within(rounds, "rounds")
    chances = {ending: endings.get(ending, NEVER) for ending in ENDINGS.values()}
    chances["undecided"] = printable(1 - sum(chances.values(), NEVER))
    notes = []
    for side, gunner, state, hidden in zip(
        ("First", "Second"), (first, second), (one, two), masked, strict=True
    ):
        harm = f"; starts {state}" if state != rules.state_of(None) else ""
        gun = gunner.parties.loaded and gunner.parties.loaded[0]
        harm += f"; has {so_many_of(gun.shots, 'shot')}" if gun and gun.shots else ""
        harm += "; cannot fire its hull gun while hull-down" if hidden else ""
        notes.append(f"{side}: {gunner.parties.at(gunner.opening.range_m)}{harm}.")
    both = rules.odds(first.opening, two), rules.odds(second.opening, one)
    notes += dict.fromkeys(note for odds in both for note in odds.notes)
    sides = out.firer.name, back.firer.name
    title = f"{rules}: {' against '.join(sides)}, {order} fire, {length_in_words(rounds)}"
    return Duel(Frozen(chances), title, sides, tuple(notes))


def _last_rounds(gunner: Gunner) -> dict[str, int]:
    """For each gun that has only so many `shots`, the last round in which it fires."""
    waits = gunner.planned(opening=True) is None  # as a condition that holds once may make it
    return {gun.id: gun.shots + waits for gun in guns_of(gunner.parties.firer) if gun.shots}


def _duel_ending(one: UnitState, two: UnitState) -> str | None:
    lost = one.out_of_action, two.out_of_action
    return ENDINGS[lost] if any(lost) else None


def rounds_of(rounds: object) -> int | None:
    """The caller's `rounds=`, checked."""
    if (number := whole_number(rounds, 0)) is None and rounds is not None:
        raise ShotError(f"rounds are counted in whole numbers from 0 up, not {quoted(rounds)}")
    return number


def length_in_words(rounds: int | None) -> str:
    return "to the end" if rounds is None else f"for {so_many_of(rounds, 'round')}"
