"""No answer depends on what was asked before it."""

import dataclasses
import enum
from fractions import Fraction as F
from typing import NamedTuple

import attrs
import pytest
from support import SHOT, WILD, kill, plug_in

import hulldown as hd


class Solid(NamedTuple):
    needs: int


class Blast(NamedTuple):
    needs: int


@attrs.frozen
class Round:
    kind: object


@dataclasses.dataclass(frozen=True)
class Load:
    kind: object


Fuse = enum.IntEnum("Fuse", {"QUICK": 4})
WRAPPINGS = {
    "bare": (lambda kind: kind, lambda plan: plan),
    "nested": (lambda kind: (1, (kind, "x")), lambda plan: plan[1][0]),
    "attrs": (Round, lambda plan: plan.kind),
    "dataclass": (Load, lambda plan: plan.kind),
    "frozenset": (lambda kind: frozenset([kind]), min),
    "mapping": (lambda kind: hd.Frozen({"kind": kind}), lambda plan: plan["kind"]),
}
AP, HE = SHOT, SHOT.but(ammo="he")


@pytest.mark.parametrize(("wrap", "unwrap"), WRAPPINGS.values(), ids=WRAPPINGS)
@pytest.mark.parametrize(("solid", "blast"), [(Solid(4), Blast(4)), (4, Fuse.QUICK), (1, True)])
def test_equal_plans_of_different_types_are_each_thrown_as_themselves(solid, blast, wrap, unwrap):
    class TwoKinds(hd.Resolver):
        name = "two-kinds"

        def plan(self, shot, sheet):
            return sheet.part(self.look_up, wrap(blast if shot.shell == "he" else solid))

        def look_up(self, kind, sheet):
            return kind

        def throw(self, plan, state, dice):
            return kill(state) if dice.part(self.kills, plan) else (hd.Outcome.MISS, state)

        def kills(self, plan, dice):
            return dice.roll("effect", 6) >= (6 if type(unwrap(plan)) is type(blast) else 4)

    rules = hd.resolver(TwoKinds)
    assert [rules.odds(shot)["destroyed"] for shot in (AP, HE, AP)] == [F(1, 2), F(1, 6), F(1, 2)]
    outcomes = [rules.resolve(shot, hd.ScriptedDice([5])).outcome for shot in (AP, HE)]
    assert outcomes == ["destroyed", "miss"]
    assert rules.plan_for(AP) != rules.plan_for(HE)
    assert rules.plan_for(AP) == rules.plan_for(AP.but(range_m=1))


def test_a_part_may_give_equal_values_of_different_types():
    def burst(numbers, dice):
        return Solid(4) if dice.roll("fuse", 6) > 2 else Blast(4)

    def procedure(state, dice):
        return kill(state) if type(dice.part(burst, 0)) is Blast else (hd.Outcome.MISS, state)

    assert hd.resolver(plug_in(procedure)).odds(SHOT)["destroyed"] == F(1, 3)


def test_numbers_that_differ_only_in_origin_share_a_plan():
    rules = hd.resolver("tanks")
    printed, derived = (hd.Shot("panther", target, 100) for target in ("sherman", "cromwell"))
    fires = [rules.rate_vehicle(shot.target).fire for shot in (printed, derived)]
    assert fires[0] == fires[1] and hd.origin_of(fires[0]) != hd.origin_of(fires[1])
    assert rules.plan_for(printed) == rules.plan_for(derived)


@pytest.mark.parametrize(
    ("system", "options", "change"),
    [
        ("spearhead", {}, {"destroys_on": 9}),
        ("crossfire", {}, {"always_misses": 10}),
        ("ap-ratio", {"to_hit": "tanks"}, {"range_bands": {900: {"any_shell": 6}}}),
    ],
)
def test_odds_and_explanations_follow_a_new_table(system, options, change):
    def asked(rules):
        odds, result = rules.odds(SHOT), rules.resolve(SHOT, hd.RandomDice(3))
        (cell,) = hd.kill_table(rules, SHOT.firer, SHOT.target, SHOT.range_m).values()
        return dict(odds), result.steps, result.outcome, cell.mean_shots

    rules, other = hd.resolver(system, **options), hd.resolver(system, **options, **change)
    before, unread = asked(rules), rules.resolve(SHOT, hd.RandomDice(3))
    rules.table = other.table
    assert asked(rules) == asked(other) != before
    assert unread.steps == before[1]  # a result that was rolled under the old table keeps to it


