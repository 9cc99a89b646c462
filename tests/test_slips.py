"""Whatever a public function is given, it gives a result or one of our own errors."""

import inspect
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHOT, Pins

import hulldown as hd
from hulldown import authoring, skirmish

DATA = hd.load(edition=1)
RULES, ZONES, SCORES = (hd.resolver(n, data=DATA) for n in ("crossfire", "zone-damage", "ap-ratio"))
BACK = hd.Shot("sherman-e8", "panther", 860)
RESULT, ODDS = RULES.resolve(SHOT, hd.RandomDice(1)), RULES.odds(SHOT)
PANTHER, GUN = DATA.vehicles["panther"], DATA.guns["de-75-l70"]
FIGHT, TABLE = hd.fight(RULES, "kv-1", "kv-1"), hd.kill_table(RULES, "kv-1", "kv-1")
SIDES = {"first": "kv-1", "second": "panther"}

RATED = {
    "systems": {
        "mine": {
            "gun": {"power": {"from": "calibre", "bands": {0: 1}}},
            "rolls": {
                "kill": {"dice": "d6", "add": "power", "results": {5: "miss", 6: "destroyed"}}
            },
        }
    },
    "guns": {
        id: {"ratings": {"mine": {"power": power}}}
        for power, id in enumerate(["boys", "uk-2pdr", "uk-6pdr", "us-75", "de-88-flak"])
    },
}

# Each function, with arguments that work.
CALLS = [
    (hd.Shot, {"firer": "panther", "target": "kv-1", "range_m": 500}),
    (hd.UnitState, {}),
    (hd.UnitState.from_dict, {"saved": {}}),
    (hd.RandomDice, {}),
    (hd.RandomDice.from_dict, {"saved": hd.RandomDice(1).to_dict()}),
    (hd.ScriptedDice, {"faces": [1]}),
    (hd.Force, {"units": "kv-1"}),
    (hd.Table, {"title": "", "columns": ["a"], "rows": [[1]]}),
    (hd.Result.from_dict, {"record": RESULT.to_dict()}),
    (lambda pack, **how: hd.load(pack, **how), {"pack": {"guns": {}}, "data": None, "edition": 1}),
    (
        lambda cls, key, pack: hd.read(cls, key, pack),
        {"cls": hd.UnitState, "key": "a", "pack": {"a": {}}},
    ),
    (
        lambda name, **how: hd.resolver(name, **how),
        {"name": "ap-ratio", "data": None, "ratings": None, "to_hit": None, "least_score": 2},
    ),
    (hd.register, {"system": Pins}),
    (hd.replay, {"record": RESULT.to_dict()}),
    (hd.compare, {"shot": SHOT, "resolvers": RULES}),
    (hd.by_range, {"shot": SHOT, "ranges_m": [100], "resolvers": RULES}),
    (hd.ratings, {"entry": "kv-1", "resolvers": RULES}),
    (hd.shots_to_kill, {"rules": RULES, "shot": SHOT}),
    (hd.duel, {"rules": RULES, "first_shot": SHOT, "second_shot": BACK}),
    (hd.kill_table, {"rules": RULES, "firers": "kv-1", "targets": "kv-1"}),
    (hd.fight, {"rules": RULES, **SIDES}),
    (hd.what_matters, {"rules": RULES, **SIDES}),
    (hd.balance, {"rules": RULES, **SIDES}),
    (hd.audit, {"rules": hd.resolver("crossfire", data=DATA.select(nation="italy"))}),
    (hd.fit, {"rules": hd.resolver("mine", data=hd.load(RATED))}),
    (DATA.records, {}),
    (hd.compare_fights, {**SIDES, "resolvers": RULES}),
    (hd.break_even, {"rules": RULES, "unit": "kv-1", "enemy": "kv-1", "most": 2}),
    (hd.break_even_table, {"rules": RULES, "firers": "kv-1", "enemies": "kv-1", "most": 2}),
    (hd.changes, {"before": RULES, "after": ZONES, "firers": "kv-1", "targets": "kv-1"}),
    (hd.cards, {"rules": RULES, "units": "kv-1"}),
    (hd.play_sheet, {"rules": RULES, "first": "lorry", "second": "su-76-field"}),
    (hd.worth, {"rules": RULES, "shot": SHOT}),
    (hd.between_turns, {"rules": RULES, "state": RESULT.state}),
    (hd.luck, {"rules": RULES, "results": [RESULT.to_dict(meta={"side": 1})]}),
    (hd.Resolver.from_dict, {"saved": RULES.to_dict()}),
    (hd.Aspect.from_bearing, {"degrees": 10}),
    (PANTHER.guns_left, {"state": RESULT.state}),
    (PANTHER.traverses, {"gun": GUN}),
    (hd.marked, {"value": 1, "origin": hd.Origin.HOUSE}),
    (hd.origin_of, {"value": 1}),
    (RULES.resolve, {"shot": SHOT}),
    (RULES.odds, {"shot": SHOT}),
    (RULES.plan_for, {"shot": SHOT}),
    (RULES.end_turn, {"state": RESULT.state}),
    (RULES.verify, {"record": RESULT.to_dict()}),
    (RULES.rate_gun, {"gun": GUN, "shell": "aphe"}),
    (RULES.rate_vehicle, {"vehicle": PANTHER}),
    (ZONES.metres, {"units": 1}),
    (ZONES.morale_test, {"state": RESULT.state}),
    (SCORES.kill_scores, {"guns": "kv-1", "targets": "kv-1"}),
    (DATA.find, {"name": "kv-1"}),
    (DATA.select, {}),
    (PANTHER.plate, {"face": "front"}),
    (PANTHER.protection_mm, {"face": "front"}),
    (PANTHER.punch_mm, {"range_m": 500}),
    (GUN.ammo["aphe"].at, {"range_m": 500}),
    (lambda **changes: SHOT.but(**changes), {"range_m": 1, "aspect": "rear"}),
    (lambda **changes: RESULT.state.but(**changes), {"hits": 1, "destroyed": True}),
    (RESULT.to_dict, {}),
    (hd.shots_to_kill(RULES, SHOT).within, {"shots": 1}),
    (FIGHT.interval, {"ending": "first"}),
    *(
        (lambda key, of=each: of[key], {"key": next(iter(each))})
        for each in (ODDS, FIGHT, TABLE, DATA.guns)
    ),
    (authoring.score_chart, {"rules": SCORES, "guns": "kv-1", "targets": "kv-1"}),
    (skirmish.scenario, {"source": "hold-the-line"}),
    (skirmish.play, {"scenario": "hold-the-line", "seed": 1}),
    (skirmish.simulate, {"scenario": "hold-the-line", "runs": 1}),
]
SLIPS = [
    *(
        None,
        True,
        -1,
        0,
        2,
        2.5,
        float("nan"),
        Fraction(1, 3),
        1j,
        numpy.int64(2),
        numpy.array([1, 2]),
        numpy.array(500),
    ),
    *("", "panther", "de-75-l70", "heavy-tank", "side", "best", "tanks", "\0", b"500"),
    *(
        [],
        [None],
        [[]],
        ["panther", 3],
        ("panther", "kv-1"),
        {},
        {"panther": "x"},
        {1: 2},
        {"woods"},
    ),
    *(
        SHOT,
        RULES,
        RESULT,
        RESULT.state,
        Pins.state_class(),
        DATA,
        GUN,
        PANTHER,
        hd.Shot,
        len,
        object(),
    ),
]


