"""The checks on what a load did: for what can mean two things, and for figures that are odd."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, pairwise
from math import prod
from typing import Any, NamedTuple

from attrs import evolve

from hulldown.core.armoury import Gun, Plate, Ref, Vehicle
from hulldown.core.geometry import FACES
from hulldown.core.mappings import Frozen
from hulldown.data import Data
from hulldown.errors import DataError, HulldownError
from hulldown.numeric import Exact, decimal
from hulldown.packs.editions import shipped, table_and_data
from hulldown.packs.entries import Edit, off_the_curve
from hulldown.packs.files import ids_in
from hulldown.packs.systems import system_named
from hulldown.packs.tree import Copied, Implied, Node, RowWithNoId, part_of
from hulldown.registry import BUILT_IN, system_class
from hulldown.spelling import quoted, some_of, spelt

_STEEP = 65  # degrees. The steepest plate that we ship is at 62
_WELL_SLOPED = 30  # below this, the thickness as built is much the same as the effective one


class Odd(str):
    """What a check says of a figure that is loaded as typed. All else that it says is refused."""

    __slots__ = ()


class Doubt(NamedTuple):
    entry: Ref
    at: Node
    text: str

    @property
    def fault(self) -> DataError:
        return self.at.fault(self.text, self.entry.id)


def doubts(edits: Iterable[Edit], data: Data) -> list[Doubt]:
    """What the checks say of each edit, unless a later file has mended the entry in `data`."""
    checks = [*_CHECKS, (_cautions_of_systems(data), _EITHER)]
    first, found = dict[Ref, Edit](), {}
    for edit in edits:
        entry = Ref(edit.kind, edit.id)
        start = first.setdefault(entry, edit)
        if edit.as_typed or edit.after == edit.before:
            continue
        for check, kinds in checks:
            if edit.kind in kinds and any(check(edit, data)):
                after = getattr(data, f"{edit.kind}s").get(edit.id, edit.after)
                base = edit.base and (start.base or start.after)
                in_all = edit._replace(before=edit.before and base, after=after, base=base)
                # Of several files that fail one check, the last is named.
                found[entry, check] = [Doubt(entry, edit.at, text) for text in check(in_all, data)]
    by_entry = defaultdict(list)
    for doubt in chain(*found.values()):
        by_entry[doubt.entry].append(doubt)
    return [doubt for each in by_entry.values() for doubt in _refusals_or_one_warning(each)]


def _refusals_or_one_warning(said: list[Doubt]) -> list[Doubt]:
    refusals = [doubt for doubt in said if not isinstance(doubt.text, Odd)]
    return refusals or [said[0]._replace(text=Odd(". Also, ".join(each.text for each in said)))]


def _insist(edit: Edit) -> str:
    return "put yes under a column As typed" if edit.at.cell else "add `as_typed: true` to it"


def _replaces_ours(edit: Edit, data: Data) -> Iterator[str]:
    """An older file keeps its own entry, but one that lacks so much may be a correction."""
    if not edit.replaced or edit.says_edition:
        return
    if lost := [part for part in _parts_of(edit.replaced) if part not in _parts_of(edit.after)]:
        fix = f"put `edition: {data.edition}` at the top to correct ours, or `edition: 1` if not"
        if edit.at.cell:
            fix = "to correct ours, edit an export of it; or else give it an Id of its own"
        yield f"would replace our {edit.replaced.name}, and lose its {' and '.join(lost)}; {fix}"


def _parts_of(entry: Gun | Vehicle) -> list[str]:
    has: dict[str, object]
    if isinstance(entry, Gun):
        has = {f"{shell} round": True for shell in entry.ammo}
    else:
        has = {"gun": entry.guns, "turret": entry.armour and entry.armour.turret}
    return [part for part, there in {**has, "name": entry.name != entry.id}.items() if there]


def _namesake(edit: Edit, data: Data) -> Iterator[str]:
    """A row with no Id finds an entry by its letters and figures alone, and may mean another."""
    before, after = edit.before, edit.after
    if not (before and isinstance(edit.at.value, RowWithNoId)):
        return
    typed, names = str(edit.at.cell), (before.id, before.name, *before.aliases)
    if marks := set(typed) & set("+*") - set("".join(names)):
        signs = [f"only by leaving out its {min(marks)}"]
    elif before.nation and spelt(before.nation) != spelt(after.nation) and any(_changes(edit)):
        signs = [f"its nation goes from {before.nation} to {after.nation or 'none'}"]
    else:
        signs = [] if spelt(typed) in map(spelt, names) else _leaps_in(edit)
    if signs:
        fix = f"add a column Id, with {edit.id} to correct that, or a new id for another"
        yield f"fits {before.name}, but {some_of(signs)}; {fix}"


def _twin_of_ours(edit: Edit, data: Data) -> Iterator[str]:
    """A new entry that fits one of ours: by its name if it has no id, or else by that id."""
    entry, has_no_id = edit.after, isinstance(edit.at.value, RowWithNoId)
    id_is_a_guess = not (edit.at.cell and entry.name != entry.id)  # a row may give both
    unarmed = edit.kind == "vehicle" and not (entry.guns or entry.stand)
    if edit.base or edit.replaced or not (has_no_id or (unarmed and id_is_a_guess)):
        return
    ours = shipped(data.edition).names
    fits = ours.meant_by(entry.name if has_no_id else entry.id)
    twins = [
        ref for ref in fits if ref.kind == edit.kind and ref.id in data.names.by_kind[ref.kind]
    ]
    if twins and Ref(edit.kind, edit.id) not in twins:
        ids = some_of([ref.id for ref in twins])
        if has_no_id:
            yield f"fits our {ids}; add a column Id, with ours to correct it, or a new id if not"
        elif any(getattr(ours[ref], "guns", ()) for ref in twins):
            yield f"has no gun, and fits our {ids}; use our id to correct it, or one less like it"


def _row_of_totals(edit: Edit, data: Data) -> Iterator[str]:
    """A row that is plainly one has been skipped."""
    is_new_row = edit.verb == "adds" and isinstance(edit.at.value, RowWithNoId)
    if is_new_row and re.search(r"\b(sub)?totals?\b", edit.after.name.lower()):
        yield f"may be a row of totals; remove it, or give it an Id if it is a {edit.kind}"


def _figures_leap(edit: Edit, data: Data) -> Iterator[str]:
    if edit.before and (signs := _leaps_in(edit)):
        taken = f"taken as a correction to {edit.id} ({edit.before.name})"
        fix = f"if that is meant, {_insist(edit)}"
        yield Odd(f"{taken}, and {some_of(signs)}; {fix}")


def _leaps_in(edit: Edit) -> list[str]:
    """The figures that double or halve."""
    return [f"{what} goes from {was} to {now}" for what, was, now, leaps in _changes(edit) if leaps]


def _changes(edit: Edit) -> Iterator[tuple[str, object, object, bool]]:
    """Each figure that changed: as it was and is, and whether it doubled or halved."""
    if edit.kind == "vehicle":
        changed = [each for each in _changed_plates(edit) if each.was]
        by = 2 if len(changed) < 4 else 5  # new armour all round is no slip, unless of the unit
        for part, face, was, now in changed:
            old, new = was.effective_mm, now.effective_mm
            # 45 mm at 60 degrees may well be given as the 90 that it comes to.
            as_built = _leaps(was.mm, now.mm, by) and abs(new - old) * 10 > old
            yield f"{part} {face}", was, now, as_built or _leaps(old, new, by)
        return
    base, gun = edit.base, edit.after
    figures: list[tuple[str, Exact, Exact]] = [("its calibre", base.calibre_mm, gun.calibre_mm)]
    for shell, ammo in gun.ammo.items():
        known = list(base.ammo[shell].penetration_mm) if shell in base.ammo else []
        for range_m, mm in ammo.penetration_mm.items():
            if known and known[0] <= range_m <= known[-1]:  # past those, it only ran level
                what = f"{shell} at {decimal(range_m)} m"
                figures.append((what, base.ammo[shell].at(range_m), mm))
    for what, old, new in figures:
        if old != new:
            yield what, f"{decimal(old)} mm", f"{decimal(new)} mm", _leaps(old, new)


def _leaps(old: Exact, new: Exact, by: int = 2) -> bool:
    return old != new and (new >= by * old or old >= by * new)


class _NewPlate(NamedTuple):
    part: str
    face: str
    was: Any  # the plate that used to take its hits, if there was one
    now: Plate


def _changed_plates(edit: Edit) -> Iterator[_NewPlate]:
    base = edit.base
    for part in ("hull", "turret"):
        plates = getattr(edit.after.armour, part, None)
        for face in FACES if plates else ():
            if now := getattr(plates, face):
                was = base and base.armour and base.plate(face, turret=part == "turret")
                if not was or now != was:
                    yield _NewPlate(part, face, was, now)


def _slope_dropped(edit: Edit, data: Data) -> Iterator[str]:
    """Books give a plate as it was built, and seldom with its slope."""
    changed = _changed_plates(edit) if edit.base else ()
    sloped = [each for each in changed if each.was and each.was.slope >= _WELL_SLOPED]
    dropped = [each for each in sloped if _is_as_built(each, edit)]
    if len(dropped) < len(sloped):  # its author knows of slopes, so a small loss is likely meant
        dropped = [each for each in dropped if each.now.mm < each.was.effective_mm * 0.85]
    for part, face, was, now in dropped:
        mm, slope = decimal(now.mm), decimal(was.slope)
        fix = f"write {mm} @ {slope} to keep the slope, or {mm} @ 0 for a vertical plate"
        yield f"its {part} {face} was {was}, and {mm} gives no slope; {fix}"


def _is_as_built(change: _NewPlate, edit: Edit) -> bool:
    part, face, was, now = change
    in_cell = part_of(edit.at, "armour", part, face, "slope").value
    is_bare = not now.slope and (isinstance(in_cell, Implied) or not hasattr(now.slope, "origin"))
    is_near = was.mm * 3 / 4 <= now.mm < (was.mm + was.effective_mm) / 2
    return bool(is_bare and is_near and getattr(edit.base.armour, part))


def _slope_from_horizontal(edit: Edit, data: Data) -> Iterator[str]:
    """A slope that is very steep, or our own plate given again with 90 less its slope."""
    for part, face, was, now in _changed_plates(edit):
        if (new := now.slope) and new != (old := was.slope if was else 0):
            given_again = edit.before and was and (edit.at.cell or now.mm is not was.mm)
            if new > _STEEP or (given_again and abs(90 - old - new) < 3 and abs(old - new) > 10):
                turned = f"{decimal(now.mm)} @ {decimal(90 - new)}"
                fix = f"if that is from the horizontal, write {turned}"
                yield f"its {part} {face} is {now}; {fix}; if from the vertical, {_insist(edit)}"


def _penetration_rises(edit: Edit, data: Data) -> Iterator[str]:
    """Two or more figures that do not fit the curve have taken its place, but one cannot."""
    for shell, ammo in edit.after.ammo.items():
        old, curve = edit.base and edit.base.ammo.get(shell), ammo.penetration_mm
        rises = [(near, far) for near, far in pairwise(curve.items()) if far[1] > near[1]]
        if rises and not (old and old.penetration_mm == curve):
            near, far = (f"{decimal(mm)} mm at {decimal(range_m)} m" for range_m, mm in rises[0])
            problem = f"its {shell} rises with range, from {near} to {far}"
            if len(off_the_curve(ammo, shell, edit.at)) == 1:
                yield f"{problem}; give two or more ranges, or a dash for each of ours to drop"
            else:
                yield Odd(f"{problem}; if that is meant, {_insist(edit)}")


def _ap_beside_aphe(edit: Edit, data: Data) -> Iterator[str]:
    """Most lists call every plain round AP, where we tell solid shot from shell."""
    had, listed = edit.base.ammo if edit.base else (), set(map(spelt, ids_in(edit.at, "ammo")))
    for new, ours in (("ap", "aphe"), ("aphe", "ap")):
        if new in listed and new not in had and ours in had and ours not in listed:
            fix = f"write {ours} to correct that, or list both rounds, the default first"
            yield f"{new} would be a second round, beside its {ours}; {fix}"


def _nation_misspelt(edit: Edit, data: Data) -> Iterator[str]:
    nation = edit.after.nation
    if nation and nation != (edit.base and edit.base.nation):
        from hulldown.names.designations import nations_like  # slow, and many packs give none

        near, within = nations_like(nation)
        if ours := near or within:
            problem = f"{quoted(nation)} is not selected as {ours}; write that, or {_insist(edit)}"
            yield problem if near else Odd(problem)


def _ratings_of_a_copy(edit: Edit, data: Data) -> Iterator[str]:
    """A row that is copied from an export keeps the ratings in its cells, whatever its figures."""
    if edit.after.ratings and (cells := list(_copied_in(part_of(edit.at, "ratings"), "ratings"))):
        from hulldown.packs.sheets.corrections import Rater  # only a sheet waits for it

        rated, bare = Rater(data).at, evolve(edit.after, ratings=Frozen())
        if path := next((p for p in cells if rated(bare, p) != rated(edit.after, p)), None):
            was, now = rated(edit.after, path), rated(bare, path)
            problem = f"{' '.join(path[1:])} is {was}, as in the row that this copies"
            yield Odd(f"{problem}; empty the cell to make it {now}, or write {was} (user)")


def _copied_in(node: Node, *path: str) -> Iterator[tuple[str, ...]]:
    if isinstance(node.value, Copied):
        yield path
    for key, value, _ in node.value if isinstance(node.value, tuple) else ():
        yield from _copied_in(value, *path, str(key.value))


def _rally_out_of_reach(edit: Edit, data: Data) -> Iterator[str]:
    from hulldown.systems.written.keys import dice_in

    with suppress(HulldownError):  # the load has that fault already
        for name, counter in getattr(system_named(edit.id, data).table, "counters", {}).items():
            rally = counter.rally
            if rally and rally.dice and rally.needs > (most := prod(dice_in(rally.dice))):
                problem = f"{rally.dice} throws at most {most}, and never {rally.needs}"
                yield f"counters.{name}.rally.needs: {problem}; lower it, or drop the rally"


def _lone_result(edit: Edit, data: Data) -> Iterator[str]:
    """`results: {4: destroyed}` looks like 4 or more, but the lowest also serves below."""
    from hulldown.systems.written.keys import dice_in

    for name, roll in getattr(edit.after, "rolls", {}).items():
        if roll.dice and len(roll.results or ()) == 1 and not roll.natural:
            ((total, result),) = roll.results.items()
            if total > (0 if roll.count else dice_in(roll.dice)[1]):
                fix = f"add such as {total - 1}: miss; or if that is meant, write then: {result}"
                problem = f"rolls.{name} gives {result} on any total, even under {total}; {fix}"
                yield problem if roll.count else Odd(problem)  # released packs may have the latter


def _cautions_of_systems(data: Data) -> Callable[[Edit, Data], Iterator[str]]:
    @cache
    def cautions_of(name: str) -> Callable[[Any, Any], Iterable[str]]:
        if own := data.systems.get(name):
            return partial(own.cautions, name) if hasattr(own, "cautions") else lambda *_: ()
        system = system_class(name)
        return partial(system.cautions, table_and_data(system, data)[0])

    def check(edit: Edit, data: Data) -> Iterator[str]:
        # A shipped table may name a shipped entry, as Table II does, without rating it.
        names = (*edit.after.ratings, *data.tables, *(BUILT_IN if edit.before else ()))
        for name in dict.fromkeys(names):
            try:
                for text in cautions_of(name)(edit.before, edit.after):
                    yield Odd(text.removeprefix(f"{edit.id}: "))
            except DataError as refusal:
                yield refusal.problem

    return check


_EITHER = ("gun", "vehicle")
_CHECKS: list[tuple[Callable[[Edit, Data], Iterator[str]], tuple[str, ...]]] = [
    (_replaces_ours, _EITHER),
    (_namesake, _EITHER),
    (_twin_of_ours, _EITHER),
    (_row_of_totals, _EITHER),
    (_nation_misspelt, _EITHER),
    (_figures_leap, _EITHER),
    (_ratings_of_a_copy, _EITHER),
    (_slope_dropped, ("vehicle",)),
    (_slope_from_horizontal, ("vehicle",)),
    (_penetration_rises, ("gun",)),
    (_ap_beside_aphe, ("gun",)),
    (_rally_out_of_reach, ("system",)),
    (_lone_result, ("system",)),
]
