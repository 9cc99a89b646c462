"""A gun meets a target: the look-ups as two lines, read apart and then crossed."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from hulldown.dice.roller import Roller
from hulldown.rules.matchup import Matchup
from hulldown.rules.sheet import Sheet
from hulldown.rules.system import GunRatings, System, VehicleRatings

DicePart = tuple[Callable[[Any, Roller], Hashable], Hashable]  # the arguments of one `dice.part`


class LineSystem(System[GunRatings, VehicleRatings]):
    """The part of `ReadsLines` that its author writes."""

    @abstractmethod
    def firer_line(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """Look up what the firer brings, as a small hashable value; or raise `NoShot`.

        Args:
            shot: Only its firer, gun, round, `firer_state` and range may be read.
            sheet: Where to write each number down, and to read the conditions.
        """

    @abstractmethod
    def target_line(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """Look up what the target brings, as a small hashable value; or raise `NoShot`.

        Args:
            shot: Only its target, aspect and face may be read.
            sheet: Where to write each number down, and to read the conditions.
        """

    @abstractmethod
    def plan_from_lines(self, firer: Any, target: Any, sheet: Sheet) -> Hashable:
        """Cross the two lines, and return the plan that `throw` gets; or raise `NoShot`.

        Args:
            firer, target: The two lines. It may read nothing else but `self.table`.
            sheet: Where to write each number down. Conditions are read in the lines, not here.
        """

    def plan(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """The plan of a `shot` from its two lines, with all the working on one `sheet`."""
        firer = self.firer_line(shot, sheet)
        return self.plan_from_lines(firer, self.target_line(shot, sheet), sheet)

    def plan_parts(self, plan: Any) -> Iterable[DicePart]:
        """If `throw` only hands the pieces of a `plan` to `dice.part`, the arguments of each call.

        Plans whose parts have the same odds then share the odds of the whole throw.
        """
        return ()

    # The play sheet is a quick reference, made of these four, if the first gives anything.
