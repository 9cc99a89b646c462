"""Any force against any force: solved where that is quick, and simulated where it is not."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from inspect import signature
from typing import TYPE_CHECKING, Any

from hulldown.analysis.attrition import FireOrder
from hulldown.data import Data
from hulldown.dice.runs import Runs
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.errors import ShotError
from hulldown.fights.field import Battlefield
from hulldown.fights.forces import SIDES, Force, Units
from hulldown.fights.lineups import TooBig
from hulldown.fights.orders import checked_force
from hulldown.fights.result import Fight
from hulldown.fights.simulation import Simulator
from hulldown.fights.solver import solve
from hulldown.fights.tallies import Tallies, as_fight
from hulldown.fights.terms import Aim, Ranges, Terms
from hulldown.progress import Progress
from hulldown.spelling import unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor


DEFAULT_RUNS = 2000  # which puts a chance within 2.2 points


def fight(
    rules: Resolver,
    first: Units,
    second: Units,
    range_m: Ranges = 500,
    order: FireOrder = "simultaneous",
    aim: Aim = "threat",
    rounds: int | None = None,
    runs: int | None = None,
    seed: float | str | None = None,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
) -> Fight:
    """Two forces trade volleys: the chances of "first", "second", "both" and "undecided".

    It is solved, with every path counted. It is simulated instead, and says so, if it is too big to
    solve, or is given `runs` or a function as its `aim`.

    Args:
        rules: A system, from `resolver`.
        first, second: Each a `Force`, or just its units, such as `{"sherman": 4, "firefly": 1}`
            or a list of groups.
        range_m: In metres; or a list, one a round, whose last holds from then on.
        order: "simultaneous", or "alternate", under which the second side fires after its losses.
        aim: At the greatest "threat"; or, in the order listed, "focus" on the first enemy that can
            be killed or "spread" the shots; or a function `aim(firer, choices)` that returns one.
        rounds: Stop after so many. By default it goes on to the end.
        runs: Simulate it so many times, up to a billion.
        seed: A number or text. One seed gives one answer, whatever the executor.
        executor: A `concurrent.futures.Executor` to share the runs out among.
        progress: Whether to show a bar. By default one appears after two seconds, if tqdm is there
            and someone is watching.
    """
    forces = both_forces(first, second, check_rules(rules).data)
    terms = Terms.checked(range_m, order, aim, rounds)
    sampling = Runs(DEFAULT_RUNS if runs is None else runs, seed, executor, progress)
    field = Battlefield(rules, forces, terms)
    return as_fight(field, fought(field, sampling, simulate=runs is not None, progress=progress))


def both_forces(first: Units, second: Units, data: Data) -> tuple[Force, Force]:
    return checked_force(first, SIDES[0], data), checked_force(second, SIDES[1], data)


def fought(field: Battlefield, sampling: Runs, *, simulate: bool, progress: bool | None) -> Tallies:
    """Solved, unless it is to be simulated or is too big."""
    if solving := not simulate and not callable(field.terms.aim):
        with suppress(TooBig), Progress.if_slow(progress, None, "step") as bar:
            return solve(field, bar)
    found = Tallies(sampling.count, too_big=solving)
    for (measure, value), count in sampling.tally(Simulator(field), "fight").items():
        found[measure][value] = count
    return found


def all_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Each of `fight`'s options after `range_m`, as it is given or by default."""
    known = {name: each.default for name, each in list(signature(fight).parameters.items())[4:]}
    for name in options.keys() - known.keys():
        raise ShotError(unknown("option of a fight", name, known))
    return known | dict(options)


def check_options(range_m: Ranges, options: Mapping[str, Any]) -> Terms:
    """Check `fight`'s options once, for a caller that is about to run many fights."""
    given = all_options(options)
    runs = DEFAULT_RUNS if given["runs"] is None else given["runs"]
    Runs(runs, given["seed"], given["executor"], given["progress"])
    return Terms.checked(range_m, given["order"], given["aim"], given["rounds"])
