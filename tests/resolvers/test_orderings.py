"""What no wargamer would dispute, under all seven systems.

A coarse system may tie two neighbours in a list. None may reverse them, or tie its two ends.
"""

from itertools import permutations
from operator import ge

import pytest
from attrs import evolve
from support import SYSTEMS

import hulldown as hd

WEAKEST_FIRST = [  # the target, and its firers
    ("somua-s35", "panzer-2b panzer-3e panzer-4d de-88-flak"),
    ("panzer-3e", "r35 r39 somua-s35 lee"),
    ("panzer-3e", "boys fr-25 uk-2pdr uk-6pdr"),
    ("t-34-1941", "panzer-3e panzer-3h panzer-3l panzer-4f2 tiger-1"),
    ("kv-1", "de-37-pak de-50-pak de-75-pak de-88-l71"),
    ("panzer-3l", "t-60 t-70 t-34-76 t-34-85 is-2"),
    ("panzer-4h", "stuart lee sherman sherman-e8 pershing"),
    ("tiger-1", "a13 crusader-2 crusader-3 comet firefly"),
    ("tiger-1", "uk-2pdr uk-6pdr uk-17pdr"),
    ("sherman", "ha-go chi-ha chi-ha-kai chi-nu"),
    ("sherman", "l6-40 m13-40 m15-42 semovente-90-53"),
    ("is-2", "panzer-3n panzer-4h panther tiger-2"),
]
SOFTEST_FIRST = [  # the firer, and its targets
    ("de-37-pak", "vickers-mk6 a13 somua-s35 char-b1-bis matilda-2"),
    ("uk-2pdr", "panzer-1 panzer-2b panzer-3h panzer-3l tiger-1"),
    ("panzer-3l", "t-26 t-34-1941 kv-1 is-2"),
    ("panzer-4h", "m5-stuart sherman sherman-jumbo"),
    ("panzer-4h", "daimler crusader-3 cromwell churchill-7"),
    ("sherman", "lorry half-track marder-3 panzer-4h tiger-1 tiger-2"),
    ("t-34-85", "nashorn panther jagdpanther jagdtiger"),
    ("panzer-4h", "m18 m10 sherman-e8 pershing"),
]
FAVOURITES = [  # the likelier winner of a duel, and its opponent
    ("somua-s35", "panzer-2b"),
    ("matilda-2", "panzer-3e"),
    ("matilda-2", "m11-39"),
    ("t-34-1941", "panzer-38t"),
    ("kv-1", "panzer-3j"),
    ("panzer-3l", "t-26"),
    ("sherman", "chi-ha"),
    ("panzer-4h", "m5-stuart"),
    ("tiger-1", "sherman"),
    ("panther", "t-34-76"),
    ("is-2", "panzer-4h"),
    ("tiger-2", "firefly"),
]


def shots_needed(rules, firer, target, range_m=350, **more):
    return hd.shots_to_kill(rules, hd.Shot(firer, target, range_m, **more)).mean


def rising(means):
    return means == sorted(means) and means[0] < means[-1]


def test_better_guns_kill_sooner(rules):
    for target, firers in WEAKEST_FIRST:
        means = [shots_needed(rules, firer, target) for firer in reversed(firers.split())]
        assert rising(means), firers


def test_better_armour_lasts_longer(rules):
    for firer, targets in SOFTEST_FIRST:
        assert rising([shots_needed(rules, firer, id) for id in targets.split()]), targets


def test_the_favourite_wins_more_duels(rules):
    for pair in FAVOURITES:
        duel = hd.duel(rules, hd.Shot(*pair, 350), hd.Shot(*reversed(pair), 350))
        assert duel["first"] > duel["second"], pair


@pytest.mark.parametrize("target", ["panzer-4h", "panther", "hetzer", "sherman", "is-2"])
def test_a_flank_is_no_harder_than_the_front(rules, target):
    flank, front = (shots_needed(rules, "us-75", target, aspect=a) for a in ("left", "front"))
    assert flank <= front


def test_at_close_range_the_special_round_is_the_one_for_a_heavy_tank(rules):
    for gun, rounds in {"de-50-pak": "apcr aphe he", "us-76": "apcr aphe he"}.items():
        assert rising([shots_needed(rules, gun, "kv-1", 200, ammo=a) for a in rounds.split()]), gun


