"""A battle that has been fought: who won, how each unit ended, and the account of it."""

from __future__ import annotations

from itertools import count
from math import cos, dist, sin, tau
from typing import TYPE_CHECKING

from attrs import frozen

import hulldown as hd
from hulldown.display.table import one_line
from hulldown.skirmish.scenarios import Scenario

if TYPE_CHECKING:
    from matplotlib.axes import Axes


Point = tuple[int, int]  # inches from the attacker's left, and from the attacker's baseline

LabelPlace = tuple[float, float]


@frozen
class Unit:
    """A unit at the end of a battle.

    Attributes:
        name, side: What it and its side are called.
        vehicle: Its entry.
        state, morale: Its harm, and the morale level that this leaves.
        driven_off: Whether it fell back off the table.
        track: Every point at which it stood, in inches.
    """

    name: str
    side: str
    vehicle: hd.Vehicle
    state: hd.UnitState
    morale: int
    driven_off: bool
    track: tuple[Point, ...]

    @property
    def lost(self) -> bool:
        """Whether it was destroyed or driven off."""
        return self.state.out_of_action or self.driven_off

    @property
    def fate(self) -> str:
        """One of "destroyed", "driven off" and "in action"."""
        return (
            "destroyed" if self.state.out_of_action else "driven off" if self.lost else "in action"
        )


@frozen(repr=False)
class Battle(hd.Tabular):
    """A solo battle that has been fought.

    Attributes:
        scenario: What was played.
        winner: The name of a side.
        turns: How many it took.
        units: Each `Unit` as it ended.
        report: The account, turn by turn.
    """

    scenario: Scenario
    winner: str
    turns: int
    units: tuple[Unit, ...]
    report: str

    def table(self) -> hd.Table:
        rows = [(u.side, u.name, u.state.damage, u.morale, u.fate) for u in self.units]
        title = f"{self.scenario.name}: a win for the {self.winner} on turn {self.turns}"
        return hd.Table(title, ("side", "unit", "damage", "morale", "fate"), rows)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Each unit's track across the table, on `ax` or on new axes."""
        scenario = self.scenario
        across, up = "inches across the table", "inches from the attacker's baseline"
        ax = hd.plot_axes(ax, self.table().title, across, up, (10, 7))
        ax.set(xlim=(-1, scenario.width + 1), ylim=(-1, scenario.depth + 1), aspect="equal")
        room = max(scenario.width + 2, scenario.depth + 2) / 28  # what a number takes up
        taken: list[LabelPlace] = [unit.track[-1] for unit in self.units]
        for number, unit in enumerate(self.units, 1):
            attacks = unit.side == scenario.attacker.name
            colour, line = ("#0072B2", "-") if attacks else ("#D55E00", "--")
            xs, ys = zip(*unit.track, strict=True)
            ax.plot(xs, ys, line, marker=".", markevery=[0], color=colour, lw=1, alpha=0.7)
            mark = {"destroyed": "X", "driven off": "^"}.get(unit.fate, "o" if attacks else "s")
            label = one_line(f"{number}  {unit.name}, {unit.fate}").replace("$", r"\$")
            ax.plot(xs[-1], ys[-1], mark, color=colour, ms=8, label=label)
            x, y = self._clear_of(taken, unit.track[-1], room)
            taken.append((x, y))
            ax.arrow(x, y, xs[-1] - x, ys[-1] - y, head_width=0, color="grey", lw=0.5)
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
            ax.text(x, y, str(number), color=colour, ha="center", va="center", bbox=backing)
        ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize="small")
        return ax

    def _clear_of(self, taken: list[LabelPlace], near: Point, room: float) -> LabelPlace:
        """The nearest place for a label: on the table, unless the table is full."""
        width, depth = self.scenario.width, self.scenario.depth

        def clear(x: float, y: float) -> bool:
            fits = (0 <= x <= width and 0 <= y <= depth) or dist((x, y), near) > width + depth
            return fits and all(dist((x, y), other) >= room for other in taken)

        rings = ((1.05 * room * n, tau * (k / n + 1) / 8) for n in count(1) for k in range(8 * n))
        places = ((near[0] + r * cos(angle), near[1] + r * sin(angle)) for r, angle in rings)
        return next(place for place in places if clear(*place))
