"""A slip of each sort is planted in a sound system, and must be found, and found alone."""

from fractions import Fraction

import pytest
from support import SYSTEMS, Pins, kill, plug_in

import hulldown as hd
from hulldown import testing

SOUND = {
    "scale": {"inches": 25},
    "gun": {"power": {"from": "penetration", "bands": {0: 1, 40: 2, 80: 3, 140: 4}}},
    "vehicle": {"armour": {"from": "protection", "bands": {0: 0, 25: 1, 55: 2, 100: 3}}},
    "counters": {"hits": {"most": 2, "destroys": True}},
    "rolls": {
        "to hit": {
            "dice": "d6",
            "add": ["-firer.hits"],
            "range": {12: 1, 30: 0, 60: -1},
            "modifiers": {"woods": -1, "target-moved": -1, "veteran": 1},
            "results": {3: "miss", 4: "pierce"},
        },
        "pierce": {
            "dice": "d10",
            "add": ["power", "-armour"],
            "results": {4: "no_effect", 5: "holed", 8: "destroyed"},
        },
    },
    "effects": {"holed": {"counts_as": "damaged", "add": {"hits": 1}}},
}
SOME = hd.load().select(nation=["germany", "usa"], kind=["tank", "tank gun"])


def club(change=None, **sections):
    packs = {"systems": {"club": SOUND}}, {"systems": {"club": change or {}}, **sections}
    return hd.resolver("club", data=hd.load(*packs, data=SOME))


def to_hit(**keys):
    return {"rolls": {"to hit": keys}}


SLIPS = [
    ("armour aspect", {"vehicle": {"armour": {"bands": {0: 0, 25: 2, 55: 1, 100: 3}}}}),
    ("penetration", {"gun": {"power": {"bands": {0: 1, 40: 2, 80: 4, 140: 3}}}}),
    ("range", to_hit(range={12: 1, 30: -1, 60: 0})),
    ("aspect", {"rolls": {"pierce": {"aspect": {"rear": -1}}}}),
    ("aspect", {"rolls": {"pierce": {"aspect": {"side": 2, "rear": 1}}}}),
    ("harm", to_hit(add=["firer.hits"])),
    ("harm", to_hit(modifiers={"target.hits": -2})),
    ("woods", to_hit(modifiers={"woods": 1})),
    ("veteran", to_hit(modifiers={"veteran": -1})),
    ("target-moved", to_hit(modifiers={"target-moved": 1})),
    ("target-fast", to_hit(modifiers={"target-fast": 1})),
    ("first-shot", to_hit(modifiers={"first-shot": 1})),
    ("harmless", {"rolls": {"pierce": {"results": {0: "no_effect", 50: "holed"}}}}),
]


def test_a_sound_system_has_no_findings():
    found = hd.audit(club())
    assert not found and found.records() == [] and "Nothing was found." in str(found)
    assert list(found.to_pandas()) == ["what", "shot", "worth", "other", "other_worth"]


@pytest.mark.parametrize(("whats", "slip"), SLIPS)
def test_a_slip_is_found_and_each_finding_is_true(whats, slip):
    found, rules = hd.audit(club(slip)), club(slip)
    assert list(found) == whats.split()
    assert {row["what"] for row in found.records()} == set(found)
    for what, findings in found.items():
        assert 1 <= len(findings) <= 5
        for each in findings:
            for shot, worth, state in (each[:3], each[3:]):
                assert worth == float(1 / hd.shots_to_kill(rules, shot, state).mean)
            assert each.worth > each.other_worth or what == "harmless"
        leads = [each.worth - each.other_worth for each in findings]
        assert leads == sorted(leads, reverse=True)


def test_one_mistyped_rating_is_named_once():
    rules = club(vehicles={"tiger-1": {"ratings": {"club": {"armour": 0}}}})
    (finding,) = hd.audit(rules)["armour"]
    assert finding.shot.target.id == "tiger-1"
    assert finding.other.target.protection_mm("front") <= finding.shot.target.protection_mm("front")
    rules = club(
        guns={"de-88-l71-kwk": {"based_on": "de-75-l70", "ratings": {"club": {"power": 0}}}}
    )
    assert {each.other.firer.id for each in hd.audit(rules)["penetration"]} == {"de-88-l71-kwk"}


@pytest.mark.parametrize("id", ["tiger-1", "sherman", "stuart"])
def test_a_front_that_is_rated_far_too_high_is_found(id):
    rules = club(vehicles={id: {"ratings": {"club": {"armour": {"front": 30}}}}})
    assert [each.other.target.id for each in hd.audit(rules)["armour"]] == [id]


def test_what_a_rule_says_of_a_tag_is_no_finding_and_its_own_conditions_are_named():
    rules = club(
        {"rolls": {"pierce": {"modifiers": {"open-topped": 2, "smoke": 1}}}},
        vehicles={"tiger-1": {"tags": ["open-topped"]}},
        conditions={"smoke": {"of": "target"}},
    )
    assert not (found := hd.audit(rules))
    assert "Not judged, since they may help or hinder: smoke." in str(found)


def test_the_table_says_how_the_two_shots_differ():
    found = hd.audit(club(to_hit(modifiers={"woods": 1})))
    what, shot, worth, other, other_worth = found.table().rows[0]
    assert (what, other) == ("woods", "no woods") and shot.endswith(" m, woods")
    assert (worth, other_worth) == tuple(map(Fraction, found["woods"][0][1::3]))
    assert found.records()[0]["other"] == shot.removesuffix(", woods")


ARTICLES = {"ap-ratio": ["aspect", "hull-down"], "tanks": ["armour"]}  # each page says why


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_seven_do_only_what_their_articles_make_them(system):
    assert list(hd.audit(system)) == ARTICLES.get(system, [])


def test_in_tanks_a_special_round_adds_nothing_to_the_range_of_he():
    shot = hd.Shot("uk-6pdr", "lorry", 1200, ammo="he")
    assert hd.resolver("tanks").odds(shot)["no_shot"] == 1
    assert hd.resolver("tanks", data=hd.load(edition=3)).odds(shot)["no_shot"] == 0


def test_a_plug_in_is_audited_without_what_it_refuses():
    class Long(plug_in(lambda state, dice: kill(state))):
        def admit(self, entry):
            if entry.nation == "usa":
                raise hd.ShotError("no rule")

        def plan(self, shot, sheet):
            return shot.range_m > 900

        def throw(self, plan, state, dice):
            return kill(state) if dice.roll("die", 6) + plan > 4 else (hd.Outcome.MISS, state)

    found = hd.audit(hd.resolver(Long, data=SOME))
    assert list(found) == ["range"]
    assert found["range"][0].worth == 1 / 2 and found["range"][0].other_worth == 1 / 3
    assert "harmless" not in hd.audit(hd.resolver(Pins, data=SOME))


def test_check_orderings_fails_on_what_is_not_allowed():
    rules = club(to_hit(modifiers={"woods": 1, "veteran": -1}))
    with pytest.raises(AssertionError, match="veteran: it should help") as failure:
        testing.check_orderings(rules, allow="woods")
    assert "woods" not in str(failure.value)
    testing.check_orderings(rules, allow=["Woods", "veteran"])
    with pytest.raises(hd.ShotError, match="did you mean armour"):
        testing.check_orderings(rules, allow=["armur"])


def test_data_with_nothing_to_shoot_is_refused():
    with pytest.raises(hd.ShotError, match="no guns or no vehicles"):
        hd.audit(hd.resolver("tanks", data=hd.load().select(kind="tank")))
