"""The firer's state, guns as targets, the best round, and systems with states of their own."""

import json
import math
from fractions import Fraction as F

import attrs
import pytest
from support import SHOT, Pins, Strict, brute_force, kill, plug_in, rated, throw

import hulldown as hd
from hulldown import testing

Crew = Pins.state_class
LEVEL = hd.Shot("firefly", "firefly", 300)  # its round pierces its own front


@pytest.mark.parametrize("harm", ["destroyed", "abandoned", "turret_disabled"])
def test_a_firer_without_the_use_of_its_gun_has_no_shot(rules, harm):
    shot = SHOT.but(range_m=300, firer_state=hd.UnitState(**{harm: True}))
    result = throw(rules, shot)
    assert (result.outcome, dict(rules.odds(shot))) == ("no_shot", {"no_shot": 1})
    assert result.reason.startswith("the firer")


def test_a_hull_gun_and_an_immobilised_firer_still_fire(rules):
    fresh = hd.Shot("char-b1-bis", "lorry", 100, gun="fr-75-he")
    harmed = fresh.but(firer_state=hd.UnitState(turret_disabled=True, immobilised=True))
    assert rules.odds(harmed) == rules.odds(fresh) != {"no_shot": 1}


def test_a_duel_starts_from_its_firers_states():
    rules = rated("command-decision", {"to_hit": {99: 5}, "penetration": 99}, {"armour": 0})
    shot = hd.Shot("tank", "tank", 100)
    hurt = shot.but(firer_state=hd.UnitState(hits=1))
    # With a hit to go each, the first wins 2/3. Needing two, it must also survive that exchange.
    assert hd.duel(rules, hurt, hurt, "alternate")["first"] == F(2, 3)
    assert hd.duel(rules, hurt, shot, "alternate")["first"] == F(2, 3) * F(1, 2) * F(2, 3)
    wreck = shot.but(firer_state=hd.UnitState(destroyed=True))
    assert hd.duel(rules, wreck, shot, rounds=0)["second"] == 1


def test_a_gun_is_a_soft_target_that_is_never_merely_immobilised(rules):
    older = hd.resolver(rules.name, data=hd.load(edition=2))  # before a gun was a small mark
    for firer in ("panzer-2b", "sherman", "de-37-pak"):
        assert rules.odds(hd.Shot(firer, "de-75-pak", 200))["immobilised"] == 0
        at_gun, at_lorry = (older.odds(hd.Shot(firer, t, 200)) for t in ("de-75-pak", "lorry"))
        assert at_gun["immobilised"] == 0
        assert at_gun["destroyed"] == at_lorry["destroyed"] + at_lorry["immobilised"]
        assert "House rule" in str(at_gun)
    duel = hd.duel(rules, hd.Shot("de-75-pak", "sherman", 400), hd.Shot("sherman", "Pak 40", 400))
    assert 0 < duel["first"] < 1 and duel["undecided"] == 0


def test_an_older_plug_in_refuses_a_gun_as_a_target():
    rules = hd.resolver(Strict)
    for ask in (
        lambda: rules.odds(hd.Shot("sherman", "de-75-pak", 400)),
        lambda: hd.kill_table(rules, "sherman", ["lorry", "de-75-pak"]),
    ):
        with pytest.raises(hd.ShotError, match=r"de-75-pak is a gun.*strict.*takes_guns"):
            ask()


def test_the_best_round_is_the_quickest_then_the_likeliest_then_the_first(rules):
    rules, chosen = hd.resolver(rules.name, data=hd.load().in_year(1945)), set()
    for firer in ("panzer-3m", "de-37-pak", "us-76", "de-75-l24"):
        for target, range_m in (("kv-1", 100), ("sherman", 450), ("lorry", 900), ("tiger-1", 5000)):
            shot, rounds = hd.Shot(firer, target, range_m), []
            entry = rules.data.find(firer)
            for place, shell in enumerate(getattr(entry, "guns", [entry])[0].ammo):
                each = shot.but(ammo=shell)
                mean, chance = hd.shots_to_kill(rules, each).mean, rules.odds(each).out_of_action
                rounds.append((mean, -chance, place, shell))
            best, result = min(rounds)[-1], rules.resolve(shot.but(ammo="best"))
            assert result.shot.ammo == result.to_dict()["ids"]["ammo"] == best
            assert best.upper() in str(hd.shots_to_kill(rules, shot.but(ammo="Best")))
            chosen.add(min(rounds)[2])
    assert len(chosen) > 1


