"""What a load did to a gun or vehicle that the file's author may not have meant."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from hulldown.core.armoury import Gun, Plate, Ref, Vehicle
from hulldown.core.geometry import FACES
from hulldown.data import Data
from hulldown.errors import DataError
from hulldown.numeric import Exact, decimal
from hulldown.packs.editions import shipped, table_and_data
from hulldown.packs.files import ids_in, only_sections
from hulldown.packs.shelves import Edit
from hulldown.packs.tree import Node
from hulldown.rules.registry import BUILT_IN, system_class
from hulldown.rules.system import takes
from hulldown.spelling import folded, quoted, some_of, spelt

_ALSO = ". Also, "
_STEEP = 65  # degrees. The steepest plate that we ship is at 62
_SUMMING_UP = re.compile(r"\b(?:sub)?totals?\b|^(?:sum|summe|gesamt|average|avg|mean|median)\W*$")
_ChangedFigure = tuple[str, str, str, bool]  # what, as it was and is, and if it doubled or halved


class Surprise(NamedTuple):
    entry: Ref
    at: Node
    text: str


def surprises(edits: Iterable[Edit], data: Data) -> Iterable[Surprise]:
    """Each edit that fails a test, unless a later file has mended the entry in `data`."""
    cautions, first, found = _cautions_of_systems(data), dict[Ref, Any](), {}
    tests = {kind: (*own, cautions) for kind, own in _TESTS.items()}
    for edit in edits:
        if edit.kind not in tests or edit.after == edit.before:
            continue
        entry = Ref(edit.kind, edit.id)
        original = first.setdefault(entry, edit.before or edit.after)
        for test in tests[edit.kind]:
            if any(test(edit, data)):
                in_all = edit._replace(before=edit.before and original, after=data.names[entry])
                if said := _ALSO.join(test(in_all, data)):
                    found[entry, test] = Surprise(entry, edit.at, said)  # the last file is named
    return found.values()


def one_warning_each(found: Iterable[Surprise]) -> list[DataError]:
    """A warning for each entry, by file and line."""
    by_entry: dict[Ref, list[Surprise]] = defaultdict(list)
    for surprise in found:
        by_entry[surprise.entry].append(surprise)
    warnings = [
        said[0].at.fault(_ALSO.join(each.text for each in said), entry.id)
        for entry, said in by_entry.items()
    ]
    return sorted(warnings, key=lambda warning: (warning.file or "", warning.line or 0))


def _replaces_ours(edit: Edit, data: Data) -> Iterator[str]:
    """An older file keeps its own entry, but one that lacks so much was meant as a correction."""
    if not edit.replaced or edit.says_edition:
        return
    if lost := [part for part in _parts_of(edit.replaced) if part not in _parts_of(edit.after)]:
        fix = f"put `edition: {data.edition}` at the top of the pack, or `edition: 1` to replace it"
        if edit.at.cell:
            fix = "edit an export of it, or give only what changes"
        loses = f"and so loses its {' and '.join(lost)}"
        yield f"replaces our {edit.replaced.name}, {loses}; to correct ours, {fix}"


def _parts_of(entry: Gun | Vehicle) -> list[str]:
    has: dict[str, object]
    if isinstance(entry, Gun):
        has = {f"{shell} round": True for shell in entry.ammo}
    else:
        has = {"gun": entry.guns, "turret": entry.armour and entry.armour.turret}
    return [part for part, there in {**has, "name": entry.name != entry.id}.items() if there]


def _may_be_another(edit: Edit, data: Data) -> Iterator[str]:
    """Figures that double or halve are a slip, or belong to something else of much that name."""
    if not edit.before:
        return
    before, after = edit.before, edit.after
    changed = list((_changed_armour if edit.kind == "vehicle" else _changed_gun)(before, after))
    signs = [f"{what} goes from {was} to {now}" for what, was, now, leaps in changed if leaps]
    if changed and before.nation and spelt(before.nation) != spelt(after.nation):
        signs.append(f"its nation goes from {before.nation} to {after.nation or 'none'}")
    marks = set(edit.at.cell or "") & set("+*") - set(after.name)
    if changed and marks and not signs:
        signs.append(f"only by leaving out its {min(marks)}")
    if signs:
        taken = f"taken as a correction to {edit.id} ({before.name})"
        fix = f"check that, and if it is another {edit.kind}, give it an id of its own"
        yield f"{taken}, but {some_of(signs)}; {fix}"


def _changed_armour(before: Vehicle, after: Vehicle) -> Iterator[_ChangedFigure]:
    for what, was, now in _changed_plates(before, after):
        if was:
            old, new = Fraction(was.effective_mm), now.effective_mm
            # 45 mm at 60 degrees may well be given as the 90 that it comes to.
            leaps = _leaps(old, new) or (_leaps(was.mm, now.mm) and abs(new - old) * 10 > old)
            yield what, str(was), str(now), leaps


def _changed_gun(before: Gun, after: Gun) -> Iterator[_ChangedFigure]:
    figures: list[tuple[str, Exact, Exact]] = [("its calibre", before.calibre_mm, after.calibre_mm)]
    for shell, ammo in after.ammo.items():
        known = list(before.ammo[shell].penetration_mm) if shell in before.ammo else []
        for range_m, mm in ammo.penetration_mm.items():
            if known and known[0] <= range_m <= known[-1]:  # past those, it only ran level
                what = f"{shell} at {decimal(range_m)} m"
                figures.append((what, before.ammo[shell].at(range_m), mm))
    for what, old, new in figures:
        if old != new:
            yield what, f"{decimal(old)} mm", f"{decimal(new)} mm", _leaps(old, new)


def _leaps(old: Exact, new: Exact) -> bool:
    return old != new and (new >= 2 * old or old >= 2 * new)


def _changed_plates(before: Any, after: Any) -> Iterator[tuple[str, Plate | None, Plate]]:
    """Each plate that is new or changed, with the one that used to take its hits."""
    for part in ("hull", "turret"):
        plates = getattr(after.armour, part, None)
        for face in FACES if plates else ():
            if now := getattr(plates, face):
                was = before and before.armour and before.plate(face, turret=part == "turret")
                if now != was:
                    yield f"{part} {face}", was, now


def _slope_from_horizontal(edit: Edit, data: Data) -> Iterator[str]:
    """A slope that is very steep, or our own plate given again with 90 less its slope."""
    signs = []
    for what, was, now in _changed_plates(edit.before, edit.after):
        if (new := now.slope) and new != (old := was.slope if was else 0):
            given_again = was and (edit.at.cell or now.mm is not was.mm)  # and not a slope alone
            if new > _STEEP or (given_again and abs(90 - old - new) < 3 and abs(old - new) > 10):
                signs.append(f"{what} is {now}")
    if signs:
        fix = "slopes are from the vertical, so if yours are from the horizontal, take each from 90"
        yield f"{some_of(signs)}; {fix}"


def _penetration_rises(edit: Edit, data: Data) -> Iterator[str]:
    for shell, ammo in edit.after.ammo.items():
        old = edit.before.ammo.get(shell) if edit.before else None
        for near, far in pairwise(ammo.penetration_mm.items()):
            if far[1] > near[1] and not (old and old.penetration_mm == ammo.penetration_mm):
                at = [f"{decimal(mm)} mm at {decimal(range_m)} m" for range_m, mm in (near, far)]
                kept = bool(old and edit.at.cell)
                why = "; a sheet keeps the ranges that it leaves out, and a dash removes one"
                yield f"its {shell} rises with range, from {at[0]} to {at[1]}{why * kept}"
                break


def _round_beside_default(edit: Edit, data: Data) -> Iterator[str]:
    """Most lists call every plain round AP, where we tell solid shot from shell."""
    if edit.before:
        default, added = edit.after.shell, edit.after.ammo.keys() - edit.before.ammo.keys()
        other = {"ap": "aphe", "aphe": "ap"}.get(default)
        if other in added and default not in map(spelt, ids_in(edit.at, "ammo")):
            fix = f"call it {default} to correct that, or list both, the default first"
            yield f"{other} is added as a second round, and {default} is still the default; {fix}"


def _twin_of_ours(edit: Edit, data: Data) -> Iterator[str]:
    """A new entry with the name of one of ours, but with no gun, or in a row with no Id."""
    entry = edit.after
    unarmed = edit.kind == "vehicle" and not entry.guns
    if edit.verb != "adds" or not (unarmed or edit.at.cell):
        return
    ours = shipped(data.edition).names
    twins = [ref for ref in ours.meant_by(entry.name) if ref.kind == edit.kind]
    if not twins or Ref(edit.kind, edit.id) in twins or only_sections(edit.at, "based-on").value:
        return
    disarmed = unarmed and any(getattr(ours[ref], "guns", ()) for ref in twins)
    if disarmed or (edit.at.cell and folded(entry.name) == folded(edit.id)):
        added = f"added as a new {edit.kind}{' with no gun' * disarmed}"
        fix = "to correct ours, give its id"
        fix += "" if disarmed else ", or else an id of your own"
        yield f"{added}, though its name fits our {some_of([ref.id for ref in twins])}; {fix}"


def _row_of_totals(edit: Edit, data: Data) -> Iterator[str]:
    if edit.verb == "adds" and _SUMMING_UP.search(edit.after.name.lower()):
        yield f"added as a {edit.kind}, though it looks like a row of totals; remove it if so"


def _nation_misspelt(edit: Edit, data: Data) -> Iterator[str]:
    nation = edit.after.nation
    if nation and nation != (edit.before and edit.before.nation) and (ours := _our_word(nation)):
        yield f"its nation is {quoted(nation)}, so it is not selected with {ours}; write {ours}"


@lru_cache(maxsize=256)
def _our_word(nation: str) -> str | None:
    from hulldown.names.designations import nation_meant  # slow, and many packs give no nation

    ours = nation_meant(nation)
    return None if ours == spelt(nation) else ours


def _year_cut_short(edit: Edit, data: Data) -> Iterator[str]:
    for year in _years_of(edit.after):
        if year and 10 <= year < 50 and not (edit.before and year in _years_of(edit.before)):
            yield f"{year} is read as the year {year}; write 19{year} if that is meant"


def _years_of(entry: Gun | Vehicle) -> list[int | None]:
    rounds = entry.ammo.values() if isinstance(entry, Gun) else ()
    return [entry.year, *[ammo.year for ammo in rounds]]


def _cautions_of_systems(data: Data) -> Callable[[Edit, Data], Iterator[str]]:
    @cache
    def cautions_of(name: str) -> Callable[[Any, Any], Iterable[str]]:
        # A plug-in for 0.1.0 may mean something else by that name.
        if name in data.systems or not takes((system := system_class(name)).cautions, 3):
            return lambda before, after: ()
        table = table_and_data(system, data)[0]
        return lambda before, after: system.cautions(table, before, after)

    def test(edit: Edit, data: Data) -> Iterator[str]:
        before = edit.before
        # A shipped table may name a shipped entry, as Table II does, without rating it.
        names = (*edit.after.ratings, *data.tables, *(BUILT_IN if before else ()))
        for name in dict.fromkeys(names):
            for text in cautions_of(name)(before, edit.after):
                yield text.removeprefix(f"{edit.id}: ")

    return test


_FOR_EITHER = (_replaces_ours, _twin_of_ours, _row_of_totals, _nation_misspelt, _year_cut_short)
_TESTS = {
    "gun": (_may_be_another, _penetration_rises, _round_beside_default, *_FOR_EITHER),
    "vehicle": (_may_be_another, _slope_from_horizontal, *_FOR_EITHER),
}
