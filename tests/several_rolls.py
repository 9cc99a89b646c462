"""Plug-ins of the usual kinds, with several rolls and plain modifiers, and no code for paper."""

import random

import hulldown as hd

HARDER = {"hull-down": 1, "woods": 1, "target-moved": 1, "green": 1, "veteran": -1}
MISS, NO_EFFECT = hd.Outcome.MISS, hd.Outcome.NO_EFFECT


class ThreeDice(hd.Resolver):
    """A d6 to hit, on which a 1 always misses; a d6 to pierce; and a d6 for the harm."""

    name, takes_guns, modifiers = "three-dice", True, HARDER

    def plan(self, shot, sheet):
        _, base = shot.column(hd.Row({300: 2, 700: 3, 1200: 5}), 1, "m")
        needed = sheet.total("to hit", ("range", base), *sheet.modifiers(self.modifiers))
        punch = sheet.note("punch", int(shot.gun.ammo[shot.shell].at(500) // 25))
        armour = sheet.note("armour", int(shot.target.plate(shot.face).effective_mm // 20))
        return needed, 4 + armour - punch

    def throw(self, plan, state, dice):
        needed, through = plan
        if (roll := dice.roll("to hit", 6)) == 1 or roll < needed:
            return MISS, state
        if dice.roll("to pierce", 6) < through:
            return NO_EFFECT, state
        return self.harm(dice.roll("harm", 6), state)

    def harm(self, roll, state):
        if roll >= 5:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        if roll >= 3:
            return hd.Outcome.IMMOBILISED, state.but(immobilised=True)
        return NO_EFFECT, state


class TwoPairs(ThreeDice):
    """2d6 to hit; 2d6 to pierce, on which a 12 always does; and cover also lessens the harm."""

    name = "two-pairs"

    def plan(self, shot, sheet):
        needed, through = super().plan(shot, sheet)
        if needed > 7:
            raise hd.NoShot("too hard")
        return needed + 5, through + 3, sheet.note("cover", int(sheet.under("hull-down")))

    def throw(self, plan, state, dice):
        needed, through, cover = plan
        if dice.roll("to hit", 6, 2) < needed:
            return MISS, state
        if (roll := dice.roll("to pierce", 6, 2)) != 12 and roll < through:
            return NO_EFFECT, state
        return self.harm(dice.roll("harm", 6) - cover, state)


class Buckets(ThreeDice):
    """Far too many dice to list."""

    name = "buckets"

    def throw(self, plan, state, dice):
        needed, through = plan
        hits = sum(dice.roll("to hit", 6) >= needed for _ in range(3))
        lead = dice.pair_off(("strikes", 2 + hits), ("saves", max(1, through)), 6) if hits else 0
        return self.harm(4 + lead if hits else 0, state)


def generated(seed):
    """Two or three rolls in a row, high or low, with natural rolls and modifiers on any of them."""
    rng, rolls = random.Random(seed), []
    for reads in ["range", *rng.choices(["gun", "target", "both"], k=rng.randint(1, 2))]:
        count, sides = rng.choice([(1, 6), (1, 10), (2, 6)])
        names = rng.sample(sorted(HARDER), 4 if reads == "range" else rng.choice([0, 2]))
        modifiers = {name: rng.choice([1, 1, -1, 2]) for name in names}
        naturals = dict(rng.sample([(count, False), (count * sides, True)], rng.randrange(3)))
        rolls.append((count, sides, reads, modifiers, naturals, rng.random() < 0.25))

    class Generated(hd.Resolver):
        name, takes_guns = "generated", True

        def plan(self, shot, sheet):
            gun = 2 - int(shot.gun.ammo[shot.shell].at(500) // 40)
            target = int(shot.target.plate(shot.face).effective_mm // 30) - 1
            found = {"gun": gun, "target": target, "both": gun + target}
            _, found["range"] = shot.column(hd.Row({300: -1, 700: 0, 1200: 2}), 1, "m")
            return tuple(
                sheet.total(reads, ("base", n * sides // 2 + found[reads]), *sheet.modifiers(mods))
                for n, sides, reads, mods, _, _ in rolls
            )

        def throw(self, plan, state, dice):
            for name, needed, (count, sides, *_, naturals, low) in zip(
                "abc", plan, rolls, strict=False
            ):
                total = dice.roll(f"roll {name}", sides, count)
                total = count * sides + count - total if low else total
                if not naturals.get(total, total >= needed):
                    return MISS, state
            return hd.Outcome.DESTROYED, state.but(destroyed=True)

    return Generated
