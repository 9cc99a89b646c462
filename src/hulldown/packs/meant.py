"""What an entry can only have meant: our word for its nation, its year in full, its own curve."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from typing import Any

from attrs import evolve

from hulldown.core.armoury import Ammo, Gun
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import marked
from hulldown.packs.scalars import number_text
from hulldown.packs.tree import Amendment, Node, part_of


def as_meant(entry: Any, base: Any, at: Node) -> Any:
    """A gun or vehicle that was typed `at` some place, over the figures of a `base` or of None."""
    if entry.nation != (base.nation if base else ""):
        from hulldown.names.designations import nation_called  # slow, and many packs give none

        if ours := nation_called(entry.nation):
            entry = evolve(entry, nation=ours)
    if isinstance(entry, Gun):
        rounds = {}
        for shell, ammo in entry.ammo.items():
            if len(typed := off_the_curve(ammo, shell, at)) > 1:
                ammo = evolve(ammo, penetration_mm=Row(typed))
            rounds[shell] = _with_full_year(ammo, base and base.ammo.get(shell))
        entry = evolve(entry, ammo=Frozen(rounds))
    return _with_full_year(entry, base)


def off_the_curve(ammo: Ammo, shell: str, at: Node) -> dict[Fraction, Fraction]:
    """A row's figures, if the round would pierce more further off beside those that it keeps."""
    cells, curve = part_of(at, "ammo", shell, "penetration-mm").value, ammo.penetration_mm
    ranges = {cell.key.value for cell in cells} if isinstance(cells, Amendment) else ()
    typed = {m: mm for m, mm in curve.items() if number_text(m) in ranges}
    kept = [(m, mm) for m, mm in curve.items() if m not in typed]
    pairs = map(sorted, product(typed.items(), kept))
    rises = any(far_mm > near_mm for (_, near_mm), (_, far_mm) in pairs)
    return typed if rises else {}


def _with_full_year(dated: Any, base: Any) -> Any:
    if dated.year and 10 <= dated.year < 100 and dated.year != (base and base.year):
        return evolve(dated, year=marked(1900 + dated.year, dated.year.origin))
    return dated
