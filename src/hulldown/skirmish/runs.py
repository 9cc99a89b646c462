"""Many battles: win rates and losses, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import frozen

import hulldown as hd
from hulldown.dice.runs import Estimate, Runs, sample_mean, wilson
from hulldown.skirmish.game import Game
from hulldown.skirmish.scenarios import Scenario, ScenarioSource, as_scenario

if TYPE_CHECKING:
    from concurrent.futures import Executor


@frozen(repr=False)
class Simulation(hd.Tabular):
    """Many solo battles. Each figure is an `Estimate`.

    Attributes:
        name, runs: The scenario's title, and how many times it was played.
        wins: By side, the share of the battles won.
        losses, destroyed: By side, the mean units lost, and the mean of those that were destroyed.
        turns: The mean length.
    """

    name: str
    runs: int
    wins: Mapping[str, Estimate]
    losses: Mapping[str, Estimate]
    destroyed: Mapping[str, Estimate]
    turns: Estimate

    def _rows(self) -> Iterator[tuple[str, str, Estimate]]:
        measures = {"wins": self.wins, "losses": self.losses, "destroyed": self.destroyed}
        for measure, by_side in measures.items():
            yield from ((measure, side, estimate) for side, estimate in by_side.items())
        yield "turns", "", self.turns

    def table(self) -> hd.Table:
        rows = []
        for measure, side, estimate in self._rows():
            value, low, high = (_rate(x) if measure == "wins" else f"{x:.2f}" for x in estimate)
            rows.append((measure, side, value, f"{low} to {high}"))
        title = f"{self.name}: {self.runs:,} {'battle' if self.runs == 1 else 'battles'}"
        notes = ["Losses are units destroyed or driven off, in the mean battle."]
        return hd.Table(title, ("measure", "side", "value", "95% interval"), rows, notes)

    def records(self) -> list[dict[str, Any]]:
        return [{"measure": m, "side": side, **e._asdict()} for m, side, e in self._rows()]


def _rate(rate: float) -> str:
    if rate in (0, 1):
        return f"{rate:.0%}"
    return "<0.01%" if rate < 0.0001 else ">99.99%" if rate > 0.9999 else f"{rate:.2%}"


def simulate(
    scenario: Scenario | ScenarioSource,
    runs: int = 1000,
    seed: float | str | None = None,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
    **options: Any,
) -> Simulation:
    """Fight a solo battle many times, for its win rates and losses.

    Args:
        scenario: A `Scenario`, or anything that the function `scenario` takes.
        runs: How many times, up to a billion.
        seed: A number or text. One seed gives one answer, whatever the executor.
        executor: A `concurrent.futures.Executor` to share the runs out among.
        progress: Whether to show a bar. By default one appears after two seconds, if tqdm is there
            and someone is watching.
        options: Those of the resolver, such as `zone3_bonus`.
    """
    terms = Runs(runs, seed, executor, progress)
    scenario, runs = as_scenario(scenario, options.pop("data", None)), terms.count
    rules = hd.resolver("zone-damage", data=scenario.data, **options)
    tally = terms.tally(partial(_battle_facts, scenario, rules), "battle")

    def mean(measure: str, side: str, least: int, most: int) -> Estimate:
        return sample_mean(
            {k[2]: n for k, n in tally.items() if k[:2] == (measure, side)}, least, most
        )

    sizes = {force.name: len(force.units) for force in (scenario.attacker, scenario.defender)}
    return Simulation(
        scenario.name,
        runs,
        hd.Frozen({side: wilson(tally["wins", side, 1], runs) for side in sizes}),
        hd.Frozen({side: mean("losses", side, 0, size) for side, size in sizes.items()}),
        hd.Frozen({side: mean("destroyed", side, 0, size) for side, size in sizes.items()}),
        mean("turns", "", 1, int(scenario.turns)),
    )


def _battle_facts(scenario: Scenario, rules: Any, seed: str) -> Iterator[tuple[str, str, int]]:
    """One battle's facts, each as (measure, side, value)."""
    battle = Game(scenario, rules, hd.RandomDice(seed)).fight()
    yield "wins", battle.winner, 1
    yield "turns", "", battle.turns
    for side in (scenario.attacker.name, scenario.defender.name):
        units = [unit for unit in battle.units if unit.side == side]
        yield "losses", side, sum(unit.lost for unit in units)
        yield "destroyed", side, sum(unit.state.destroyed for unit in units)
