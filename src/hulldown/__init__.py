"""WW2 tank fire under seven tabletop rule systems, rolled or as exact odds."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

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
from hulldown.engine.fire import between_turns, worth
from hulldown.engine.matchup import Matchup, NoShot
from hulldown.engine.odds import Odds
from hulldown.engine.resolver import ReadsLines, Resolver, RollsToHit
from hulldown.engine.result import Recovery, Result
from hulldown.engine.working import Sheet, Step
from hulldown.errors import DataError, DiceError, HulldownError, NeedDice, ShotError
from hulldown.registry import register, resolver_names
from hulldown.saved.moved import keep_old_names
from hulldown.set_up import resolver
from hulldown.version import VERSION

__version__ = VERSION
keep_old_names()

# A game that only rolls shots need not wait for these to be imported.
_ON_DEMAND = {
    "analysis.attrition": "Duel ShotsToKill duel shots_to_kill",
    "analysis.audit": "Audit audit",
    "analysis.changes": "Change Changes changes",
    "analysis.comparison": "Comparison compare ratings",
    "analysis.fit": "Fit Fitted fit",
    "analysis.luck": "Luck LuckTable luck",
    "analysis.orderings": "Finding",
    "analysis.tables": "KillTable RangeTable by_range kill_table",
    "display.plots": "plot_axes",
    "engine.kills": "Kill",
    "fights.balance": "Balance Lever balance",
    "fights.break_even": "BreakEvenTable break_even break_even_table",
    "fights.fight": "fight",
    "fights.forces": "Force",
    "fights.matters": "Swing WhatMatters compare_fights what_matters",
    "fights.result": "Fight FightComparison",
    "packs.loading": "load read",
    "paper.cards": "cards",
    "paper.page": "Paper",
    "paper.play_sheets": "play_sheet",
    "saved.replay": "replay",
}

if TYPE_CHECKING:
    from hulldown.analysis.attrition import Duel, ShotsToKill, duel, shots_to_kill
    from hulldown.analysis.audit import Audit, audit
    from hulldown.analysis.changes import Change, Changes, changes
    from hulldown.analysis.comparison import Comparison, compare, ratings
    from hulldown.analysis.fit import Fit, Fitted, fit
    from hulldown.analysis.luck import Luck, LuckTable, luck
    from hulldown.analysis.orderings import Finding
    from hulldown.analysis.tables import KillTable, RangeTable, by_range, kill_table
    from hulldown.display.plots import plot_axes
    from hulldown.engine.kills import Kill
    from hulldown.fights.balance import Balance, Lever, balance
    from hulldown.fights.break_even import BreakEvenTable, break_even, break_even_table
    from hulldown.fights.fight import fight
    from hulldown.fights.forces import Force
    from hulldown.fights.matters import Swing, WhatMatters, compare_fights, what_matters
    from hulldown.fights.result import Fight, FightComparison
    from hulldown.packs.loading import load, read
    from hulldown.paper.cards import cards
    from hulldown.paper.page import Paper
    from hulldown.paper.play_sheets import play_sheet
    from hulldown.saved.replay import replay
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
    "Audit",
    "Balance",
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
    "Finding",
    "Fit",
    "Fitted",
    "Force",
    "Frozen",
    "Gun",
    "HulldownError",
    "Kill",
    "KillTable",
    "Length",
    "Lever",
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
    "audit",
    "balance",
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
    "fit",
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
