"""A gun meets a target: plans from two lines, and the plain path for whatever cannot have them."""

import pickle
import random
from fractions import Fraction as F

import attrs
import pytest
from support import SHOT, SYSTEMS, kill

import hulldown as hd
from hulldown import testing

MISS = hd.Outcome.MISS


def planned_whole(rules, **options):
    """The same system with a `plan` of its own, which shares no line."""

    class Whole(type(hd.resolver(rules.name))):
        def plan(self, shot, sheet):
            return super().plan(shot, sheet)

    return hd.resolver(Whole, **options)


@pytest.mark.parametrize(
    ("system", "options"), [*((s, {}) for s in SYSTEMS), ("ap-ratio", {"to_hit": "d10-location"})]
)
def test_shared_lines_give_what_planning_each_shot_whole_does(system, options):
    rules, rng = hd.resolver(system, **options), random.Random(2)
    whole, data = planned_whole(rules, **options), rules.data
    units = [*data.guns.values(), *(v for v in data.vehicles.values() if not v.stand)][::9]
    units += map(data.find, ["char-b1-bis", "de-37-l45", "somua-s35", "fr-75-he"])
    for _ in range(400):
        shot = hd.Shot(
            *rng.choices(units, k=2),
            rng.choice([rng.uniform(0, 2000), 250 * rng.randrange(8)]),
            aspect=rng.choice(list(hd.Aspect)),
            conditions=rng.sample(["hull-down", "woods", "target-fast", "green"], rng.randrange(3)),
            firer_state=rng.choice([None, hd.UnitState(turret_disabled=True)]),
        )
        assert rules.plan_for(shot) == whole.plan_for(shot), shot
    for how in ({}, {"aspect": "left", "conditions": ["first-shot", "hull-down"], "ammo": "best"}):
        ours, plain = (
            hd.kill_table(r, units[::3], units[1::3], 600, **how) for r in (rules, whole)
        )
        assert ours.records() == plain.records()
        assert [k.odds.states for k in ours.values()] == [k.odds.states for k in plain.values()]


def test_a_subclass_may_still_read_the_whole_shot_in_what_it_overrides():
    class SmallMarks(type(hd.resolver("command-decision"))):
        def aim(self, shot, sheet):
            return 1 if shot.target.id == "lorry" else 10

    class Angled(type(hd.resolver("crossfire"))):
        def rate_target(self, shot):
            arm = 4 * (shot.range_m > 500)
            return attrs.evolve(super().rate_target(shot), arm=hd.ByFace(arm, arm, arm))

    class Paper(type(hd.resolver("crossfire"))):
        def rate_vehicle(self, vehicle):
            return attrs.evolve(super().rate_vehicle(vehicle), arm=hd.ByFace(0, 0, 0))

    for options in ({}, {"to_hit": SmallMarks}):
        rules = hd.resolver("ap-ratio" if options else SmallMarks, **options)
        misses = [rules.odds(SHOT.but(target=target))["miss"] for target in ("lorry", "kv-1")]
        assert misses == [F(9, 10), 0]
    kv = hd.Shot("kv-1", "kv-1", 500)  # its GUN is 6
    assert [hd.resolver(Angled).plan_for(kv.but(range_m=m)) for m in (500, 501)] == [(6,), (10,)]
    assert hd.resolver(Paper).plan_for(kv) == (6,)


def test_a_subclass_with_a_throw_of_its_own_shares_no_odds_by_its_parents_parts():
    class Overmatch(type(hd.resolver("command-decision"))):
        def throw(self, plan, state, dice):
            return kill(state) if plan.penetration > plan.armour + 20 else (MISS, state)

    table = hd.kill_table(hd.resolver(Overmatch), ["sherman", "tiger-2"], "lorry", 100)
    assert [cell.chance for cell in table.values()] == [0, 1]


class Calibres(hd.ReadsLines):
    name = "calibres"

    def firer_line(self, shot, sheet):
        return sheet.note("bore", int(shot.gun.calibre_mm // 10))

    def target_line(self, shot, sheet):
        return sheet.note("plate", int(shot.target.plate(shot.face).effective_mm // 10))

    def plan_from_lines(self, firer, target, sheet):
        return firer, target

    def throw(self, plan, state, dice):
        return kill(state) if dice.part(self.pierces, plan) else (MISS, state)

    def pierces(self, plan, dice):
        return dice.roll("punch", 6) + plan[0] > plan[1]

    def plan_parts(self, plan):
        return [(self.pierces, plan)]


def test_a_plug_in_on_lines_conforms_and_explains_itself():
    testing.check_resolver(Calibres, 10)
    odds = hd.resolver(Calibres).odds(SHOT)
    assert [(step.key, step.value) for step in odds.steps] == [("bore", 7), ("plate", 9)]
    assert odds["destroyed"] == F(4, 6)


@pytest.mark.parametrize(
    "body",
    [
        {"firer_line": lambda self, shot, sheet: shot.face},
        {"firer_line": lambda self, shot, sheet: self.rate_target(shot)},
        {"firer_line": lambda self, shot, sheet: (shot,)},
        {"target_line": lambda self, shot, sheet: shot.within(100)},
        {"target_line": lambda self, shot, sheet: shot.shell},
        {"plan_from_lines": lambda self, firer, target, sheet: sheet.under("woods")},
        {"plan_from_lines": lambda self, firer, target, sheet: sheet.modifiers({"woods": 1})},
        {
            "firer_line": lambda self, shot, sheet: lambda: shot.within(100),
            "plan_from_lines": lambda self, firer, target, sheet: firer(),
        },
    ],
)
def test_a_step_that_reads_what_it_may_not_is_refused(body):
    with pytest.raises(hd.DataError, match="line"):
        hd.resolver(type("Peeks", (Calibres,), body)).odds(SHOT)


def test_the_check_finds_a_throw_that_reads_more_than_its_parts():
    class Fibs(Calibres):
        plan_parts = Calibres.plan_parts

        def throw(self, plan, state, dice):
            return kill(state) if dice.part(self.pierces, plan) and plan[0] % 2 else (MISS, state)

    with pytest.raises(AssertionError, match="plan_parts"):
        testing.check_resolver(Fibs, 1)


def test_a_fight_is_the_same_once_the_memos_have_let_its_plans_go(monkeypatch):
    sides = {"sherman": 2, "firefly": 1, "cromwell": 2}, {"panzer-4h": 2, "panther": 1}
    usual = hd.fight(hd.resolver("spearhead"), *sides, aim="spread")
    monkeypatch.setattr("hulldown.engine.planner.CACHE_SIZE", 0)
    assert dict(hd.fight(hd.resolver("spearhead"), *sides, aim="spread")) == dict(usual)


def test_a_table_serves_as_a_mapping():
    table = hd.kill_table(hd.resolver("tanks"), ["sherman", "lorry"], ["kv-1", "t-26"])
    keys = [(firer, target) for firer in ("sherman", "lorry") for target in ("kv-1", "t-26")]
    assert list(table) == keys and list(table.items()) == [(key, table[key]) for key in keys]
    assert keys[1] in table and ("kv-1", "sherman") not in table and "ab" not in table
    assert len(table.values()) == 4 and table[keys[0]] in table.values()
    opened = pickle.loads(pickle.dumps(table))
    assert (str(opened), hash(opened)) == (str(table), hash(table)) and opened == table
    for wrong in (("sherman", "kv-2"), "sherman", ["sherman", "kv-1"], ("sherman", [])):
        with pytest.raises(KeyError, match="unknown key"):
            table[wrong]
