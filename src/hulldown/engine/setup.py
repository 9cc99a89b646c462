"""Setting a system up: its table, the caller's options, and any roll to hit that it borrows."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, Literal, TypeVar

from attrs import evolve

from hulldown.core.mappings import Frozen
from hulldown.core.origin import Origin, marked
from hulldown.core.state import SEVERITY, Effect, Outcome, UnitState
from hulldown.core.values import frozen_json, plain
from hulldown.data import Data
from hulldown.dice.roller import Roller
from hulldown.errors import DataError
from hulldown.numeric import Exact
from hulldown.packs.editions import shipped
from hulldown.packs.loading import given_data
from hulldown.packs.reader import Place, Reader
from hulldown.packs.scalars import is_no
from hulldown.packs.shapes import fields_of
from hulldown.packs.systems import system_named
from hulldown.packs.tree import tree_of
from hulldown.rules.lines import LineSystem
from hulldown.rules.matchup import Matchup
from hulldown.rules.sheet import Sheet
from hulldown.rules.system import (
    Lender,
    System,
    check_lending,
    check_starts_from_hit,
    checked_effect,
    named,
)
from hulldown.spelling import spelt, unknown
from hulldown.version import EDITION

S = TypeVar("S", bound=System)


class BorrowedHit(System):
    """Mixed into the system that starts from a hit. The outcome of several hits is the worst."""

    lender: Lender
    _on_hit: System

    def __reduce__(self) -> tuple[Any, ...]:
        return borrowing, (self._on_hit, self.lender), {"options": self.options}

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in ("table", "data") and "_on_hit" in vars(self):  # the two halves must follow
            self._on_hit = _remade_with(self._on_hit, self.table, self.data, self._on_hit.options)
            self.lender = with_data(self.lender, self.data)

    @property
    def unit_m(self) -> Exact:
        return self.lender.unit_m  # ranges are measured for the roll to hit

    def plan(self, shot: Matchup, sheet: Sheet) -> tuple[Hashable, Hashable]:
        return self.lender.aim(shot, sheet), self._on_hit.plan(shot, sheet)

    def throw(self, plan: tuple[Hashable, Hashable], state: UnitState, dice: Roller) -> Effect:
        aim, each_hit = plan
        worst: Outcome | str = Outcome.MISS
        for _ in range(dice.part(self.lender.hits, aim)):
            outcome, state = dice.part(self._each_hit, (each_hit, state))
            worst = max(worst, outcome, key=self._severity)
            if state.destroyed:
                break
        return worst, state

    def _each_hit(self, numbers: tuple[Hashable, UnitState], dice: Roller) -> Effect:
        return checked_effect(self, self._on_hit.throw(*numbers, dice))

    def _severity(self, word: Any) -> tuple[int, bool]:
        """A system's own word ranks above the plain outcome that it counts as."""
        if isinstance(word, Outcome):
            return SEVERITY[word], False
        return SEVERITY[self.outcomes[word]], True


class _BorrowedLines(BorrowedHit):
    """The same for a system with lines. The lender's aim joins the firer's line."""

    _on_hit: LineSystem

    def firer_line(self, shot: Matchup, sheet: Sheet) -> tuple[Hashable, Hashable]:
        return self.lender.aim(shot, sheet), self._on_hit.firer_line(shot, sheet)

    def target_line(self, shot: Matchup, sheet: Sheet) -> Hashable:
        return self._on_hit.target_line(shot, sheet)

    def plan_from_lines(self, firer: Any, target: Any, sheet: Sheet) -> tuple[Hashable, Hashable]:
        return firer[0], self._on_hit.plan_from_lines(firer[1], target, sheet)

    def plan_parts(self, plan: Any) -> tuple[()]:
        return ()


@lru_cache(maxsize=64)
def _mixed(system: type[System], takes_guns: bool, unit: str) -> type[BorrowedHit]:
    body = {"starts_from_hit": False, "takes_guns": takes_guns, "unit": unit}
    mixin = _BorrowedLines if issubclass(system, LineSystem) else BorrowedHit
    return type(system.__name__, (mixin, system), body)


