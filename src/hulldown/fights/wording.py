"""Forces, their groups and their sides, in words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from hulldown.core.shot import BEST, shell_in_words
from hulldown.fights.forces import (
    SIDES,
    USUAL,
    Force,
    called,
    gives,
    groups_in,
    roll_call,
    schedule,
)
from hulldown.numeric import decimal
from hulldown.spelling import so_many_of

_FIELD_WORDS: Mapping[str, Callable[[Any], list[str]]] = {
    "arrives": lambda round: [f"arrives in round {round}"],
    "hidden": lambda rounds: [f"hidden for {so_many_of(rounds, 'round')}"],
    "conditions": sorted,
    "aspect": lambda aspect: [f"hit on the {aspect}"],
    "strikes": lambda face: [f"strikes the {face}"] if face else [],
    "offset_m": lambda m: [f"{decimal(abs(m))} m {'nearer' if m < 0 else 'further'}"],
    "shots": lambda shots: [so_many_of(shots, "shot")],
    "gun": lambda gun: ["best gun" if gun == BEST else f"fires its {getattr(gun, 'id', gun)}"],
    "ammo": shell_in_words,
    "breaks_at": lambda percent: [f"breaks at {decimal(percent)}%"],
}


def field_in_words(force: Force, name: str) -> Iterator[str]:
    """What one field says, with the rounds for which it holds if it changes."""
    values = schedule(getattr(force, name))
    for start, end in zip_longest(values, list(values)[1:]):
        words = _FIELD_WORDS[name](values[start])
        if end is None:
            when = f"from round {start}" if start > 1 else ""
        else:
            when = f"in round {start}" if end == start + 1 else f"in rounds {start} to {end - 1}"
        yield from [f"{' and '.join(words)} {when}"] if words and when else words


def unusual_about(force: Force, within: Force | None = None, leave_out: str = "") -> Iterator[str]:
    """All that sets a force apart from a plain one, or a group from the force that it is within."""
    for name in _FIELD_WORDS:
        usual = getattr(within, name) if within and name in USUAL else USUAL.get(name)
        if name != leave_out and gives(force, name) and getattr(force, name) != usual:
            yield from field_in_words(force, name)


class Side(NamedTuple):
    """The "first" or "second" side, as it is shown: by its force's name, if it has one."""

    key: str
    name: str

    def __str__(self) -> str:
        return self.name or self.key

    def does(self, verb: str) -> str:
        return f"{self.name} {verb}" if self.name else f"{self.key} {verb}s"

    @property
    def force(self) -> str:
        return self.name or f"The {self.key} force"

    @property
    def whose(self) -> str:
        return f"{self.force}'" if self.force.endswith("s") else f"{self.force}'s"


def sides_of(forces: Sequence[Force]) -> tuple[Side, ...]:
    names = [force.name for force in forces]
    pairs = zip(SIDES, names, strict=False)
    return tuple(Side(key, name if names.count(name) == 1 else "") for key, name in pairs)


def force_lines(force: Force, side: Side, leave_out: str = "") -> Iterator[str]:
    """A line on the force and on each group, where there is anything to say."""
    if words := ", ".join(unusual_about(force, None, leave_out)):
        yield f"{side.force}: {words}."
    for group in groups_in(force):
        if words := ", ".join(unusual_about(group, force, leave_out)):
            units = f" ({roll_call(group.units)})" if group.name else ""
            yield f"{side.whose} {called(group)}{units}: {words}."


def force_label(force: Force) -> str:
    """A force by its name, or else such as "3 x panther, hull-down"."""
    groups = (
        f"{called(group)} ({words})"
        for group in groups_in(force)
        if (words := ", ".join(unusual_about(group, force)))
    )
    label = ", ".join([roll_call(force.units), *unusual_about(force)])
    return force.name or "; ".join([label, *groups])
