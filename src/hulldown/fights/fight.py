"""Any force against any force: solved where that is quick, and simulated where it is not."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from hulldown.analysis.attrition import ENDINGS, FireOrder, order_of
from hulldown.core.geometry import distance
from hulldown.core.mappings import Frozen
from hulldown.core.shot import BEST, several
from hulldown.dice.runs import Estimate, Runs, sample_mean
from hulldown.engine.fire import Gunner
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.errors import ShotError
from hulldown.fights.field import Aim, Battlefield, aim_of
from hulldown.fights.forces import SIDES, Force, Units, checked_force, roll_call, unusual_about
from hulldown.fights.lineups import TooBig
from hulldown.fights.result import Fight, Losses
from hulldown.fights.simulation import MOST_QUIET_ROUNDS, Simulator
from hulldown.fights.solver import solve
from hulldown.numeric import decimal, is_list, whole_number
from hulldown.progress import Progress
from hulldown.spelling import quoted, unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor


MOST_RANGES = 100
Ranges = float | Fraction | Iterable[float | Fraction]
_LONGEST_ROLL_CALL = 100  # characters of a force in a title
_MOST_REMARKS = 6  # of each sort
_MOST_SAMPLES = 100  # shots whose notes are read, for the remarks

DEFAULT_RUNS = 2000  # which puts a chance within 2.2 points
Tallies = dict[str, dict[Any, Any]]  # by measure, the weight of each of its values


class Terms(NamedTuple):
    """The ranges, order, aim and length of a fight, checked."""

    ranges: tuple[float | Fraction, ...]
    order: FireOrder
    aim: Aim
    rounds: int | None

    @classmethod
    def checked(cls, range_m: Ranges, order: FireOrder, aim: Aim, rounds: int | None) -> Terms:
        if isinstance(range_m, Set | Mapping):
            raise ShotError("ranges are taken in order, one a round; give a list")
        if is_list(range_m):
            range_m = list(islice(range_m, MOST_RANGES + 1))
        ranges = tuple(map(distance, several(range_m, "ranges")))
        if len(ranges) > MOST_RANGES:
            raise ShotError(f"give at most {MOST_RANGES} ranges; the last holds from then on")
        limit = None if rounds is None else whole_number(rounds, 0)
        if limit is None and rounds is not None:
            raise ShotError(f"rounds are counted in whole numbers from 0 up, not {quoted(rounds)}")
        return cls(ranges, order_of(order), aim_of(aim), limit)

    @property
    def where(self) -> str:
        return " to ".join(map(decimal, dict.fromkeys([self.ranges[0], self.ranges[-1]]))) + " m"

    def lines(self, forces: Sequence[Force] = ()) -> Iterator[str]:
        for side, force in zip(SIDES, forces, strict=False):
            if words := unusual_about(force):
                yield f"The {side} force: {', '.join(words)}."
        if len(self.ranges) > 2:
            yield f"The range, round by round: {', '.join(map(decimal, self.ranges))} m."
        aim = "your own aim" if callable(self.aim) else self.aim
        rounds = self.rounds
        length = "to the end" if rounds is None else f"for {rounds} round{'s' * (rounds != 1)}"
        yield f"Fire is {self.order}, with {aim}, {length}."

    def title(self, forces: Sequence[Force]) -> str:
        return f"{' against '.join(map(_short_roll_call, forces))}, {self.where}"


def _short_roll_call(force: Force) -> str:
    call = roll_call(force)
    return (
        call
        if len(call) <= _LONGEST_ROLL_CALL
        else call[:_LONGEST_ROLL_CALL].rsplit(", ", 1)[0] + ", ..."
    )


def fight_remarks(field: Battlefield) -> Iterator[str]:
    """Who holds fire, which rounds were chosen as best, and what the system has to say."""
    idle: dict[str, None] = {}
    chosen: dict[str, None] = {}
    samples: list[Gunner] = []
    phases = range(len(field.phases))
    for number, kind in enumerate(field.kinds):
        who = f"The {SIDES[kind.side]} force's {kind.entry.name}"
        choices = [field.choices(number, phase) for phase in phases]
        if not any(choices):
            idle[f"{who} can put no enemy out of action, and holds its fire."] = None
        samples += next(filter(None, choices), {}).values()
        for gunner in (gunner for each in choices for gunner in each.values()):
            if field.forces[kind.side].ammo == BEST and (shot := gunner.opening).ammo:
                target = f"{gunner.parties.target.name} from {decimal(shot.range_m)} m"
                chosen[f"{who} fires {shot.ammo.upper()} at {target}."] = None
    for lines in (idle, chosen):
        yield from islice(lines, _MOST_REMARKS)
        if len(lines) > _MOST_REMARKS:
            yield f"There are {len(lines) - _MOST_REMARKS} more like these."
    said = (gunner.rules.odds(gunner.opening).notes for gunner in samples[:_MOST_SAMPLES])
    yield from islice(dict.fromkeys(note for notes in said for note in notes), _MOST_REMARKS)


def fight(
    rules: Resolver,
    first: Force | Units,
    second: Force | Units,
    range_m: Ranges = 500,
    order: FireOrder = "simultaneous",
    aim: Aim = "focus",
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
        first, second: Each a `Force`, or just its units, such as `{"sherman": 4, "firefly": 1}`.
        range_m: In metres; or a list, one a round, whose last holds from then on.
        order: "simultaneous", or "alternate", under which the second side fires after its losses.
        aim: "focus" on the first enemy that can be killed, or "spread" the shots; or a function
            `aim(firer, choices)` that returns one of the choices.
        rounds: Stop after so many. By default it goes on to the end.
        runs: Simulate it so many times, up to a billion.
        seed: A number or text. One seed gives one answer, whatever the executor.
        executor: A `concurrent.futures.Executor` to share the runs out among.
        progress: Whether to show a bar. By default one appears after two seconds, if tqdm is there
            and someone is watching.
    """
    data = check_rules(rules).data
    forces = checked_force(first, "first", data), checked_force(second, "second", data)
    terms = Terms.checked(range_m, order, aim, rounds)
    sampling = Runs(DEFAULT_RUNS if runs is None else runs, seed, executor, progress)
    field = Battlefield(rules, forces, terms.ranges)
    if runs is None and not callable(aim):
        with suppress(TooBig), Progress.if_slow(progress, None, "step") as bar:
            return _solved(field, terms, bar)
    return _simulated(field, terms, sampling, chosen=runs is not None or callable(aim))