def borrowing(rules: System, lender: System) -> System:
    lender = check_lending(rules, lender)
    mixed = _mixed(type(rules), rules.takes_guns and lender.takes_guns, lender.unit)
    data = rules.data.declaring(lender.data.conditions)
    asked = {} if lender.name == _usual_lender(rules) else {"to_hit": lender.name}
    both = mixed(rules.table, data, Frozen({**rules.options, **asked}))
    both.lender, both._on_hit = lender, rules
    return named(both, rules._from_pack)


def _remade_with(rules: S, table: Any, data: Data, options: Frozen[str, Any]) -> S:
    return named(type(rules)(table, data, options), rules._from_pack)


def borrowing_by_default(rules: System) -> System:
    """Rules that start from a hit, with today's usual roll to hit and any die for cover."""
    usual, table = shipped(EDITION).defaults, rules.table
    if getattr(table, "stopped_by_cover", ()) is None:
        cover = marked(Frozen(usual.stopped_by_cover or ()), Origin.HOUSE)
        table = evolve(table, stopped_by_cover=cover)
    own = _remade_with(rules, table, rules.data, rules.options)
    ratings = None if rules.uses_given else "derived"
    both = borrowing(own, set_up(str(usual.lender), data=rules.data, ratings=ratings))
    both.options = rules.options  # the caller gave no more than these
    return both


def stands_alone(rules: System) -> bool:
    """Whether it was given `to_hit=False`."""
    return rules.options.get("to_hit", rules._from_pack and rules._from_pack.to_hit) is False


def _usual_lender(rules: System) -> str | None:
    if rules._from_pack and rules._from_pack.to_hit is not None:
        return rules._from_pack.to_hit or None
    return rules.usual_lender() if rules.starts_from_hit else None


def halves(rules: S) -> tuple[S | None, S]:
    """The system whose roll to hit these rules borrow, if any, and the rules without it."""
    if isinstance(rules, BorrowedHit):
        return rules.lender, rules._on_hit  # type: ignore[return-value]
    return None, rules


def with_data(rules: S, data: Data) -> S:
    """The same rules, looking names up in other data."""
    if data is rules.data:
        return rules
    lender, own = halves(rules)
    if lender is None:
        return _remade_with(rules, rules.table, data, rules.options)
    both = borrowing(with_data(own, data), with_data(lender, data))
    both.options = rules.options
    return both  # type: ignore[return-value]


def set_up(
    name: str | type[System],
    /,
    *,
    data: Data | None = None,
    ratings: str | None = None,
    to_hit: str | Literal[False] | None = None,
    **options: Any,
) -> Any:
    """What `hulldown.resolver` does."""
    rules = system_named(name, given_data(data))
    table, data = rules.table, rules.data
    if options:
        reader, shape = Reader(data), fields_of(rules.table_class)
        for key in options:
            if spelt(key) not in shape.keys:
                known = [*shape.keys.values(), "data", "ratings", "to_hit"]
                raise DataError(f"{rules.name}: {unknown('option', key, known)}")
        table = reader.attempt(shape.read, tree_of(options), Place(reader), table)
        reader.check_tags()
        reader.finish()
    if ratings is not None:
        if not isinstance(ratings, str) or spelt(ratings) != "derived":
            raise DataError(unknown("ratings", ratings, ["derived"]))
        options["ratings"] = "derived"
    if to_hit is False or (isinstance(to_hit, str) and is_no(to_hit)):
        check_starts_from_hit(rules)
        to_hit = options["to_hit"] = False
    if options:
        rules = _remade_with(rules, table, data, frozen_json(plain(options)))
    if to_hit is False or (to_hit := _usual_lender(rules) if to_hit is None else to_hit) is None:
        return rules
    ratings = None if rules.uses_given else "derived"
    return borrowing(rules, set_up(to_hit, data=data, ratings=ratings))
