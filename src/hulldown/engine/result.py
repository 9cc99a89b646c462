"""Dice that have been rolled, for a shot or between turns: what happened, and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import field, frozen

from hulldown.core.shot import Shot
from hulldown.core.state import Outcome, UnitState, by_value, in_full
from hulldown.core.values import Later
from hulldown.dice.roller import Roll, Thrown
from hulldown.display.table import Table, Tabular
from hulldown.engine.working import DITTO, HasWorking, Step, Working

_COLUMNS = "step", "number", "origin"


def _step_rows(steps: Iterable[Step], rolls: Iterable[Roll]) -> Iterator[tuple[str, str, str]]:
    """The look-ups, and then each roll with what it decided."""
    steps = [step for step in steps if step.form != DITTO]
    yield from (step.row() for step in steps if isinstance(step.form, str))
    for made, roll in enumerate([None, *rolls]):
        if roll:
            yield f"{roll.dice} {roll.label}", ", ".join(map(str, roll.faces)), "thrown"
        yield from ((f"  {step.text}", "", "") for step in steps if step.form == made)


def _what_was_asked(told: Later[Working]) -> object:
    working = told.value
    shot = working.shot
    return working.system, working.options, shot.but(firer_state=None), by_value(shot.firer_state)


@frozen(repr=False)
class Result(Tabular, HasWorking):
    """One shot, rolled. Get one from `rules.resolve`, and print it to see why it went as it did.

    Attributes:
        outcome: What the shot did.
        detail: The system's own word for that, or ours where it has none.
        state, prior: The target after the shot, and before it.
        thrown, working: What `rolls` and `steps` are read from.
        meta: Whatever the caller saved with its record.
    """

    outcome: Outcome
    detail: str
    state: UnitState = field(eq=by_value)
    _thrown: tuple[Thrown, ...]
    prior: UnitState = field(eq=by_value)
    _working: Later[Working] = field(eq=_what_was_asked)
    meta: Any = field(default=None, eq=False)

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """Every throw, in order."""
        return tuple([Roll(*thrown) for thrown in self._thrown])

    @property
    def shot(self) -> Shot:
        """The shot as it was given, with the round that was chosen in place of "best"."""
        return self._working.value.shot

    def explain(self) -> str:
        """The shot as a player would work it: each number, each die, the result."""
        return str(self)

    def to_dict(self, meta: Any = None) -> dict[str, Any]:
        """A record, ready for JSON, that opens in later releases. `meta` is for your own use."""
        from hulldown.saved.records import record_of

        return record_of(self, self.meta if meta is None else meta)

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Result:
        """The result as it was played, from its `record`. It needs no pack or plug-in."""
        from hulldown.saved.replay import opened

        return opened(record)

    def table(self) -> Table:
        working = self._working.value
        states = {"Firer": working.shot.firer_state, "Target before": self.prior}
        before = [f"{who}: {s}." for who, s in states.items() if s and str(s) != "unharmed"]
        ending = f"Result: {in_full(self.outcome, self.detail)}. Target now: {self.state}."
        notes = [*working.remarks(), *before, ending]
        return Table(working.title, _COLUMNS, list(_step_rows(self.steps, self.rolls)), notes)

    def __repr__(self) -> str:
        faces = [face for roll in self.rolls for face in roll.faces]
        return f"<Result {self.system}: {self.detail}, dice {faces}, {self.state!r}>"


@frozen(repr=False)
class Recovery(Tabular):
    """A unit's rolls between turns. Get one from `between_turns`.

    Attributes:
        system: The name of the system.
        state, prior: The unit after the rolls, and before them.
        rolls, steps: Every throw, in order; and what the system said of them.
    """

    system: str
    state: UnitState
    prior: UnitState
    rolls: tuple[Roll, ...]
    steps: tuple[Step, ...]

    def explain(self) -> str:
        """Each die, and what it left of the unit."""
        return str(self)

    def table(self) -> Table:
        now = f"Now: {self.state}."
        notes = [now] if self.rolls else ["No dice are thrown.", now]
        title = f"{self.system}, between turns: {self.prior}"
        return Table(title, _COLUMNS, list(_step_rows(self.steps, self.rolls)), notes)
