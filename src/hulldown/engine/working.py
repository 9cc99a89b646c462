"""The working of a shot: the sheet that a rule writes on, and the steps that come of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from attrs import field, frozen

from hulldown.core.mappings import Frozen
from hulldown.core.origin import Origin, origin_of
from hulldown.core.shot import Shot
from hulldown.core.values import Later, plain
from hulldown.dice.roller import Remark
from hulldown.numeric import decimal

T = TypeVar("T")
Term = tuple[str, int] | tuple[str, int, str]  # a reason, its number, and perhaps a step's key
NotedLine = tuple[str, object, str | None, tuple[Term, ...] | None]  # reason, value, key, terms
StepValue = str | int | float | bool | None
TERM, TOTAL, DITTO = "+", "=", '"'


class Sheet:
    """Where `plan` writes down the numbers that it looks up, and reads the shot's `conditions`.

    Each line becomes a step of the result. A step's key is by default the first words of its
    reason.
    """

    __slots__ = ("_conditions", "lines", "read", "remarks")

    def __init__(self, conditions: frozenset[str] = frozenset()) -> None:
        self._conditions = conditions
        self.lines: list[NotedLine] = []
        self.remarks: list[str] = []
        self.read: set[str] = set()

    def note(self, reason: str, value: T, key: str | None = None) -> T:
        """Write a `value` down beside its `reason`, as the step `key`, and hand it back."""
        self.lines.append((reason, value, key, ()))
        return value

    def total(self, reason: str, *terms: Term, key: str | None = None) -> int:
        """Add some numbers up and write the sum out, so that what is shown is what is tested.

        Args:
            reason: What the sum is.
            terms: Each is (reason, number) or (reason, number, key).
            key: The key of the sum's own step.
        """
        total = sum([term[1] for term in terms])
        self.lines.append((reason, total, key, terms))
        return total

    def equals(self, reason: str, value: T, key: str | None = None) -> T:
        """As `note` with a `reason` and `key`, for a `value` that follows from the lines above.

        It is shown as a total, with no origin of its own.
        """
        self.lines.append((reason, value, key, None))
        return value

    def remark(self, text: str) -> None:
        """Add some `text` to the notes under the working."""
        self.remarks.append(text)

    def under(self, condition: str) -> bool:
        """Whether a `condition` holds. One that is never asked about is reported as ignored."""
        self.read.add(condition)
        return condition in self._conditions

    def modifiers(self, table: Mapping[str, int]) -> list[tuple[str, int]]:
        """From a `table` of numbers by condition, the terms for `total` of those that hold."""
        return [(name, number) for name, number in table.items() if self.under(name)]

    def part(self, look_up: Callable[..., T], *arguments: Hashable) -> T:
        """Call `look_up` with the `arguments` and this sheet, once for shots that share them."""
        return look_up(*arguments, self)


@frozen
class Step:
    """One number or fact of a shot.

    Attributes:
        key: What it is. Keys are the same in every release.
        value: The number or word, as JSON can hold it.
        origin: Where it came from.
        text: The reason, for people.
        form: How the explanation sets it out.
    """

    key: str
    value: StepValue
    origin: Origin
    text: str
    # A look-up is "", a TERM of a sum or its TOTAL. A step of the dice is the number of rolls
    # before it, or DITTO if it shares a line with the step before.
    form: str | int = field(default="", repr=False)

    def row(self) -> tuple[str, str, str]:
        """The (reason, number, origin) that the explanation shows for it."""
        number = decimal(self.value) if isinstance(self.value, float) else str(self.value)
        if self.form == TOTAL:
            return f"= {self.text}", number, ""
        sign = "+" if self.form == TERM and not number.startswith("-") else ""
        return self.text, sign + number, self.origin.value


def _step_value(value: object) -> StepValue:
    if type(value) is tuple:
        return ", ".join(str(_step_value(item)) for item in value)
    simple = plain(value)
    return str(value) if isinstance(simple, list | dict) else simple


def _step_origin(value: object) -> Origin:
    """A row of numbers is as certain as the least certain of them."""
    origins = set(map(origin_of, value if type(value) is tuple and value else [value]))
    return Origin.ESTIMATE if Origin.ESTIMATE in origins else max(origins, key=list(Origin).index)


@lru_cache(maxsize=1024)
def _default_key(reason: str) -> str:
    return "_".join(re.findall(r"\w+", re.split(r"[,:(]|\b\d", reason.lower())[0])) or "step"


def steps_looked_up(lines: Iterable[NotedLine], conditions: Collection[str]) -> Iterator[Step]:
    """The steps that were written on a sheet."""

    def step(reason: object, value: object, key: str | None, form: str = "") -> Step:
        text = str(reason)  # a plug-in may give a number
        return Step(key or _default_key(text), _step_value(value), _step_origin(value), text, form)

    def term_key(term: Term) -> str | None:
        return term[2] if len(term) == 3 else "modifier" if str(term[0]) in conditions else None

    for reason, value, key, terms in lines:
        if terms and len(terms) == 1:
            yield step(f"{reason}: {terms[0][0]}", terms[0][1], key or _default_key(str(reason)))
            continue
        for place, term in enumerate(terms or ()):
            yield step(term[0], term[1], term_key(term), TERM if place else "")
        yield step(reason, value, key, "" if terms == () else TOTAL)


def steps_thrown(remarks: Iterable[Remark]) -> Iterator[Step]:
    """The steps that were told to the dice."""
    for rolls, template, values, named in remarks:
        text = template.format(*values, **named)
        for place, (key, value) in enumerate(named.items() or [("remark", None)]):
            yield Step(key, _step_value(value), Origin.DERIVED, text, DITTO if place else rolls)


def labelled(system: str, options: Mapping[str, object]) -> str:
    listed = ", ".join(f"{key}={value}" for key, value in options.items())
    return f"{system} ({listed})" if listed else system


class Ids(NamedTuple):
    """What a shot's names stood for."""

    firer: str
    target: str
    gun: str | None
    ammo: str | None


class Working(NamedTuple):
    """All that is known of a shot before any die is thrown, in plain values."""

    system: str
    options: Frozen[str, Any]
    edition: int
    shot: Shot
    ids: Ids | None  # a format 1 record does not say
    matchup: str
    steps: tuple[Step, ...] = ()
    ignored: tuple[str, ...] = ()
    no_shot: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{labelled(self.system, self.options)}: {self.matchup}"

    @property
    def origins(self) -> frozenset[Origin]:
        # An option may change the odds without showing in any step, so any option counts as `user`.
        changed = {Origin.USER} if self.options.keys() - {"ratings", "to_hit"} else set()
        return frozenset({step.origin for step in self.steps if step.form != TOTAL} | changed)

    def remarks(self) -> Iterator[str]:
        if self.no_shot:
            yield f"No shot: {self.no_shot}."
        yield from self.notes
        if self.ignored:
            yield f"{self.system} ignores: {', '.join(self.ignored)}."


class HasWorking:
    """What a result and a shot's odds both read from their working."""

    __slots__ = ()
    _working: Later[Working]

    @property
    def system(self) -> str:
        """The name of the system."""
        return self._working.value.system

    @property
    def steps(self) -> tuple[Step, ...]:
        """Each number that was looked up, and then each thing that any dice decided."""
        return self._working.value.steps

    @property
    def reason(self) -> str | None:
        """Why there is no shot, if there is none."""
        return self._working.value.no_shot

    @property
    def ignored(self) -> tuple[str, ...]:
        """The conditions, and "gun" or "ammo", that were given and made no difference."""
        return self._working.value.ignored
