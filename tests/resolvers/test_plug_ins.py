import pytest
from attrs import frozen
from support import SHOT, SYSTEMS, kill, plug_in

import hulldown as hd


def test_one_call_registers_a_class_with_its_own_table_and_ratings(pack):
    @frozen
    class Table:
        sides: int
        bonus: dict[str, list[float]]

    @frozen
    class Ratings:
        save: int

    @hd.register
    class Saves(hd.Resolver):
        name, table_class, vehicle_class = "saves", Table, Ratings
        table_file = pack("tables: {saves: {sides: 8, bonus: {a: [0.5]}}}", "saves.yaml")

        def derive_vehicle(self, vehicle):
            return Ratings(2)

        def plan(self, shot, sheet):
            return sheet.note("save", self.rate_vehicle(shot.target).save)

        def throw(self, plan, state, dice):
            return (
                kill(state)
                if dice.roll("save", self.table.sides) > plan
                else (hd.Outcome.MISS, state)
            )

    assert hd.resolver_names() == (*SYSTEMS, "saves")
    assert hd.compare(SHOT)["saves"]["miss"] == 0.25
    data = hd.load(
        {
            "vehicles": {"sherman-e8": {"ratings": {"saves": {"save": 3}}}},
            "tables": {"saves": {"sides": 4}},
        }
    )
    assert hd.compare(SHOT, data)["saves"]["miss"] == 0.75
    with pytest.raises(hd.DataError, match="did you mean save"):
        hd.load({"vehicles": {"lorry": {"ratings": {"saves": {"sav": 3}}}}})


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (dict, "a subclass"),
        (hd.Resolver, "plan and throw"),
        (plug_in(kill, "tanks"), "built in"),
        (plug_in(kill, "My Rules"), "lower-case"),
    ],
)
def test_what_cannot_be_registered(system, message):
    with pytest.raises(hd.DataError, match=message):
        hd.register(system)


def test_a_float_unit_is_exact_and_a_list_as_a_plan_is_refused():
    class Listed(plug_in(lambda state, dice: kill(state))):
        unit_m = 91.44

        def plan(self, shot, sheet):
            return list(shot.column(hd.Row({10: 1}), self.unit_m, "inches"))

    rules = hd.resolver(Listed)
    assert rules.metres(100) == 9144
    assert rules.resolve(hd.Shot("kv-1", "kv-1", 914.4)).outcome == "destroyed"
    with pytest.raises(hd.DataError, match="tuples, not lists"):
        rules.odds(SHOT)


def test_broken_plug_ins_are_named_and_the_seven_carry_on(pack, tmp_path, monkeypatch):
    pack("raise RuntimeError('boom')", "explodes.py")
    pack("Name: bad\nVersion: 1", "bad-1.dist-info/METADATA")
    points = "[hulldown.resolvers]\nexplodes = explodes:X\nnot-a-class = os:sep\ntanks = explodes:X"
    pack(points, "bad-1.dist-info/entry_points.txt")
    monkeypatch.syspath_prepend(tmp_path)
    hd.register(plug_in(lambda state, dice: 1 / 0))
    with pytest.warns(UserWarning, match="explodes:X is left out: it is named tanks"):
        compared = hd.compare(SHOT)
    assert tuple(compared) == SYSTEMS
    for note in (
        "explodes is broken: RuntimeError: boom",
        "not-a-class is broken",
        "toy is left out: ZeroDivisionError",
    ):
        assert note in str(compared)
    with pytest.raises(hd.DataError, match="the plug-in explodes is broken"):
        hd.resolver("explodes")