def check_options(range_m: Ranges, options: Mapping[str, Any]) -> Terms:
    """Check `fight`'s options once, for a caller that is about to run many fights."""
    known = {name: each.default for name, each in list(signature(fight).parameters.items())[4:]}
    for name in options.keys() - known.keys():
        raise ShotError(unknown("option of a fight", name, known))
    given = known | dict(options)
    runs = DEFAULT_RUNS if given["runs"] is None else given["runs"]
    Runs(runs, given["seed"], given["executor"], given["progress"])
    return Terms.checked(range_m, given["order"], given["aim"], given["rounds"])


def _solved(field: Battlefield, terms: Terms, bar: Progress) -> Fight:
    losses, mean_rounds = solve(field, terms.order, terms.aim, terms.rounds, bar)
    found: Tallies = defaultdict(lambda: defaultdict(float))
    for lost, chance in losses.items():
        for measure, value in (("ending", field.ending(*lost)), *zip(SIDES, lost, strict=True)):
            found[measure][value] += chance
    means = {side: math.fsum(n * chance for n, chance in found[side].items()) for side in SIDES}
    exact = {measure: Estimate(x, x, x) for measure, x in {**means, "rounds": mean_rounds}.items()}
    return _as_fight(field, terms, found, exact, None, [])


def _simulated(field: Battlefield, terms: Terms, sampling: Runs, *, chosen: bool) -> Fight:
    simulator = Simulator(field, terms.order, terms.aim, terms.rounds)
    found: Tallies = defaultdict(dict)
    for (measure, value), count in sampling.tally(simulator, "fight").items():
        found[measure][value] = count
    means = {
        side: sample_mean(found[side], 0, n) for side, n in zip(SIDES, field.sizes, strict=True)
    }
    means["rounds"] = sample_mean(found["rounds"], 0, max(found["rounds"]))
    notes = [] if chosen else ["It is too big to solve."]
    return _as_fight(field, terms, found, means, sampling.count, notes)


def _as_fight(
    field: Battlefield,
    terms: Terms,
    found: Tallies,
    means: Mapping[str, Estimate],
    runs: int | None,
    notes: list[str],
) -> Fight:
    def chances(measure: str) -> Frozen[Any, float]:
        total = math.fsum(found[measure].values())
        return Frozen((value, n / total) for value, n in sorted(found[measure].items()) if n)

    endings = Frozen(dict.fromkeys(ENDINGS.values(), 0.0)).over(chances("ending"))
    called_off = found["called off"].get(True, 0)
    if terms.rounds is None and found["ending"].get("undecided", 0) > called_off:
        notes.append("Undecided is a stalemate: neither side can lose another unit.")
    if called_off:
        lull = f"{MOST_QUIET_ROUNDS:,} rounds without a loss"
        notes.append(f"{called_off:,} of the runs were called off, undecided, after {lull}.")
    title = f"{field.rules}: {terms.title(field.forces)}"
    return Fight(
        endings,
        Frozen({s: Losses(chances(s), n) for s, n in zip(SIDES, field.sizes, strict=True)}),
        Frozen(means),
        runs,
        title if runs is None else f"{title}, simulated in {runs:,} run{'s' * (runs != 1)}",
        tuple(terms.lines(field.forces)),
        tuple(notes),
        tuple(fight_remarks(field)),
    )
