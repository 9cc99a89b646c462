"""Setting a system up: its table, the caller's options, and any roll to hit that it borrows."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from attrs import evolve

from hulldown.core.mappings import Frozen
from hulldown.core.origin import Origin, marked
from hulldown.core.values import frozen_json, plain
from hulldown.data import Data
from hulldown.engine.borrowing import borrowing, check_starts_from_hit, lender_asked_for, remade
from hulldown.engine.fire import once_for
from hulldown.engine.resolver import Resolver
from hulldown.errors import DataError
from hulldown.packs.editions import given_data, shipped
from hulldown.packs.reader import Place, Reader
from hulldown.packs.scalars import is_no
from hulldown.packs.shapes import fields_of
from hulldown.packs.systems import read_table, system_named
from hulldown.packs.tree import tree_of
from hulldown.registry import BUILT_IN
from hulldown.spelling import spelt, unknown
from hulldown.version import EDITION

if TYPE_CHECKING:
    from hulldown.systems.ap_ratio import ApRatio
    from hulldown.systems.command_decision import CommandDecision
    from hulldown.systems.crossfire import Crossfire
    from hulldown.systems.d10_location import D10Location
    from hulldown.systems.spearhead import Spearhead
    from hulldown.systems.tanks import Tanks
    from hulldown.systems.zone_damage import ZoneDamage

R = TypeVar("R", bound=Resolver)


# So that a type checker knows each system's ratings and its own methods.
@overload
def resolver(name: Literal["ap-ratio"], /, **options: Any) -> ApRatio: ...
@overload
def resolver(name: Literal["spearhead"], /, **options: Any) -> Spearhead: ...
@overload
def resolver(name: Literal["command-decision"], /, **options: Any) -> CommandDecision: ...
@overload
def resolver(name: Literal["zone-damage"], /, **options: Any) -> ZoneDamage: ...
@overload
def resolver(name: Literal["d10-location"], /, **options: Any) -> D10Location: ...
@overload
def resolver(name: Literal["crossfire"], /, **options: Any) -> Crossfire: ...
@overload
def resolver(name: Literal["tanks"], /, **options: Any) -> Tanks: ...
@overload
def resolver(name: type[R], /, **options: Any) -> R: ...
@overload
def resolver(name: str | type[Resolver], /, **options: Any) -> Resolver: ...
def resolver(
    name: str | type[Resolver],
    /,
    *,
    data: Data | None = None,
    ratings: str | None = None,
    to_hit: str | Literal[False] | None = None,
    **options: Any,
) -> Resolver:
    """Set up a rule system, ready to fire. Keep it and reuse it, since it holds the caches.

    Args:
        name: One of `resolver_names()`, or a `Resolver` subclass.
        data: The guns, vehicles and tables to use, from `load`. By default, the shipped data.
        ratings: "derived" works every rating out from the figures, ignoring any given outright.
        to_hit: For a system that starts from a hit, the name of one whose roll to hit it borrows;
            or False, to make every shot a hit even in duels, fights and comparisons.
        options: New values for top-level keys of the system's table, such as `zone3_bonus=30`.
    """
    rules = system_named(name, given_data(data))
    table, data = rules.table, rules.data
    if options:
        reader, shape = Reader(data), fields_of(rules.table_class)
        for key in options:
            if spelt(key) not in shape.keys:
                known = [*shape.keys.values(), "data", "ratings", "to_hit"]
                raise DataError(f"{rules.name}: {unknown('option', key, known)}")
        table = reader.attempt(read_table, shape.cls, tree_of(options), Place(reader), table)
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
        rules = remade(rules, table, data, frozen_json(plain(options)))
    if to_hit is False or (to_hit := lender_asked_for(rules) if to_hit is None else to_hit) is None:
        return rules
    ratings = None if rules.uses_given else "derived"
    return borrowing(rules, resolver(to_hit, data=data, ratings=ratings))


def by_name(name: str | type[Resolver]) -> Resolver:
    """A system with no options. A plug-in is set up afresh, since its table's file may change."""
    is_ours = isinstance(name, str) and spelt(name) in BUILT_IN
    return _kept(spelt(str(name))) if is_ours else resolver(name)


_kept: Callable[[str], Resolver] = cache(resolver)  # so that calls by name share its memos


def with_roll_to_hit(rules: Resolver) -> Resolver:
    """The rules, or if they start from a hit and were not told to, the same with a roll to hit."""
    to_hit = rules.options.get("to_hit", rules._from_pack and rules._from_pack.to_hit)
    return (
        once_for(rules, _borrowing_by_default)
        if rules.starts_from_hit and to_hit is not False
        else rules
    )


def _borrowing_by_default(rules: Resolver) -> Resolver:
    """Rules that start from a hit, with today's usual roll to hit and any die for cover."""
    usual, table = shipped(EDITION).defaults, rules.table
    if getattr(table, "stopped_by_cover", ()) is None:
        cover = marked(Frozen(usual.stopped_by_cover or ()), Origin.HOUSE)
        table = evolve(table, stopped_by_cover=cover)
    own = remade(rules, table, rules.data, rules.options)
    ratings = None if rules.uses_given else "derived"
    both = borrowing(own, resolver(str(usual.lender), data=rules.data, ratings=ratings))
    both.options = rules.options  # the caller gave no more than these
    return both
