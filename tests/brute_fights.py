"""A fight worked out the slow way, straight from the manual and on public names alone.

Every unit keeps its place and its whole state, only wrecks are merged, and the two volleys
are multiplied out. It is the independent check on the solver.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import inf, prod

import attrs

import hulldown as hd

PLAIN = hd.Force("any")
SETTLED = 8  # no fight that is checked here changes after this round


def at(value, round, otherwise):
    """A field's value in a round, and the round in which it came in."""
    values = value if hasattr(value, "items") else {1: value}
    since = max((key for key in values if key <= round), default=None)
    return (otherwise, 0) if since is None else (values[since], since)


class Unit:
    """A group that gives a field's default is taken to give nothing."""

    def __init__(self, rules, member, group, force):
        self.data, self.owners = rules.data, (group, force)
        self.entry, self.start = rules.data.find(member[0]), rules.state_of(member[1])

    def has(self, field, round=1):
        value = usual = getattr(PLAIN, field)
        for owner in reversed(self.owners):
            if getattr(owner, field) != usual:
                value, _ = at(getattr(owner, field), round, value)
        return value

    def conditions(self, role, round):
        known = self.data.conditions
        for owner in self.owners:
            given, since = at(owner.conditions, round, ())
            is_new = round == max(since, self.has("arrives"))
            for name in self.data.in_force(given):
                if known[name].of == role and (is_new or not known[name].once):
                    yield name

    def exposed(self, round):
        return round >= self.has("arrives") + self.has("hidden")

    def guns(self, round):
        guns, named = getattr(self.entry, "guns", [self.entry]), self.has("gun")
        ids = [gun.id for gun in guns] if named == "best" else [named]
        covered = "hull-down" in self.conditions("target", round)
        if covered and isinstance(self.entry, hd.Vehicle) and self.entry.armour.turret:
            return [id for id in ids if id not in self.entry.hull_guns]
        return ids


def units_in(rules, force):
    for each in force.units:
        group, members = (each, each.units) if isinstance(each, hd.Force) else (force, [each])
        yield from (Unit(rules, member, group, force) for member in members)


def harm(state):
    pairs = zip(attrs.astuple(state), attrs.astuple(type(state)()), strict=True)
    return sum(abs(now - fresh) for now, fresh in pairs)


def aiming(rules):
    """The rules, with the roll to hit and the die for cover that a fight lends them."""
    if not rules.starts_from_hit or rules.options.get("to_hit") is False:
        return rules
    lent = {"to_hit": "d10-location"}
    if rules.name == "ap-ratio":
        lent["stopped_by_cover"] = {"front": 4, "side": 5, "rear": 4}
    return hd.resolver(type(rules), data=rules.data, **rules.options, **lent)