def test_tables_name_the_round():
    rules = hd.resolver("d10-location", data=hd.load(edition=1))
    usual, best = (hd.kill_table(rules, "de-37-pak", "kv-1", 100, ammo=a) for a in (None, "best"))
    assert usual["de-37-pak", "kv-1"].mean_shots == math.inf > best["de-37-pak", "kv-1"].mean_shots
    assert "HEAT" in str(best) and best.records()[0]["ammo"] == "heat"
    assert "HEAT" in str(hd.by_range(hd.Shot("de-37-pak", "kv-1", 0, ammo="best"), [100], rules))


def test_no_shot_carries_past_its_rounds_range(rules):
    data = hd.load({"guns": {"de-75-l70": {"ammo": {"aphe": {"max_range_m": 300}}}}})
    rules = hd.resolver(rules.name, data=data)
    assert "no_shot" not in rules.odds(SHOT.but(range_m=300))
    assert "reaches 300 m" in throw(rules, SHOT.but(range_m=300.001)).reason
    # The round is all that makes this shot possible, so it is not ignored.
    assert rules.odds(SHOT.but(range_m=400, ammo="apcr")).ignored == ()


def test_a_gun_or_round_that_makes_no_difference_is_ignored(rules):
    shot = hd.Shot("lee", "panzer-4h", 200, conditions="green")
    gun = rules.data.vehicles["lee"].guns[1]
    ignored = rules.odds(shot.but(gun=gun.id, ammo=gun.shell)).ignored
    blind = ["gun", "ammo"] * (rules.name == "tanks")
    assert list(ignored) == ["green"] * rules.starts_from_hit + blind


def test_notes_on_cover_and_on_a_target_that_cannot_have_moved(rules):
    moved = hd.Shot("panther", "sherman", 300, conditions=["target-fast", "hull-down"])
    stuck = rules.resolve(moved, state=hd.UnitState(immobilised=True))
    assert "immobilised, yet target-moved" in str(stuck)
    assert "immobilised, yet" not in str(rules.odds(moved))
    assert ("can raise the odds" in str(stuck)) == (rules.name == "ap-ratio")


def test_select():
    gun = {"calibre_mm": 50, "year": 1940, "nation": "Ruritania", "kind": "anti-tank gun"}
    rounds = {"ap": {"penetration_mm": {0: 50}}, "apcr": {"penetration_mm": {0: 90}, "year": 1942}}
    tank = {"guns": "gun", "nation": "Ruritania", "armour": {"hull": {"front": 9, "side": 9}}}
    vehicles = {
        "early": {**tank, "year": 1941, "kind": "tank"},
        "late": {**tank, "year": 1943, "kind": "Assault_Gun"},
    }
    data = hd.load({"guns": {"gun": {**gun, "ammo": rounds}}, "vehicles": vehicles})
    then = data.select(nation="ruritania", year=1941)
    assert (list(then.vehicles), list(then.guns["gun"].ammo)) == (["early"], ["ap"])
    assert then.vehicles["early"].guns == (then.guns["gun"],)
    assert list(data.select("ruritania", 1942).guns["gun"].ammo) == ["ap", "apcr"]
    assert list(data.select(["ruritania"], kind="assault-gun").vehicles) == ["late"]
    for slip in ({"nation": "germny"}, {"kind": "tnak"}, {"year": "1942"}, {"year": True}):
        with pytest.raises(hd.ShotError, match=r"did you mean|a year is"):
            data.select(**slip)


def test_spearhead_rallies_only_if_asked():
    shot, pinned = hd.Shot("gun", "tank", 100), hd.UnitState(suppressions=1)
    never, on_4 = (rated("spearhead", {"attack": 5}, {"defence": 4}, rally_on=n) for n in (None, 4))
    assert never.end_turn(pinned, hd.ScriptedDice([])) == pinned
    assert [on_4.end_turn(pinned, hd.ScriptedDice([n])).suppressions for n in (3, 4)] == [1, 0]
    # From fresh, f = 1 + f/3 + (f + s)/6, and from suppressed, s = 1 + (f + s)/6. So f = 18/7.
    assert hd.shots_to_kill(on_4, shot).mean == F(18, 7)


