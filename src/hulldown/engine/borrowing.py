"""A system that starts from a hit, with the roll to hit of another."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from hulldown.core.mappings import Frozen
from hulldown.core.state import Effect, Outcome, UnitState, worse
from hulldown.data import Data
from hulldown.dice.roller import Roller
from hulldown.engine.matchup import Matchup
from hulldown.engine.resolver import Need, ReadsLines, Resolver, RollsToHit, named
from hulldown.engine.returns import checked_effect
from hulldown.engine.working import Sheet
from hulldown.errors import DataError
from hulldown.numeric import Exact

R = TypeVar("R", bound=Resolver)


class BorrowedHit(Resolver):
    """Mixed into the system that starts from a hit. The outcome of several hits is the worst."""

    _lender: RollsToHit
    _on_hit: Resolver

    def __reduce__(self) -> tuple[Any, ...]:
        return borrowing, (self._on_hit, self._lender), {"options": self.options}

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in ("table", "data") and "_on_hit" in vars(self):  # the two halves must follow
            self._on_hit = remade(self._on_hit, self.table, self.data, self._on_hit.options)
            self._lender = with_data(self._lender, self.data)

    @property
    def unit_m(self) -> Exact:
        return self._lender.unit_m  # ranges are measured for the roll to hit

    def plan(self, shot: Matchup, sheet: Sheet) -> tuple[Hashable, Hashable]:
        return self._lender.aim(shot, sheet), self._on_hit.plan(shot, sheet)

    def throw(self, plan: tuple[Hashable, Hashable], state: UnitState, dice: Roller) -> Effect:
        aim, each_hit = plan
        worst: Outcome | str = Outcome.MISS
        for _ in range(dice.part(self._lender.hits, aim)):
            outcome, state = dice.part(self._each_hit, (each_hit, state))
            worst = worse(worst, outcome, self.outcomes)
            if state.destroyed:
                break
        return worst, state

    def needs(self, plan: tuple[Hashable, Hashable]) -> Iterable[Need]:
        """For each hit, if the lender's own columns say what it takes to get one."""
        return self._on_hit.needs(plan[1]) if any(self._lender.sheet_charts()) else ()

    def _plans_by_lines(self) -> bool:
        return self._on_hit._plans_by_lines() and self._lender._plans_by_lines()

    def _each_hit(self, numbers: tuple[Hashable, UnitState], dice: Roller) -> Effect:
        return checked_effect(self, self._on_hit.throw(*numbers, dice))


class _BorrowedLines(BorrowedHit):
    """The same for a system with lines. The lender's aim joins the firer's line."""

    _on_hit: ReadsLines

    def firer_line(self, shot: Matchup, sheet: Sheet) -> tuple[Hashable, Hashable]:
        return self._lender.aim(shot, sheet), self._on_hit.firer_line(shot, sheet)

    def target_line(self, shot: Matchup, sheet: Sheet) -> Hashable:
        return self._on_hit.target_line(shot, sheet)

    def plan_from_lines(self, firer: Any, target: Any, sheet: Sheet) -> tuple[Hashable, Hashable]:
        return firer[0], self._on_hit.plan_from_lines(firer[1], target, sheet)


@lru_cache(maxsize=64)
def _mixed(system: type[Resolver], takes_guns: bool, unit: str) -> type[BorrowedHit]:
    body = {"starts_from_hit": False, "takes_guns": takes_guns, "unit": unit}
    mixin = _BorrowedLines if issubclass(system, ReadsLines) else BorrowedHit
    return type(system.__name__, (mixin, system), body)


def check_starts_from_hit(rules: Resolver) -> None:
    if not rules.starts_from_hit:
        raise DataError(f"{rules.name} has its own roll to hit; drop to_hit")


def check_lending(rules: Resolver, lender: Resolver) -> RollsToHit:
    """The lender, if these rules can borrow its roll to hit."""
    check_starts_from_hit(rules)
    if not isinstance(lender, RollsToHit):
        fit = "command-decision, d10-location or tanks"
        raise DataError(f"{lender.name} has no separate roll to hit; to_hit takes {fit}")
    if not issubclass(rules.state_class, lender.state_class):
        raise DataError(f"{lender.name} aims by states that {rules.name} does not keep")
    return lender


def borrowing(rules: Resolver, lender: Resolver) -> Resolver:
    lender = check_lending(rules, lender)
    mixed = _mixed(type(rules), rules.takes_guns and lender.takes_guns, lender.unit)
    data = rules.data.declaring(lender.data.conditions)
    asked = {} if lender.name == lender_asked_for(rules) else {"to_hit": lender.name}
    both = mixed(rules.table, data, Frozen({**rules.options, **asked}))
    both._lender, both._on_hit = lender, rules
    return named(both, rules._from_pack)


def remade(rules: R, table: Any, data: Data, options: Frozen[str, Any]) -> R:
    return named(type(rules)(table, data, options), rules._from_pack)


def lender_asked_for(rules: Resolver) -> str | None:
    if rules._from_pack and rules._from_pack.to_hit is not None:
        return rules._from_pack.to_hit or None
    return rules.usual_lender() if rules.starts_from_hit else None


def halves(rules: Resolver) -> tuple[RollsToHit | None, Resolver]:
    """The system whose roll to hit these rules borrow, if any, and the rules without it."""
    if isinstance(rules, BorrowedHit):
        return rules._lender, rules._on_hit
    return None, rules


def with_data(rules: R, data: Data) -> R:
    """The same rules, looking names up in other data."""
    if data is rules.data:
        return rules
    lender, own = halves(rules)
    if lender is None:
        return remade(rules, rules.table, data, rules.options)
    both = borrowing(with_data(own, data), with_data(lender, data))
    both.options = rules.options
    return both  # type: ignore[return-value]
