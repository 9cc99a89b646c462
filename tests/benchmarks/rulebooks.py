"""The two example rulebooks, beside the same rules written by hand in icepool.

Run by hand, with the dev extra: python tests/benchmarks/rulebooks.py
"""

import sys
from fractions import Fraction
from functools import cache, partial

from icepool import Die, d6
from run import ROOT, race

import hulldown as hd
from hulldown.core.ratings import overlaid

FILE = ROOT / "docs/examples/rulebooks.yaml"
RANGE_M = 300
TWO_D6 = 2 @ d6
# A shot ends in a rank of harm and the count of the system's one counter.
MISS, NO_EFFECT, HURT, DESTROYED = (0, 0), (1, 0), (2, 1), (3, 0)
OUTCOMES = "miss", "no_effect", "suppressed", "destroyed"


def strike_and_save(part, strike, armour, he, soft):
    if he:
        blast = d6 + 3 * soft
        hit = blast.map(lambda n: NO_EFFECT if n < 6 else HURT if n < 8 else DESTROYED)
    else:
        net = part(successes, strike) - part(successes, armour)
        hit = net.map(lambda n: NO_EFFECT if n < 1 else (2, n) if n < 3 else DESTROYED)
    return (TWO_D6 >= 5).if_else(hit, MISS)


def successes(count):
    return count @ (d6 >= 5)


def bail_out(part, rate, save, firepower):
    def again(worst, bailed):
        if worst == 3:
            return worst, bailed
        once = part(one_throw, save, firepower, bailed)
        return once.map(lambda rank, now: (max(worst, rank), max(bailed, now)))

    die = part(one_throw, save, firepower, 0)
    for _ in range(rate - 1):
        die = die.map(again)
    return die


def one_throw(save, firepower, bailed):
    """`save` is what is added to that roll, or None for a soft target."""
    bail = (d6 <= 3).if_else(DESTROYED, HURT) if bailed else Die([HURT])
    passes = d6 >= firepower
    knock_out, fright = passes.if_else(DESTROYED, bail), passes.if_else(bail, NO_EFFECT)
    if save is None:
        return (d6 >= 4).if_else(knock_out, MISS)
    hit = d6.map(lambda n: knock_out if n + save < 0 else NO_EFFECT if n + save else fright)
    return (d6 >= 4).if_else(hit, MISS)


def firer_numbers(rules, gun):
    """None if there is no shot."""
    rated = overlaid(rules.derive_gun(gun, gun.shell), rules.given_for_round(gun, gun.shell))
    if (gun.ammo[gun.shell].max_range_m or RANGE_M) < RANGE_M:
        return None
    if rules.name == "strike-and-save":
        return rated.strike, gun.shell == "he"
    return rated.rate, rated.anti_tank.up_to(Fraction(RANGE_M, 25)), rated.firepower


def target_numbers(rules, target):
    return overlaid(
        rules.derive_vehicle(target), rules.given(target)
    ).armour.front, target.kind == "soft"


def die_for(name, part, firer, target):
    armour, soft = target
    if name == "strike-and-save":
        return part(strike_and_save, part, firer[0], armour, firer[1], soft)
    return part(bail_out, part, firer[0], None if soft else armour - firer[1], firer[2])


def new_cache():
    return cache(lambda work, *numbers: work(*numbers))


def one_shot():
    pools = {"guns": {"us-75": {"ratings": {"strike-and-save": {"strike": 20}}}}}
    pools["vehicles"] = {"kv-1": {"ratings": {"strike-and-save": {"armour": 20}}}}
    data, rows = hd.load(FILE, pools), []
    for name, gun, target, what in (
        ("bail-out", "us-75", "panzer-4h", "two shots"),
        ("strike-and-save", "uk-2pdr", "panzer-2b", "5 dice against 4"),
        ("strike-and-save", "us-75", "kv-1", "20 against 20"),
    ):
        rules, shot = hd.resolver(name, data=data), hd.Shot(gun, target, RANGE_M)
        numbers = firer_numbers(rules, data.guns[gun]), target_numbers(rules, data.vehicles[target])

        def ours(name=name, shot=shot):
            rules = hd.resolver(name, data=data)
            rules.plan_for(shot)
            return partial(rules.odds, shot)

        def theirs(name=name, numbers=numbers):
            die = die_for(name, new_cache(), *numbers)
            return {end: die.probability(end) for end in die}

        chances = {
            word: sum(p for end, p in theirs().items() if end[0] == n)
            for n, word in enumerate(OUTCOMES)
        }
        if chances != dict(ours()()):
            sys.exit(f"{name}: hulldown and icepool disagree")
        peer, own = race(201, lambda theirs=theirs: theirs, ours)
        rows.append((name, what, round(peer * 1e6), round(own * 1e6), peer / own))
    columns = "system", "shot", "icepool us", "ours us", "x faster"
    return hd.Table("Exact odds of one shot, odds cache empty", columns, rows)


def kill_tables():
    # Under edition 3 no round is chosen, as the peer chooses none.
    data, rows = hd.load(FILE, edition=3), []
    guns, targets = list(data.guns.values()), [v for v in data.vehicles.values() if not v.stand]

    def ours(name):
        rules = hd.resolver(name, data=data)
        return lambda: [
            cell.chance for cell in hd.kill_table(rules, guns, targets, RANGE_M).values()
        ]

    def theirs(name):
        return partial(peer_table, hd.resolver(name, data=data), guns, targets)

    for name in data.systems:
        if ours(name)() != theirs(name)():
            sys.exit(f"{name}: hulldown and icepool disagree")
        peer, own = race(11, partial(theirs, name), partial(ours, name))
        rows.append((name, peer * 1e3, own * 1e3, peer / own))
    title = f"{len(guns)} guns at {len(targets)} vehicles"
    return hd.Table(title, ("system", "icepool ms", "ours ms", "x faster"), rows)


def peer_table(rules, guns, targets):
    part, lines = new_cache(), [target_numbers(rules, target) for target in targets]

    @cache
    def chance(firer, target):
        return die_for(rules.name, part, firer, target).marginals[0].probability(3) if firer else 0

    row = cache(lambda firer: [chance(firer, target) for target in lines])
    return [cell for gun in guns for cell in row(firer_numbers(rules, gun))]


if __name__ == "__main__":
    print(one_shot(), kill_tables(), sep="\n\n")