def brute_fight(rules, first, second, range_m=500, order="simultaneous", aim="threat", rounds=None):
    """The chance of each ending and of each side's survivors, and the mean rounds begun."""
    rules, forces = aiming(rules), (first, second)
    sides = [list(units_in(rules, force)) for force in forces]
    if aim == "threat":
        sides = [sorted(units, key=lambda u: (u.entry.id, -harm(u.start))) for units in sides]
    wreck = rules.state_of(hd.UnitState(destroyed=True))
    ranges = range_m if isinstance(range_m, list) else [range_m]

    @cache
    def shot(side, firer, target, round, own=None):
        ours, theirs = sides[side][firer], sides[1 - side][target]
        offsets = ours.has("offset_m", round) + theirs.has("offset_m", round)
        plain = hd.Shot(
            ours.entry,
            theirs.entry,
            max(0, ranges[min(round, len(ranges)) - 1] + offsets),
            aspect=ours.has("strikes", round) or theirs.has("aspect", round),
            conditions=[*ours.conditions("firer", round), *theirs.conditions("target", round)],
            ammo=ours.has("ammo"),
            firer_state=own,
        )
        shots = [plain.but(gun=gun) for gun in ours.guns(round)]
        able = [each for each in shots if not rules.odds(each)["no_shot"]]
        best = min(able, key=lambda s: slowness(s, theirs.start), default=None)
        return best and best.but(ammo=rules.odds(best, theirs.start).ammo)

    @cache
    def slowness(shot, state=None):
        if shot is None:
            return inf, 0
        return hd.shots_to_kill(rules, shot, state).mean, -rules.odds(shot, state).out_of_action

    @cache
    def is_choice(side, firer, target, round):
        enemy, fresh = sides[1 - side][target], shot(side, firer, target, round)
        if not (enemy.exposed(round) and fresh):
            return False
        harms = aim == "threat" and rules.odds(fresh, enemy.start).states.keys() != {enemy.start}
        return harms or hd.shots_to_kill(rules, fresh).ever > 0

    @cache
    def may_fire(side, firer, round):
        unit, enemies = sides[side][firer], range(len(sides[1 - side]))
        limit = unit.has("shots")
        if limit is None:
            limit = getattr(unit.entry, "guns", [unit.entry])[0].shots or inf
        earlier = range(unit.has("arrives"), round) if limit < inf else ()
        used = sum(any(is_choice(side, firer, n, then) for n in enemies) for then in earlier)
        return round >= unit.has("arrives") and used < limit

    @cache
    def threat(side, firer, target, round, own, theirs):
        """A key that sorts the greatest threat first, or None if the shot would change nothing."""
        if not odds(side, firer, target, round, own, theirs):
            return None
        coming = [n for n, u in enumerate(sides[side]) if u.has("arrives") <= (rounds or inf)]
        means = [slowness(shot(1 - side, target, n, round, unharmed(theirs)))[0] for n in coming]
        danger = 1 / min(means) if may_fire(1 - side, target, round) else 0
        reckoned = shot(side, firer, target, round, unharmed(own))
        if reckoned and hd.shots_to_kill(rules, reckoned, theirs).ever > 0:
            mean, _ = slowness(reckoned, theirs)
            return 0, -danger / mean, mean
        harms = odds(side, firer, target, round, own, theirs).keys() != {theirs}
        return (1, -danger, 0) if harms else None

    def unharmed(state):
        return type(state)(turret_disabled=state.turret_disabled)

    @cache
    def odds(side, firer, target, round, own, theirs):
        fates, fired = Counter(), shot(side, firer, target, round, own)
        found = fired and rules.odds(fired, theirs)
        for state, chance in found.states.items() if fired and not found["no_shot"] else ():
            fates[wreck if state.out_of_action else state] += float(chance)
        return fates

    def broken(side, states):
        lost = sum(state.out_of_action for state in states)
        return 100 * lost >= forces[side].breaks_at * len(states)

    @cache
    def volley(side, firers, targets, round):
        def choices(firer, states):
            up = [n for n, state in enumerate(states) if not state.out_of_action]
            if aim != "threat":
                return [n for n in up if is_choice(side, firer, n, round)]
            exposed = [n for n in up if sides[1 - side][n].exposed(round)]
            keys = {n: threat(side, firer, n, round, firers[firer], states[n]) for n in exposed}
            return sorted(filter(keys.get, keys), key=keys.get)

        spread, fired = {targets: 1}, 0
        for firer, own in enumerate(() if broken(side, firers) else firers):
            at_first = choices(firer, targets) if may_fire(side, firer, round) else []
            if not any(odds(side, firer, n, round, own, targets[n]) for n in at_first):
                continue
            before, spread = spread, Counter()
            for states, chance in before.items():
                aimed = [at_first[fired % len(at_first)]]
                aimed = aimed if aim == "spread" else choices(firer, states)[:1]
                if not aimed or states[n := aimed[0]].out_of_action:
                    spread[states] += chance
                    continue
                fates = odds(side, firer, n, round, own, states[n]) or {states[n]: 1}
                for state, share in fates.items():
                    spread[(*states[:n], state, *states[n + 1 :])] += chance * share
            fired += 1
        return spread

    @cache
    def recovery(state):
        fates, waiting = Counter(), [((), 1)]
        for faces, ways in waiting:
            try:
                fates[rules.end_turn(state, hd.ScriptedDice(faces))] += 1 / ways
            except hd.NeedDice as need:
                waiting += [((*faces, n + 1), ways * need.sides) for n in range(need.sides)]
        return list(fates.items())

    @cache
    def recovered(states):
        paths = product(*map(recovery, states))
        return [(tuple(s for s, _ in path), prod(p for _, p in path)) for path in paths]

    @cache
    def one_round(ones, twos, round):
        after = Counter()
        for twos_hit, chance in volley(0, ones, twos, round).items():
            answering = twos if order == "simultaneous" else twos_hit
            for ones_hit, reply in volley(1, answering, ones, round).items():
                for (one, p), (two, q) in product(recovered(ones_hit), recovered(twos_hit)):
                    after[one, two] += chance * reply * p * q
        return after

    start = tuple(tuple(unit.start for unit in units) for units in sides)
    going, ended, length, round = {start: 1.0}, Counter(), 0, 0
    while round != rounds and sum(going.values()) > 1e-12:
        round += 1
        before, going, now = going, Counter(), min(round, SETTLED)
        for pair, chance in before.items():
            over = broken(0, pair[0]) or broken(1, pair[1])
            if over or all(one_round(*pair, n).keys() == {pair} for n in range(now, SETTLED + 1)):
                ended[pair] += chance
            elif chance > 1e-16:
                length += chance
                for after, share in one_round(*pair, now).items():
                    going[after] += chance * share
    ended.update(going)
    endings = dict.fromkeys(["undecided", "first", "second", "both"], 0)
    survivors = {"first": Counter(), "second": Counter()}
    for pair, chance in ended.items():
        endings[list(endings)[2 * broken(0, pair[0]) + broken(1, pair[1])]] += chance
        for side, units, states in zip(survivors, sides, pair, strict=True):
            left = (u.entry.id for u, s in zip(units, states, strict=True) if not s.out_of_action)
            survivors[side][tuple(sorted(left))] += chance
    return endings, survivors, length
