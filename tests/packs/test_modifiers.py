"""The manual says which way a modifier counts in each system."""

import re

import pytest
from support import ROOT, SYSTEMS

import hulldown as hd


@pytest.mark.parametrize("system", SYSTEMS)
def test_which_way_a_modifier_counts(system):
    manual = (ROOT / "docs/packs.md").read_text("utf-8")
    (helped,) = re.findall(r"\+1 helps the firer in (.*), and hurts", manual)
    pack = {"conditions": {"omen": {}}, "tables": {system: {"modifiers": {"omen": 1}}}}
    rules = hd.resolver(system, data=hd.load(pack, edition=1))
    shot, worn = hd.Shot("sherman", "panzer-4h", 500), hd.UnitState(hits=9, damage=999)
    state = worn if system in ("command-decision", "zone-damage") else None  # so one hit kills
    plain, modified = (
        rules.odds(each, state)["destroyed"] for each in (shot, shot.but(conditions="omen"))
    )
    assert modified != plain
    assert (system in helped) == (modified > plain)
