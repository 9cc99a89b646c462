"""What a plug-in's author may do with states, shots and cells, beyond what the seven do."""

import copy
import enum
import json
import pickle
from fractions import Fraction as F
from typing import Literal, NamedTuple

import attrs
import pytest

import hulldown as hd
from hulldown import registry
from hulldown.cli import main

SHOT = hd.Shot("panther", "sherman", 500)
BACK = hd.Shot("sherman", "panther", 500)
Mood = enum.Enum("Mood", "STEADY SHAKEN")
Lost = enum.Flag("Lost", "RADIO OPTICS")


class Hit(NamedTuple):
    where: str
    mood: Mood


@attrs.frozen
class Track:
    links: int = 9


@attrs.frozen
class Crew(hd.UnitState):
    mood: Mood = Mood.STEADY
    fuel: int = 3
    order: str | None = "advance"
    last: Mood | None = None
    log: tuple[Hit, ...] = attrs.Factory(tuple)
    lost: Lost = attrs.field(default=Lost(0))
    side: Literal["left", "right"] = "left"
    moods: frozenset[Mood] = frozenset()
    track: Track = attrs.Factory(Track)
    holes: hd.Frozen[int, F] = attrs.Factory(hd.Frozen)


class Shaking(hd.Resolver):
    name = "shaking"
    state_class = Crew
    outcomes = hd.Frozen({"shaken": hd.Outcome.SUPPRESSED})
    starts_from_hit = True

    def plan(self, shot, sheet):
        return sheet.note("needed", 5 + (shot.firer_state.mood is Mood.SHAKEN))

    def throw(self, plan, state, dice):
        if dice.roll("punch", 6) >= plan:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        return "shaken", state.but(mood=Mood.SHAKEN, fuel=0)


def through_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"order": None},
        {"last": Mood.SHAKEN},
        {"log": (Hit("hull", Mood.SHAKEN),)},
        {"lost": Lost.RADIO | Lost.OPTICS},
        {"side": "right", "moods": frozenset(Mood)},
        {"track": Track(2), "holes": hd.Frozen({2: F(1, 3)})},
    ],
)
def test_a_state_comes_back_from_json_by_its_annotations(fields):
    state = Crew(**fields)
    assert Crew.from_dict(through_json(state.to_dict())) == state
    assert (str(state) == "unharmed") == (not fields)


@pytest.mark.parametrize(
    "saved", [{"last": "CROSS"}, {"fuel": "3"}, {"side": "up"}, {"log": [[1]]}, {"lost": "GUN"}]
)
def test_a_saved_field_of_the_wrong_kind_is_refused(saved):
    with pytest.raises(hd.DataError, match=next(iter(saved))):
        Crew.from_dict(saved)


@pytest.mark.parametrize("options", [{}, {"to_hit": "d10-location"}])
def test_a_record_of_an_unregistered_system_opens_verifies_and_plays_on(options):
    rules, shot = hd.resolver(Shaking, **options), SHOT.but(firer_state=Crew(mood=Mood.SHAKEN))
    for seed in range(6):
        result = rules.resolve(shot, hd.RandomDice(seed), Crew(last=Mood.STEADY))
        record = through_json(result.to_dict())
        opened = hd.Result.from_dict(record)
        assert opened == result == rules.verify(record) == pickle.loads(pickle.dumps(opened))
        assert opened.explain() == result.explain()
        assert opened.to_dict() == record
        assert rules.resolve(SHOT, state=opened.state).prior == result.state
    with pytest.raises(hd.DataError, match="altered"):
        rules.verify(record | {"state": record["state"] | {"fuel": 2}})


def test_a_record_opens_after_its_plug_in_has_changed(monkeypatch):
    result = hd.resolver(Shaking).resolve(SHOT, hd.ScriptedDice([1]))
    changed = type("Changed", (Shaking,), {"state_class": hd.UnitState})
    monkeypatch.setitem(registry._registered, "shaking", changed)
    assert hd.Result.from_dict(result.to_dict()).explain() == result.explain()


@pytest.mark.parametrize("fresh", [[1], {"hits": 0}, {"no name": 0}, {"class": 0}, {"x": object()}])
def test_altered_fresh_fields_are_refused(fresh):
    record = hd.resolver(Shaking).resolve(SHOT).to_dict()
    with pytest.raises(hd.DataError, match="altered"):
        hd.Result.from_dict(record | {"fresh": fresh})


@pytest.mark.parametrize(
    "keep",
    [
        lambda shot: lambda: shot.range_m,
        lambda shot: copy.copy(shot).range_m,
    ],
)
def test_however_a_plan_comes_by_the_range_it_is_the_shots_own(keep):
    class Near(hd.Resolver):
        name = "near"

        def plan(self, shot, sheet):
            return keep(shot)

        def throw(self, plan, state, dice):
            range_m = plan() if callable(plan) else plan
            return hd.Outcome.MISS if range_m > 500 else hd.Outcome.NO_EFFECT, state

    rules = hd.resolver(Near)
    outcomes = [rules.resolve(SHOT.but(range_m=m)).outcome for m in (100, 900, 100)]
    assert outcomes == ["no_effect", "miss", "no_effect"]


def test_the_command_line_fills_a_state_whatever_its_other_fields(monkeypatch, capsys):
    monkeypatch.setitem(registry._registered, "shaking", Shaking)
    shoot = ["shoot", "panther", "sherman", "-s", "shaking", "--range", "500", "--json"]
    flags = ["fuel=2", "mood=shaken", "log=[[hull, SHAKEN]]", "immobilised"]
    assert main([*shoot, *(f"--state={flag}" for flag in flags)]) == 0
    prior = Crew.from_dict(json.loads(capsys.readouterr().out)["prior"])
    log = (Hit("hull", Mood.SHAKEN),)
    assert prior == Crew(fuel=2, mood=Mood.SHAKEN, log=log, immobilised=True)
    assert main([*shoot, "--state", "feul=2"]) == 2
    assert "did you mean fuel" in capsys.readouterr().err