def test_a_systems_own_words_and_states_work_everywhere():
    rules = hd.resolver(hd.register(Pins))
    odds = rules.odds(LEVEL)
    assert (dict(odds), dict(odds.states)) == brute_force(rules, LEVEL)
    assert (odds["bailed_out"], odds["pinned"], odds["suppressed"]) == (F(1, 9), F(1, 3), F(4, 9))
    assert rules.odds(LEVEL.but(range_m=10**6))["bailed_out"] == 0
    assert all(type(outcome) is hd.Outcome for outcome in odds)
    result = throw(rules, LEVEL, 3, 4, state=hd.UnitState(hits=1))
    assert (result.outcome, result.detail) == (hd.Outcome.SUPPRESSED, "bailed_out")
    assert result.state == Crew(hits=1, bailed_out=True)
    assert hd.replay(json.loads(json.dumps(result.to_dict()))) == result
    assert throw(rules, LEVEL.but(firer_state=result.state)).reason == "the crew has bailed out"
    assert rules.odds(LEVEL.but(firer_state=Crew(pins=2)))["miss"] == F(2, 3)
    with pytest.raises(KeyError, match="did you mean bailed_out"):
        odds["baled_out"]
    testing.check_resolver(Pins, 40)


def test_a_plug_ins_conditions_are_known_beside_it():
    shot = LEVEL.but(conditions="gone-to-ground")
    with pytest.raises(hd.ShotError, match="unknown condition"):
        hd.compare(shot)
    compared = hd.compare(shot, resolvers=[hd.resolver("tanks"), hd.resolver(Pins)])
    assert (compared["pins"]["miss"], compared["tanks"].ignored) == (F(2, 3), ("gone-to-ground",))
    hd.register(Pins)
    data = hd.load({"tables": {"pins": {"modifiers": {"gone-to-ground": 1}}}})
    assert hd.compare(shot, data)["pins"]["miss"] == F(1, 2)


def test_the_example_duel_against_a_chain_solved_by_hand():
    # Every shot hits. A 6 destroys, a 5 bails the crew out and the rest do nothing; a crew
    # remounts on 4+.
    house = {"hits_on": 0, "most_pins": 0, "bails_on": 5, "burns_on": 7}
    rules = hd.resolver(Pins, **house)
    # Both fire at once. With w the first's chance from (up, up), u from (up, bailed), d from
    # (bailed, up) and b from (bailed, bailed), and a unit that is not destroyed left up with
    # chance 3/4 after a shot at it (4/6 + 1/12), bailed with 1/12, or from bailed 5/12 each:
    #   w = 5/36 + (81 w + 9 u + 9 d + b) / 144     u = 1/6 + 5 (w + u) / 12
    #   d = 5 (w + d) / 12                          b = (w + u + d + b) / 4
    # So u = (2 + 5 w) / 7, d = 5 w / 7, b = (2 + 17 w) / 21, and w = 476 / 1036.
    w = F(476, 1036)
    u, d = (2 + 5 * w) / 7, 5 * w / 7
    assert w == F(5, 36) + (81 * w + 9 * u + 9 * d + (w + u + d) / 3) / 144
    duel = hd.duel(rules, LEVEL, LEVEL, "simultaneous")
    assert dict(duel) == {"first": w, "second": w, "both": 1 - 2 * w, "undecided": 0}
    bailed = LEVEL.but(firer_state=Crew(bailed_out=True))
    assert hd.duel(rules, LEVEL, bailed, "simultaneous")["first"] == u


def test_a_fire_burns_between_shots():
    rules = hd.resolver(Pins, hits_on=7)  # no shot, so only the fire acts: a 6 before a 1 or 2
    burning = hd.shots_to_kill(rules, LEVEL, Crew(burning=True))
    assert (burning.within(1), burning.ever) == (F(1, 6), F(1, 3))
    assert rules.end_turn(Crew(burning=True), hd.ScriptedDice([6])).destroyed
    assert rules.end_turn(Crew(burning=True, abandoned=True), hd.ScriptedDice([])).burning


def test_a_bounded_question_explores_only_as_far_as_its_bound():
    seen = set()

    def counts(state, dice):
        seen.add(state.hits)
        return (
            kill(state)
            if dice.roll("", 6) == 6
            else (hd.Outcome.DAMAGED, state.but(hits=state.hits + 1))
        )

    rules = hd.resolver(plug_in(counts))
    assert hd.duel(rules, LEVEL, LEVEL, "alternate", rounds=2)["first"] == F(1, 6) + F(25, 216)
    assert hd.shots_to_kill(rules, LEVEL).within(2) == F(11, 36)
    table = hd.kill_table(rules, "firefly", "firefly")
    assert (table["firefly", "firefly"].chance, seen) == (F(1, 6), {0, 1})
    assert "too many states" in str(table) and table.records()[0]["mean_shots"] is None
    assert "over 2,000 states" in str(hd.shots_to_kill(rules, LEVEL))
    assert rules.odds(LEVEL.but(ammo="best"))["destroyed"] == F(1, 6)