def names_of(call, arguments):
    named = inspect.signature(call).parameters.values()
    variadic = inspect.Parameter.VAR_KEYWORD, inspect.Parameter.VAR_POSITIONAL
    flags = {"turret", "progress"}  # any value is true or false, as in Python itself
    return sorted({*arguments, *(p.name for p in named if p.kind not in variadic)} - {"of", *flags})


def answers(call, arguments):
    """Whether it gives a result, which must then show, and not one of our errors."""
    try:
        str(call(**arguments))
    except hd.HulldownError:
        return False
    return True


def test_every_public_function_is_swept():
    functions = {name for name in hd.__all__ if inspect.isroutine(getattr(hd, name))}
    swept = {getattr(call, "__name__", "") for call, _ in CALLS} | {"load", "read", "resolver"}
    assert functions - swept == {"resolver_names", "plot_axes"}  # no arguments; tested with plots


@pytest.mark.parametrize(
    ("call", "arguments"), CALLS, ids=lambda each: getattr(each, "__name__", "")
)
def test_one_slip(call, arguments):
    assert answers(call, arguments)
    raw = []
    for name in names_of(call, arguments):
        for slip in SLIPS:
            try:
                answers(call, {**arguments, name: slip})
            except Exception as error:
                raw.append(f"{name}={slip!r:.30}: {error!r:.90}")
    assert not raw, "\n".join(raw)


@settings(max_examples=300)
@given(st.data())
def test_several_slips(data):
    call, arguments = data.draw(st.sampled_from(CALLS))
    slips = st.dictionaries(st.sampled_from(names_of(call, arguments)), st.sampled_from(SLIPS))
    changes = data.draw(slips)
    assert answers(call, {**arguments, **changes}) or changes