def test_infantry_weapons(rules):
    weapons = ("panzerfaust-60", "bazooka", "boys")
    assert rising([shots_needed(rules, id, "tiger-1", 50) for id in weapons])
    assert shots_needed(rules, "boys", "l3", 50) < shots_needed(rules, "boys", "panzer-4h", 50)
    assert rules.odds(hd.Shot("panzerfaust-60", "sherman", 100))["no_shot"] == 1


DATA = hd.load()
# Each has its first round alone, so that like is compared with like.
GUNS = [evolve(gun, ammo={gun.shell: gun.ammo[gun.shell]}) for gun in DATA.guns.values()]
VEHICLES = [vehicle for vehicle in DATA.vehicles.values() if not vehicle.stand]
# What an article prints may break an ordering, so these go by the formulas alone.
BY_FORMULA = [
    pytest.param(hd.resolver(system, data=hd.load(*packs), ratings="derived"), ranges, id=system)
    for system in SYSTEMS
    for packs, ranges in [((), (200, 1200)), ((hd.HOUSE_RULES,), (600,))]
]


def at_least(one, other):
    return all(map(ge, one, other))


def figures(gun):
    ammo = gun.ammo[gun.shell]
    return gun.calibre_mm, ammo.max_range_m, *map(ammo.at, range(0, 3001, 50))


def protection(vehicle, face):
    plates = [vehicle.plate(face, turret=turret) for turret in (False, True)]
    steep = [p.slope >= 45 and p.effective_mm >= 45 for p in plates]
    return [n for p in plates for n in (p.effective_mm, p.rounded, p.spaced)] + steep


def mean_shots(rules, range_m, face):
    """A row for each gun, with a number for each vehicle."""
    table = hd.kill_table(rules, GUNS, VEHICLES, range_m, face)
    return [[float(table[gun.id, each.id].mean_shots) for each in VEHICLES] for gun in GUNS]


FIGURES = [tuple(map(float, figures(gun))) for gun in GUNS]
BETTER_GUNS = [
    (a, b)
    for a, b in permutations(range(len(GUNS)), 2)
    if GUNS[a].shell == GUNS[b].shell and at_least(FIGURES[a], FIGURES[b])
]


@pytest.mark.parametrize(("rules", "ranges"), BY_FORMULA)
def test_in_all_the_armoury_a_better_gun_is_never_worse(rules, ranges):
    assert len(BETTER_GUNS) > 2000
    for range_m in ranges:
        rows = mean_shots(rules, range_m, "front")
        worse = [(a, b) for a, b in BETTER_GUNS if not at_least(rows[b], rows[a])]
        assert [(GUNS[a].id, GUNS[b].id) for a, b in worse] == [], range_m


@pytest.mark.parametrize(("rules", "ranges"), BY_FORMULA)
def test_in_all_the_armoury_thicker_armour_is_never_softer(rules, ranges):
    """Both articles give one value for every face, and TANKS! counts the target's gun in it."""
    one_value = rules.name in ("zone-damage", "tanks")
    for face in ("front",) if one_value else ("front", "side"):
        columns = list(zip(*mean_shots(rules, ranges[0], face), strict=True))
        plates = [protection(vehicle, face) for vehicle in VEHICLES]
        if rules.name == "tanks":  # more dice do not always help a target, so compare the values
            columns = [[rules.rate_vehicle(vehicle).fire] for vehicle in VEHICLES]
            plates = [[*p, v.punch_mm(500)] for p, v in zip(plates, VEHICLES, strict=True)]
        softer = [
            (VEHICLES[a].id, VEHICLES[b].id)
            for a, b in permutations(range(len(VEHICLES)), 2)
            if at_least(plates[a], plates[b])
            and VEHICLES[a].big_turret == VEHICLES[b].big_turret
            and not at_least(columns[a], columns[b])
        ]
        assert softer == [], face


@pytest.mark.parametrize("system", ["command-decision", "d10-location"])
def test_a_faster_gun_never_hits_less_often(system):
    rules = hd.resolver(system)
    guns = [gun for gun in GUNS if gun.shell not in ("he", "heat")]
    guns.sort(key=lambda gun: gun.ammo[gun.shell].at(500))
    for range_m in range(25, 3000, 50):
        odds = [rules.odds(hd.Shot(gun, "lorry", range_m)) for gun in guns]
        misses = [each["miss"] for each in odds if not each["no_shot"]]
        assert misses == sorted(misses, reverse=True), range_m
