"""What a system's keys mean: its terms and tests, its sums, and which step follows which.

A *step* is a roll, an effect or a plain outcome. Every number that a step uses is a *sum* of terms,
and a test is a term that counts only while it holds.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import starmap
from typing import NamedTuple, get_args

from attrs import frozen

from hulldown.core.armoury import OTHER_SHELL_NAMES, Gun, GunKind, Shell, Vehicle, VehicleKind
from hulldown.core.geometry import FACES
from hulldown.core.origin import marked, origin_of
from hulldown.core.state import Outcome
from hulldown.engine.wording import shown
from hulldown.spelling import spelt
from hulldown.systems.written.keys import Keys

PLAIN_RESULTS = Outcome.MISS, Outcome.NO_EFFECT, Outcome.IMMOBILISED, Outcome.DESTROYED
KINDS = {  # in words, by our spelling
    spelt(kind): f"{'an' if kind[0] in 'ai' else 'a'} {kind}"
    for kind in ("gun", *get_args(VehicleKind), *get_args(GunKind))
} | {"soft": "a soft vehicle", "infantry": "infantry"}

# What a term may be of. These are known in the firer's line, and these in the target's. The rest
# are known only as the dice are thrown: "target", which is a counter, and a roll's "total".
OF_THE_FIRER = "number", "gun", "range", "round", "firer", "firer is"
OF_THE_TARGET = "vehicle", "face", "condition", "target is"
_WORDS = {
    **{whose: f"the {whose}'s {{}}" for whose in ("firer", "target")},
    **{f"{whose} is": f"the {whose} is {{}}" for whose in ("firer", "target")},
    **{"range": "the number for the range", "round": "the round is {}", "face": "from the {}"},
    "total": "the total of {}",
}


class Term(NamedTuple):
    """`by` is a number itself, the sign of a rating, counter or total, or what a test adds."""

    of: str
    name: str
    by: int = 1
    is_test: bool = False

    def worth(self, value: int) -> int:
        """What it adds, when the thing that it names has this value."""
        return self.by * (value > 0 if self.is_test else value)

    def __str__(self) -> str:
        """In words, without its sign."""
        of, name, by, is_test = self
        if of == "number":
            return shown(marked(abs(by), origin_of(by)))
        if of == "round":
            name = name.upper()
        elif of in ("firer is", "target is"):
            name = KINDS.get(name, name)
        above = " is above 0" if is_test and of in ("firer", "target") else ""
        return _WORDS.get(of, "{}").format(name) + above


class Sum(NamedTuple):
    """One of a step's numbers. A plan has a row for each step, and this is `at` a row and place."""

    step: str
    key: str
    at: tuple[int, int]
    terms: tuple[Term, ...]


class Wiring(NamedTuple):
    """What a step reads from a plan, and writes to it."""

    row: int
    size: int
    counters: list[tuple[Sum, Term]]  # its own sums that count the target's counters
    total: list[tuple[Sum, Term]]  # the later sums that count its total
    still_read: list[bool]  # for each row, whether this step or a later one reads it


def words_for(unit: Gun | Vehicle) -> list[str]:
    """What a unit is, to a test: its kind, and its tags or that it is a gun."""
    return [spelt(unit.kind or ""), *(["gun"] if isinstance(unit, Gun) else unit.tags)]


def number_in(text: str) -> int | None:
    found = re.fullmatch(r"([-+]?) *(\d+)(?:\.0*|\+)?", text.replace("\N{MINUS SIGN}", "-"))
    return marked(int(found[1] + found[2]), origin_of(text)) if found else None


