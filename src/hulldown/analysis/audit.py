"""The audit: where a system does what no designer intends, and the worst few of each sort."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

from attrs import frozen

from hulldown.analysis.orderings import HELP, HINDER, Finding, Search
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.resolver import Rules, as_rules
from hulldown.engine.wording import FROM_A_HIT
from hulldown.progress import Progress

MEANINGS = {
    "harmless": "nothing can ever kill anything",
    "armour": "thicker plate is easier to kill",
    "penetration": "a round that pierces more kills more slowly",
    "range": "a longer shot is the better",
    "aspect": "a thinner side or rear is the safer",
    "harm": "a harmed target lasts longer, or a harmed firer shoots better",
    **dict.fromkeys(HINDER, "it should hinder a shot, and helps"),
    **dict.fromkeys(HELP, "it should help a shot, and hinders"),
}
MOST_SHOWN = 5  # of each sort


def _parts(shot: Any, state: UnitState | None) -> list[str]:
    return [
        f"{shot.firer.id} ({shot.ammo.upper()})",
        f"at {shot.target.id}",
        str(shot.aspect),
        f"{shot.range_m} m",
        " and ".join(sorted(shot.conditions)),
        f"firer {shot.firer_state}" if shot.firer_state else "",
        f"target {state}" if state else "",
    ]


def _shot_in_words(shot: Shot, state: UnitState | None) -> str:
    firer, *rest = filter(None, _parts(shot, state))
    return f"{firer} {', '.join(rest)}"


def _difference(found: Finding) -> str:
    """What the other shot has that the first has not."""
    pairs = zip(
        _parts(found.shot, found.state), _parts(found.other, found.other_state), strict=True
    )
    return ", ".join(other or f"no {own}" for own, other in pairs if own != other)


@frozen(eq=False, repr=False)
class Audit(Tabular, Keyed[str, tuple[Finding, ...]]):
    """By `what` was found, the worst few findings. It is empty if there were none."""

    _entries: Frozen[str, tuple[Finding, ...]]
    _title: str
    _notes: tuple[str, ...]

    def table(self) -> Table:
        rows: list[list[TableCell]] = []
        for what, findings in self.items():
            for found in findings:
                shot = _shot_in_words(found.shot, found.state), Fraction(found.worth)
                rows.append([what, *shot, _difference(found), Fraction(found.other_worth)])
        columns = "what", "this shot", "worth", "beats the same with", "worth"
        meanings = [f"{what}: {MEANINGS[what]}." for what in self]
        key = "Worth is one over the mean shots to kill." if self else "Nothing was found."
        return Table(self._title, columns, rows, [*meanings, key, *self._notes])

    def records(self) -> list[Record]:
        rows: list[list[TableCell]] = [
            [what, _shot_in_words(shot, state), worth, _shot_in_words(other, its), other_worth]
            for what, findings in self.items()
            for shot, worth, state, other, other_worth, its in findings
        ]
        return Table("", ("what", "shot", "worth", "other", "other_worth"), rows).records()


def audit(rules: Rules, *, progress: bool | None = None) -> Audit:
    """Look through the armoury for pairs of shots that come out the wrong way round.

    Args:
        rules: A system, from `resolver` or by name.
        progress: As for `fight`.
    """
    rules = as_rules(rules)
    search, known = Search(rules), rules.data.conditions
    checks: dict[str, tuple[Callable[[Any], Iterable[Finding]], list[Any]]] = {
        "armour": (search.armour, search.vehicles),
        "penetration": (search.penetration, search.rounds),
        "range": (search.range, search.rounds),
        "aspect": (search.aspect, search.vehicles),
        "harm": (search.harm, search.targets),
        **{c: (partial(search.condition, c), search.targets) for c in known if c in HINDER + HELP},
    }
    with Progress(progress, sum(len(each) for _, each in checks.values()), "check") as bar:
        found = {
            what: [finding for one in bar.over(each) for finding in check(one)]
            for what, (check, each) in checks.items()
        }
    found["harmless"] = list(search.harmless())
    notes = [FROM_A_HIT.format(rules.name)] if rules.starts_from_hit else []
    if own := [name for name in known if name not in HINDER + HELP]:
        notes.append(f"Not judged, since they may help or hinder: {', '.join(own)}.")
    size = f"{len(search.rounds):,} rounds and {len(search.vehicles):,} vehicles"
    worst = {what: tuple(islice(_worst(each), MOST_SHOWN)) for what, each in found.items() if each}
    return Audit(Frozen(worst), f"{rules}: an audit of {size}", tuple(notes))


def _worst(findings: list[Finding]) -> Iterator[Finding]:
    """The biggest lead first. One odd entry is in many pairs, so it is shown only once."""
    shown: set[object] = set()
    for found in sorted(findings, key=lambda each: each.other_worth - each.worth):
        firers = {found.shot.firer, found.other.firer}
        targets = {found.shot.target, found.other.target}
        compared = [entries for entries in (firers, targets) if len(entries) > 1]
        about: set[Any] = compared[0] if compared else {(*firers, *targets)}
        if shown.isdisjoint(about):
            shown |= about
            yield found
