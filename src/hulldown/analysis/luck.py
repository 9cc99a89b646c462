"""Luck: the kills that some shots scored, against those that their odds promised."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from attrs import frozen

from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome
from hulldown.core.values import frozen_json, plain
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.odds import NEVER
from hulldown.engine.resolver import Resolver, Rules, as_rules
from hulldown.engine.result import Result
from hulldown.errors import DataError, ShotError
from hulldown.numeric import is_list, printable
from hulldown.saved.replay import shot_played
from hulldown.spelling import quoted, so_many_of, unknown

Played = Result | Mapping[str, Any]
ShotFired = tuple[Resolver, Shot, Result]
_MOST_BIT_STEPS = 10**11  # for one `at_most`: the kills, times the distinct chances, times the bits


@frozen(repr=False)
class Luck:
    """How some shots went. A kill puts its target out of action.

    Attributes:
        kills: How many they scored.
        harmful: How many of the shots changed the state of their target, kills included.
    """

    _chances: Frozen[Fraction, int]  # how many shots had each chance of a kill
    kills: int
    _chances_of_harm: Frozen[Fraction, int]
    harmful: int

    @property
    def shots(self) -> int:
        """How many were fired at a target that was in action."""
        return sum(self._chances.values())

    @property
    def expected(self) -> Fraction:
        """The mean kills from those shots, each at its target as it then was."""
        return _mean_of(self._chances)

    @cached_property
    def at_most(self) -> Fraction:
        """The chance of so few kills, or fewer, from those shots. Near 0 is bad luck."""
        return _chance_of_at_most(self.kills, self._chances)

    @property
    def expected_harmful(self) -> Fraction:
        """As `expected`, of the `harmful` shots."""
        return _mean_of(self._chances_of_harm)

    @cached_property
    def harmful_at_most(self) -> Fraction:
        """As `at_most`, of the `harmful` shots."""
        return _chance_of_at_most(self.harmful, self._chances_of_harm)

    def _cells(self) -> list[TableCell]:
        kills: list[TableCell] = [self.kills, float(self.expected), None]
        harmful: list[TableCell] = [self.harmful, float(self.expected_harmful), None]
        with suppress(ShotError):
            kills[-1] = self.at_most
        with suppress(ShotError):
            harmful[-1] = self.harmful_at_most
        return [self.shots, *kills, *harmful]

    def __repr__(self) -> str:
        return f"<Luck: {self.kills} of {self.shots} killed, {float(self.expected):.2f} expected>"


def _mean_of(chances: Mapping[Fraction, int]) -> Fraction:
    return sum((chance * shots for chance, shots in chances.items()), NEVER)


def _chance_of_at_most(kills: int, chances: Mapping[Fraction, int]) -> Fraction:
    """The sum of the first terms of P, the product of (fail + kill * x) over all the shots.

    Multiplying out takes a step for every shot. Each term follows from the last, by way of P's
    derivative, in a step for every distinct chance.
    """
    kills -= chances.get(Fraction(1), 0)
    odds = [(p.numerator, p.denominator - p.numerator, n) for p, n in chances.items() if 0 < p < 1]
    ways = prod((kill + fail) ** shots for kill, fail, shots in odds)
    if kills * len(odds) * ways.bit_length() > _MOST_BIT_STEPS:
        raise ShotError("at_most is too much work for so many shots; split them up with by=")
    term, total = prod(fail**shots for _, fail, shots in odds), 0
    without = [0] * len(odds)  # this term of P, with one shot of each chance left out
    for scored in range(kills + 1):
        total += term
        pairs = list(zip(odds, without, strict=True))
        without = [(term - kill * last) // fail for (kill, fail, _), last in pairs]
        pairs = list(zip(odds, without, strict=True))
        term = sum(shots * kill * each for (kill, _, shots), each in pairs) // (scored + 1)
    return printable(Fraction(total, ways))


@frozen(eq=False, repr=False)
class LuckTable(Tabular, Keyed[Any, Luck], Luck):
    """The `Luck` of all the shots; and by each value of the key, the `Luck` of its own."""

    _entries: Frozen[Any, Luck]
    _title: str
    _by: str
    _left_out: int

    def _rows(self) -> Iterator[list[TableCell]]:
        for key, each in self.items():
            yield [key if isinstance(key, str | int | None) else str(key), *each._cells()]

    def table(self) -> Table:
        rows = list(self._rows())
        notes = ["At most is the chance of so few from those shots: near 0% is bad luck."]
        if any(None in row[1:] for row in rows):
            notes.append("It is blank where there are too many.")
        notes.append("A harmful shot is any that changed the state of its target.")
        notes += [f"The row with no name is of shots with no {self._by}."] if None in self else []
        if self._left_out:
            count = so_many_of(self._left_out, "result")
            notes.append(f"Left out: {count} with no shot, or with a target already out of action.")
        columns = "shots", "kills", "expected", "at most", "harmful", "expected", "at most"
        return Table(self._title, (self._by, *columns), rows, notes)

    def records(self) -> list[Record]:
        harm = "harmful", "expected_harmful", "harmful_at_most"
        columns = self._by, "shots", "kills", "expected", "at_most", *harm
        return Table("", columns, list(self._rows())).records()


def luck(rules: Rules, results: Played | Iterable[Played], by: str | None = None) -> LuckTable:
    """Kills scored against kills expected: `shots`, `kills`, `expected` and `at_most`.

    The answer has those, and the like for `harmful` shots, in all and for each of its entries.

    Args:
        rules: What the shots were played under. A `DataError` says so if one was not.
        results: From `rules.resolve`, or their records.
        by: A key of their `meta`, such as "side". Each of its values has an entry, and shots that
            lack it go under None. By default there is one entry, "all".
    """
    rules = as_rules(rules)
    listed: Any = results if is_list(results) and not isinstance(results, Mapping) else [results]
    return luck_of(_checked_shots(rules, listed), by)


def _checked_shots(rules: Resolver, results: Iterable[Played]) -> Iterator[ShotFired]:
    for place, each in enumerate(results, 1):
        try:
            result = each if isinstance(each, Result) else Result.from_dict(each)
            shot = shot_played(rules, result)
        except DataError as error:
            raise DataError(f"shot {place}: {error}") from None
        yield rules, shot, result


def luck_of(played: Iterable[ShotFired], by: str | None) -> LuckTable:
    """As `luck`, for shots that have been replayed already, each under its own rules."""
    if not isinstance(by, str | None):
        raise ShotError(f"by is a key of the results' meta, such as 'side', not {quoted(by)}")
    fired: dict[Any, list[_Tried]] = defaultdict(list, {} if by else {"all": []})
    systems, keys, left_out = dict[str, None](), set[str](), 0
    for rules, shot, result in played:
        meta = result.meta if isinstance(result.meta, Mapping) else {}
        systems[str(rules)] = None
        keys.update(map(str, meta))
        shots = fired[frozen_json(plain(meta.get(by))) if by else "all"]
        if result.outcome is Outcome.NO_SHOT or result.prior.out_of_action:
            left_out += 1
        else:
            prior, after = rules.state_of(result.prior), rules.state_of(result.state)
            odds = rules.odds(shot, prior)
            harm = 1 - odds.states.get(prior, NEVER)
            shots.append(_Tried(odds.out_of_action, after.out_of_action, harm, after != prior))
    if by and fired and by not in keys:
        fix = f"no result has a meta; give records, from result.to_dict(meta={{{by!r}: ...}})"
        raise ShotError(unknown("key of meta", by, sorted(keys)) if keys else fix)
    entries = Frozen((key, Luck(*_summed(shots))) for key, shots in fired.items())
    title = " under ".join(filter(None, ["Luck", ", ".join(systems)]))
    everything = _summed([shot for shots in fired.values() for shot in shots])
    return LuckTable(*everything, entries, title, by or "of", left_out)


class _Tried(NamedTuple):
    chance_of_kill: Fraction
    killed: bool
    chance_of_harm: Fraction
    harmed: bool


def _summed(shots: list[_Tried]) -> tuple[Frozen[Fraction, int], int, Frozen[Fraction, int], int]:
    kills, harm = Counter(s.chance_of_kill for s in shots), Counter(s.chance_of_harm for s in shots)
    return Frozen(kills), sum(s.killed for s in shots), Frozen(harm), sum(s.harmed for s in shots)
