"""WW2 tank fire under seven tabletop rule systems, rolled or as exact odds."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import Aspect
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import Origin, marked, origin_of
from hulldown.core.ratings import ByFace
from hulldown.core.schema import Between, Length, Modifiers, Named, Pattern
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome, UnitState
from hulldown.data import DATA, HOUSE_RULES, Data
from hulldown.dice.roller import Roll, Roller
from hulldown.dice.sources import Dice, RandomDice, ScriptedDice
from hulldown.display.table import Table, Tabular
from hulldown.engine.replay import Result, replay
from hulldown.engine.resolver import ReadsLines, Resolver, RollsToHit
from hulldown.engine.setup import set_up
from hulldown.engine.turns import between_turns, worth
from hulldown.errors import DataError, DiceError, HulldownError, NeedDice, ShotError
from hulldown.packs.loading import load, read
from hulldown.results.odds import Odds
from hulldown.results.result import Recovery
from hulldown.results.working import Step
from hulldown.rules.matchup import Matchup, NoShot
from hulldown.rules.registry import register, resolver_names
from hulldown.rules.sheet import Sheet
from hulldown.version import VERSION

__version__ = VERSION

# A game that only rolls shots need not wait for these to be imported.
_ON_DEMAND = {
    "analysis.attrition": "Duel ShotsToKill duel shots_to_kill",
    "analysis.changes": "Change Changes changes",
    "analysis.comparison": "Comparison compare ratings",
    "analysis.luck": "Luck LuckTable luck",
    "analysis.tables": "KillTable RangeTable by_range kill_table",
    "display.plots": "plot_axes",
    "engine.kills": "Kill",
    "fights.balance": "BreakEvenTable break_even break_even_table",
    "fights.every_system": "FightComparison compare_fights",
    "fights.fight": "fight",
    "fights.forces": "Force",
    "fights.matters": "Swing WhatMatters what_matters",
    "fights.result": "Fight",
    "paper.cards": "cards",
    "paper.page": "Paper",
    "paper.play_sheets": "play_sheet",
}

if TYPE_CHECKING:
    from hulldown.analysis.attrition import Duel, ShotsToKill, duel, shots_to_kill
    from hulldown.analysis.changes import Change, Changes, changes
    from hulldown.analysis.comparison import Comparison, compare, ratings
    from hulldown.analysis.luck import Luck, LuckTable, luck
    from hulldown.analysis.tables import KillTable, RangeTable, by_range, kill_table
    from hulldown.display.plots import plot_axes
    from hulldown.engine.kills import Kill
    from hulldown.fights.balance import BreakEvenTable, break_even, break_even_table
    from hulldown.fights.every_system import FightComparison, compare_fights
    from hulldown.fights.fight import fight
    from hulldown.fights.forces import Force
    from hulldown.fights.matters import Swing, WhatMatters, what_matters
    from hulldown.fights.result import Fight
    from hulldown.paper.cards import cards
    from hulldown.paper.page import Paper
    from hulldown.paper.play_sheets import play_sheet
    from hulldown.resolvers.ap_ratio import ApRatio
    from hulldown.resolvers.command_decision import CommandDecision
    from hulldown.resolvers.crossfire import Crossfire
    from hulldown.resolvers.d10_location import D10Location
    from hulldown.resolvers.spearhead import Spearhead
    from hulldown.resolvers.tanks import Tanks
    from hulldown.resolvers.zone_damage import ZoneDamage
else:

    def __getattr__(name):
        for module, names in _ON_DEMAND.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"hulldown.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'hulldown' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "DATA",
    "HOUSE_RULES",
    "Aspect",
    "Between",
    "BreakEvenTable",
    "ByFace",
    "Change",
    "Changes",
    "Comparison",
    "Data",
    "DataError",
    "Dice",
    "DiceError",
    "Duel",
    "Fight",
    "FightComparison",
    "Force",
    "Frozen",
    "Gun",
    "HulldownError",
    "Kill",
    "KillTable",
    "Length",
    "Luck",
    "LuckTable",
    "Matchup",
    "Modifiers",
    "Named",
    "NeedDice",
    "NoShot",
    "Odds",
    "Origin",
    "Outcome",
    "Paper",
    "Pattern",
    "RandomDice",
    "RangeTable",
    "ReadsLines",
    "Recovery",
    "Resolver",
    "Result",
    "Roll",
    "Roller",
    "RollsToHit",
    "Row",
    "ScriptedDice",
    "Sheet",
    "Shot",
    "ShotError",
    "ShotsToKill",
    "Step",
    "Swing",
    "Table",
    "Tabular",
    "UnitState",
    "Vehicle",
    "WhatMatters",
    "between_turns",
    "break_even",
    "break_even_table",
    "by_range",
    "cards",
    "changes",
    "compare",
    "compare_fights",
    "duel",
    "fight",
    "kill_table",
    "load",
    "luck",
    "marked",
    "origin_of",
    "play_sheet",
    "plot_axes",
    "ratings",
    "read",
    "register",
    "replay",
    "resolver",
    "resolver_names",
    "shots_to_kill",
    "what_matters",
    "worth",
]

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
    rules: Resolver = set_up(name, data=data, ratings=ratings, to_hit=to_hit, **options)
    return rules
