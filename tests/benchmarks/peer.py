"""Kill tables as someone who knew icepool well would make them, with no help from the engine.

Each gun and target is rated once, by the system's own formulas. Each gun's range is looked up once
a table, and every die and part of a die is cached. As in hulldown, a cell's die has all of the
shot's outcomes, and what is read off it is the chance of a kill.
"""

from fractions import Fraction
from functools import cache
from itertools import repeat
from operator import add, sub

import icepool
import oracle
from icepool import d6, d10

from hulldown.core.ratings import overlaid
from hulldown.systems.command_decision import CommandDecisionPlan
from hulldown.systems.tanks import TanksPlan
from hulldown.systems.zone_damage import ZonePlan

NEVER = Fraction(0)


def kill_tables(rules, guns, targets, ranges_m):
    """Every cell of every table, in the order of hulldown's."""
    rated_guns = [overlaid(rules.derive_gun(gun, gun.shell), rules.given(gun)) for gun in guns]
    rated = [overlaid(rules.derive_vehicle(target), rules.given(target)) for target in targets]
    oracle.pairs_evaluator.cache_clear()
    row_of, cells = ROWS[rules.name](rules.table, targets, rated), []
    for range_m in ranges_m:
        for gun, ratings in zip(guns, rated_guns, strict=True):
            reach = gun.ammo[gun.shell].max_range_m
            row = row_of(gun, ratings, range_m) if reach is None or range_m <= reach else None
            cells += row or [NEVER] * len(targets)
    return cells


def with_blast(table, targets):
    """A function that gives, for each target, a gun's rating or what HE has in its place."""
    soft = [table.blast.get("vehicle") if each.kind == "soft" else None for each in targets]
    return lambda gun, own: [he or own for he in soft] if gun.shell == "he" else repeat(own)


def kills(die_for):
    return cache(lambda *numbers: die_for(*numbers).probability("destroyed"))


def crossfire(table, targets, rated):
    chance, arms = kills(oracle.crossfire), [each.arm.front for each in rated]
    each = with_blast(table, targets)
    return lambda gun, ratings, _: list(map(chance, map(add, each(gun, ratings.gun), arms)))


def spearhead(table, targets, rated):
    chance, defences = kills(oracle.spearhead), [each.defence.front for each in rated]
    each = with_blast(table, targets)

    def row(gun, ratings, range_m):
        if ratings.range is None or range_m <= ratings.range * table.metres_per_inch:
            return list(map(chance, map(sub, each(gun, ratings.attack), defences)))
        return None

    return row


def command_decision(table, targets, rated):
    armours, each = [each.armour.front for each in rated], with_blast(table, targets)
    chance = kills(lambda aim, lead: oracle.command_decision(CommandDecisionPlan(aim, lead, 0)))

    def row(gun, ratings, range_m):
        aim = ratings.to_hit.up_to(range_m / Fraction(table.metres_per_inch))
        leads = map(sub, each(gun, ratings.penetration), armours)
        return aim and [chance(aim, lead) for lead in leads]

    return row


def zone_damage(table, targets, rated):
    weights, each = [each.weight for each in rated], with_blast(table, targets)

    @cache
    def chance(firer, steps, target):
        to_hit = table.chance[firer] - table.loss_per_step * steps
        defence, points = table.defence[target].front, table.damage_points[target]
        plan = ZonePlan(to_hit, defence, table.damage[firer][target], points)
        return oracle.zone_points(plan).probability(">=", points)

    def row(gun, ratings, range_m):
        steps = range_m // (table.range_step * table.metres_per_inch)
        return list(map(chance, each(gun, ratings.weight), repeat(steps), weights))

    return row


def tanks(table, targets, rated):
    chance = kills(lambda *numbers: oracle.tanks(TanksPlan(*numbers)))
    defences, each = [each.fire for each in rated], with_blast(table, targets)

    def row(gun, ratings, range_m):
        reach = ratings.fire * table.metres_per_edge
        aim = table.hits_near if 2 * range_m <= reach else table.hits_far
        pools = each(gun, ratings.fire)
        return range_m <= reach and list(map(chance, repeat(aim), pools, defences))

    return row