@pytest.mark.parametrize("options", [{}, {"to_hit": "d10-location"}])
@WILD
def test_odds_follow_new_data(options):
    data = hd.load({"vehicles": {"sherman-e8": {"armour": {"hull": {"front": 300}}}}})
    rules = hd.resolver("ap-ratio", **options)
    before = rules.odds(SHOT)
    rules.data = data
    assert rules.odds(SHOT) == hd.resolver("ap-ratio", data=data, **options).odds(SHOT) != before


def test_a_table_file_is_read_again_once_it_is_edited(pack):
    @attrs.frozen
    class Table:
        needs: int

    class Edited(plug_in(kill, "edited")):
        table_class, table_file = Table, pack("tables: {edited: {needs: 4}}")

    assert hd.resolver(Edited).table.needs == 4
    pack("tables: {edited: {needs: 5}}")
    assert hd.resolver(Edited).table.needs == 5


@attrs.frozen
class Named(hd.UnitState):
    crew: str = attrs.field(default="", eq=False)
    last_hit: tuple = ()


def test_a_state_keeps_its_own_field_that_is_left_out_of_equality():
    class Keeps(plug_in(lambda state, dice: (hd.Outcome.DAMAGED, state.but(hits=1)))):
        state_class = Named

        def plan(self, shot, sheet):
            return shot.firer_state.crew

    rules = hd.resolver(Keeps)
    for crew in ("Able", "Baker"):
        state = Named(crew=crew)
        assert state.but(hits=1).crew == rules.resolve(SHOT, state=state).state.crew == crew
        assert [after.crew for after in rules.odds(SHOT, state).states] == [crew]
        assert rules.plan_for(SHOT.but(firer_state=state)) == (crew,)


def test_so_it_does_under_a_borrowed_roll_to_hit():
    class Keeps(plug_in(lambda state, dice: (hd.Outcome.DAMAGED, state.but(hits=1)))):
        state_class, starts_from_hit = Named, True

    rules = hd.resolver(Keeps, to_hit="tanks")
    for crew in ("Able", "Baker"):
        assert [after.crew for after in rules.odds(SHOT, Named(crew=crew)).states] == [crew, crew]


def test_a_state_keeps_the_types_in_its_fields():
    for hit in (Solid(4), Blast(4)):
        assert type(Named().but(last_hit=(hit,)).last_hit[0]) is type(hit)
    with pytest.raises(hd.ShotError, match="plain values"):
        Named().but(last_hit=[1])


@pytest.mark.parametrize("pack", [[], [{"vehicles": {"kv-1": {"year": 1941}}}]])
@pytest.mark.parametrize("choice", [{"nation": "ussr"}, {"year": 1942}])
def test_a_selection_is_not_moved_to_another_edition(choice, pack):
    selection = hd.load(*pack, data=hd.load().select(**choice))
    with pytest.raises(hd.DataError, match="load edition 1 first, and select from that"):
        hd.load(data=selection, edition=1)
    assert hd.load(data=selection, edition=selection.edition) == selection


def test_a_firers_harm_counts_even_if_no_line_had_read_it_before():
    class Shaken(hd.ReadsLines):
        name = "shaken"

        def firer_line(self, shot, sheet):
            return 4 if shot.within(100) else 4 + shot.firer_state.hits

        def target_line(self, shot, sheet):
            return 0

        def plan_from_lines(self, firer, target, sheet):
            return firer

        def throw(self, plan, state, dice):
            return kill(state) if dice.roll("", 6) >= plan else (hd.Outcome.MISS, state)

    rules, hurt = hd.resolver(Shaken), SHOT.but(firer_state=hd.UnitState(hits=1))
    chances = [rules.odds(hurt.but(range_m=m))["destroyed"] for m in (50, 500, 50)]
    assert chances == [F(1, 2), F(1, 3), F(1, 2)] and rules.odds(SHOT)["destroyed"] == F(1, 2)