def test_to_hit_keeps_all_of_the_system_that_it_wraps():
    class OnHit(Pins):
        starts_from_hit = True

    for name in ("ap-ratio", OnHit):
        alone, both = hd.resolver(name), hd.resolver(name, to_hit="tanks")
        assert isinstance(both, type(alone))
        for kept in ("gun_class", "vehicle_class", "table_class", "state_class", "outcomes"):
            assert getattr(both, kept) is getattr(alone, kept)
        assert both.rate_gun("fr-75-he", "he") == alone.rate_gun("fr-75-he", "he")
    assert both.odds(LEVEL)["bailed_out"] == F(2, 3) * F(1, 9)


def forever(self, state, dice):
    while dice.roll("again", 6):
        pass


def pins(rules, plan, state, dice):
    return "pinned", state


@attrs.frozen
class Needy(hd.UnitState):
    morale: int = attrs.field(kw_only=True)


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        ({"throw": lambda *_: ("baled", hd.UnitState())}, hd.DataError, "'baled'.*declare it"),
        ({"state_class": Crew, "throw": lambda *_: kill(hd.UnitState())}, hd.DataError, "a Crew"),
        ({"recover": lambda *_: None}, hd.DataError, "recover must return a UnitState"),
        ({"recover": forever}, hd.DiceError, "recover.*200 times"),
        ({"state_class": dict}, hd.DataError, "subclass of UnitState"),
        ({"state_class": Needy}, hd.DataError, "default for every field"),
        (
            {"outcomes": {"miss": hd.Outcome.MISS}, "throw": pins},
            hd.DataError,
            "no word of its own",
        ),
        (
            {"outcomes": {"pinned": "suppressed"}, "throw": pins},
            hd.DataError,
            "must count as an Outcome",
        ),
    ],
)
def test_a_faulty_system_gets_an_error_that_names_the_cause(body, error, message):
    system = type("Faulty", (plug_in(lambda state, dice: (hd.Outcome.MISS, state)),), body)
    with pytest.raises(error, match=message):
        hd.duel(hd.resolver(system), LEVEL, LEVEL)
    with pytest.raises(error, match=message):
        rules = hd.resolver(system)
        rules.end_turn(rules.resolve(LEVEL).state)


def test_a_state_of_another_systems_class_is_refused(rules):
    for ask in (
        lambda: rules.odds(LEVEL, Crew()),
        lambda: rules.resolve(LEVEL.but(firer_state=Crew(pins=1))),
        lambda: rules.end_turn(Crew()),
    ):
        with pytest.raises(hd.ShotError, match="in UnitState, not in Crew"):
            ask()


def test_the_check_reports_the_dice_that_show_the_fault():
    def wrong_on_a_6(state, dice):
        return hd.Outcome.MISS, state.but(damage=state.damage + (dice.roll("", 6) == 6))

    class BurnsOddly(plug_in(lambda state, dice: kill(state))):
        def recover(self, state, dice):
            return None if dice.roll("", 6, 2) == 11 else state

    with pytest.raises(AssertionError, match=r"dice that showed \[6\]"):
        testing.check_resolver(plug_in(wrong_on_a_6), 20)
    with pytest.raises(AssertionError, match=r"dice that showed \[5, 6\]> between turns"):
        testing.check_resolver(BurnsOddly, 20)


@pytest.mark.parametrize("outcome", ["suppressed", "damaged", "immobilised"])
def test_the_check_lets_a_crew_abandon_a_sound_vehicle(outcome):
    system = plug_in(lambda state, dice: (hd.Outcome(outcome), state.but(abandoned=True)))
    testing.check_resolver(system, 10)
    assert hd.resolver(system).odds(LEVEL).out_of_action == 1


def test_the_check_refuses_a_condition_that_nothing_declares():
    class Misspelt(Pins):
        def plan(self, shot, sheet):
            sheet.under("gone-to-grund")
            return super().plan(shot, sheet)

    with pytest.raises(AssertionError, match="gone-to-grund'; did you mean gone-to-ground"):
        testing.check_resolver(Misspelt, 20)