def ap_ratio(table, targets, rated):
    plates = [[t.plate("front", turret=on).effective_mm for on in (True, False)] for t in targets]

    @cache
    def table_i(mm, plate, less):
        ratio = Fraction(mm, plate) if plate else max(table.kill_scores)
        return max(table.least_score, table.kill_scores.reached(ratio) + less)

    @cache
    def scores(gun):
        mm, chart = gun.ammo[gun.shell].at(table.rated_at_m), table.chart
        less = table.no_explosive.get(gun.shell, 0)
        less += table.small_shell * (gun.calibre_mm < table.small_shell_mm)
        printed, small, found = chart.scores.get(gun.id, {}), chart.small_targets.get(gun.id), []
        for target, ratings, (turret, hull) in zip(targets, rated, plates, strict=True):
            if cell := printed.get(target.id) or (ratings.small_target and small):
                both = [int(score) for score in cell.split("/")[0].split("-")]
            else:
                both = [table_i(mm, turret, less), table_i(mm, hull, less)]
            found.append((both[0], both[-1] + table.weak_spot * ("front" in target.weak_spots)))
        return found

    @cache
    def effect(highest, disabling, part):
        crew = (d6 <= getattr(table.bail_out, part)).if_else("abandoned", f"{part} disabled")
        harm = oracle.TWO_D6.map(lambda n: (n <= highest) + (n <= highest - disabling))
        return harm.map({0: "no effect", 1: crew, 2: "destroyed"})

    @cache
    def chance(turret, hull, disabling):
        parts = effect(turret, disabling, "turret"), effect(hull, disabling, "hull")
        die = (d6 <= table.turret_on["front"]).if_else(*parts)
        return die.probability("destroyed") + die.probability("abandoned")

    def row(gun, ratings, range_m):
        disabling = ratings.immobilising_rolls
        if ratings.kill_score is not None:
            return [chance(ratings.kill_score, ratings.kill_score, disabling)] * len(targets)
        band = table.range_bands.up_to(range_m) or table.beyond
        added = band.any_shell + band.small_shell * (gun.calibre_mm < table.small_shell_mm)
        return [chance(turret - added, hull - added, disabling) for turret, hull in scores(gun)]

    return row


def d10_location(table, targets, rated):
    numbers = {}  # each distinct card has a number, which is quick to hash
    cards = [numbers.setdefault((each.locations, each.front), len(numbers)) for each in rated]
    by_number = list(numbers)
    to_hit = d10.map({10: d10.map(lambda backup: 10 + max(0, backup - table.backup_from + 1))})
    hits = cache(lambda aim: to_hit.map(lambda total: sum(total >= needed for needed in aim)))
    on_a_d6 = cache(icepool.Die)
    one_of = cache(lambda spots: icepool.Die(list(map(on_a_d6, spots))).simplify())

    @cache
    def harms(shell, listed, part, cell):
        """For each face of the d6: 0 is no effect, 1 immobilises and 2 destroys."""
        losses = table.variable_penetration[shell].reached(listed)
        less = cell.sloped * table.sloped.get(shell, 0) + cell.spaced * table.spaced.get(shell, 0)
        left = [listed - losses[max(0, n + table.rounded * cell.rounded)] for n in range(1, 7)]
        harm = 1 if (cell.part or part) == "track" else 2
        return tuple(harm * (max(0, n - less) >= cell.cm) for n in left)

    @cache
    def one_hit(shell, listed, card):
        spots = zip(*by_number[card], strict=True)
        return one_of(tuple(sorted(harms(shell, listed, *spot) for spot in spots)))

    worst = cache(lambda count, one: one.highest(count) if count else -1)
    several = cache(lambda aim, one: hits(aim).map(lambda n: worst(n, one)).probability(2))
    chance = cache(lambda aim, shell, listed, card: several(aim, one_hit(shell, listed, card)))

    def row(gun, ratings, range_m):
        table_mm, shell = range_m / Fraction(table.metres_per_mm), gun.shell
        aim, listed = ratings.to_hit.up_to(table_mm), ratings.penetration[shell].up_to(table_mm)
        return aim and listed is not None and [chance(aim, shell, listed, card) for card in cards]

    return row


ROWS = {
    "ap-ratio": ap_ratio,
    "spearhead": spearhead,
    "command-decision": command_decision,
    "zone-damage": zone_damage,
    "d10-location": d10_location,
    "crossfire": crossfire,
    "tanks": tanks,
}