@frozen
class Rulebook(Keys):
    @cached_property
    def first(self) -> str:
        return next(iter(self.rolls))

    @cached_property
    def steps(self) -> dict[str, str]:
        """Each roll, effect and plain outcome, by our spelling of it."""
        return {spelt(name): name for name in (*PLAIN_RESULTS, *self.rolls, *self.effects)}

    def step(self, text: str) -> str:
        return self.steps[spelt(text)]

    def term(self, text: str) -> Term | None:
        """The one reader of terms."""
        if (number := number_in(text)) is not None:
            return Term("number", text, number)
        sign = {"+": 1, "-": -1, "\N{MINUS SIGN}": -1}.get(text[0])
        found = self.own_terms.get(spelt(text[1:] if sign else text))
        return found and found._replace(by=sign or 1)

    def test(self, word: str, by: int = 1) -> Term:
        """The one reader of tests. A bare word is a condition, or else the target's tag."""
        whose, _, tag = word.partition(".")
        is_tag = tag and whose in ("firer", "target")
        other = Term(f"{whose} is", tag) if is_tag else Term("condition", word)
        return self.own_tests.get(word, other)._replace(by=by, is_test=True)

    @cached_property
    def own_terms(self) -> dict[str, Term]:
        """By our spelling. A rating that shares its name with a roll is the one that is meant."""
        terms = {name: Term("total", name) for name in self.rolls}
        terms |= {name: Term(of, name) for of in ("gun", "vehicle") for name in getattr(self, of)}
        terms |= {f"{of}.{c}": Term(of, c) for of in ("firer", "target") for c in self.counters}
        return {spelt(text): term for text, term in terms.items()}

    @cached_property
    def own_tests(self) -> dict[str, Term]:
        """By our spelling, all but conditions and tags, which are the data's."""
        shells = {shell: shell for shell in get_args(Shell)} | OTHER_SHELL_NAMES
        tests = {f"round.{word}": Term("round", shell) for word, shell in shells.items()}
        tests |= {f"face.{face}": Term("face", spelt(face)) for face in (*FACES, "flank")}
        for whose in ("firer", "target"):
            tests |= {f"{whose}.{kind}": Term(f"{whose} is", kind) for kind in KINDS}
            tests |= {text: term for text, term in self.own_terms.items() if term.of == whose}
        return tests

    def counter(self, text: str) -> str:
        return self.own_terms[spelt(f"target.{text}")].name

    @cached_property
    def limits(self) -> dict[str, str]:
        """By counter, the vehicle's rating at which it destroys."""
        named = ((name, counter.destroys) for name, counter in self.counters.items())
        return {name: self.own_terms[spelt(by)].name for name, by in named if isinstance(by, str)}

    def rerolls(self, name: str) -> list[str | int | None]:
        """The result, or else the bare number, that each item of a roll's `reroll` names."""
        return [self.steps.get(spelt(text)) or number_in(text) for text in self.rolls[name].reroll]

    def worths(self, name: str) -> dict[int, int]:
        """By face, what a pool's `natural` says that it is worth."""
        return {face: number_in(text) or 0 for face, text in self.rolls[name].natural.items()}

    def _terms_of(self, step: str) -> Iterator[tuple[str, tuple[Term, ...]]]:
        def read(texts: Iterable[str] | None) -> tuple[Term, ...]:
            return tuple(filter(None, map(self.term, texts or ())))

        if roll := self.rolls.get(step):
            yield from ((key, read(getattr(roll, key))) for key in ("times", "count", "needs"))
            faces = [(f"face.{face}", by) for face, by in roll.aspect.items()]
            tests = starmap(self.test, [*faces, *roll.modifiers.items()])
            by_range = [Term("range", step)] if roll.range else []
            yield "add", (*read(roll.add), *by_range, *tests)
            yield from ((f"instead.{word}", (self.test(word),)) for word in roll.instead)
        for text, terms in self.effects[step].add.items() if step in self.effects else ():
            yield f"add.{(name := self.counter(text))}", read(terms)
            yield f"limit.{name}", read([self.limits.get(name) or str(self.counters[name].most)])

    @cached_property
    def sums(self) -> dict[tuple[str, str], Sum]:
        """By step and key."""
        return {
            (step, key): Sum(step, key, (row, place), terms)
            for row, step in enumerate(self.steps.values())
            for place, (key, terms) in enumerate(self._terms_of(step))
        }

    def terms(self, step: str, key: str) -> tuple[Term, ...]:
        return self.sums[step, key].terms if (step, key) in self.sums else ()

    def uses(self, *of: str) -> list[tuple[Sum, Term]]:
        """Each term that is of one of these, after its sum."""
        return [(each, t) for each in self.sums.values() for t in each.terms if t.of in of]

    def after(self, step: str) -> list[str]:
        """All that may come next."""
        if roll := self.rolls.get(step):
            named = [*roll.instead.values(), *(roll.results or {}).values(), roll.then]
            named += [] if roll.count else roll.natural.values()
        else:
            named = [self.effects[step].then] if step in self.effects else []
        return list(dict.fromkeys(self.step(text) for text in named if text))

    def onward(self, step: str) -> list[str]:
        """A step, and all that may ever follow it."""
        steps = [step]
        for each in steps:
            steps += [after for after in self.after(each) if after not in steps]
        return steps

    @property
    def immobilises(self) -> bool:
        outcomes = (self.outcomes.get(step) or step for step in self.onward(self.first))
        return Outcome.IMMOBILISED in outcomes

    @cached_property
    def running_on(self) -> set[str]:
        """The rolls that go the same way whatever state the target is in, and do not repeat."""
        reading = {each.step for each, _ in self.uses("target")}
        return {name for name, roll in self.rolls.items() if not roll.times} - reading

    @cached_property
    def wiring(self) -> dict[str, Wiring]:
        return {
            step: Wiring(
                row,
                sum(each.step == step for each in self.sums.values()),
                [use for use in self.uses("target") if use[0].step == step],
                [use for use in self.uses("total") if use[1].name == step],
                list(map(self.onward(step).__contains__, self.steps.values())),
            )
            for row, step in enumerate(self.steps.values())
        }
