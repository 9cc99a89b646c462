"""Made-up rulebooks of every shape, and a player of them that uses no part of the library.

The player reads the YAML's own dicts, and tries every face of every die.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

ORDER = ["miss", "no_effect", "suppressed", "damaged", "immobilised", "destroyed"]
TESTS = ["woods", "green", "round.he", "round.ap", "face.rear", "target.gun", "target.soft"]
TESTS += ["target.open", "firer.tank", "firer.gun", "target.anti-tank-gun"]


class ByHand:
    """`numbers` has a shot's ratings and the firer's counters, and `true` the tests that hold."""

    def __init__(self, system, numbers, true):
        self.system, self.numbers, self.true = system, numbers, true

    def odds(self, counters):
        """By (word, counters, immobilised, destroyed)."""
        state = tuple(sorted(counters.items())), False, False
        return self.repeated(next(iter(self.system["rolls"])), state, {})

    def value(self, terms, state, totals):
        known = self.numbers | totals | {f"target.{name}": n for name, n in state[0]}
        signed = ((-1, t[1:]) if t[0] == "-" else (1, t) for t in map(str, terms))
        return sum(sign * (int(t) if t.isdigit() else known[t]) for sign, t in signed)

    def holds(self, test, state):
        counted = self.numbers | {f"target.{name}": n for name, n in state[0]}
        return test in self.true or counted.get(test, 0) > 0

    def worse(self, *words):
        effects = self.system["effects"]
        counts_as = {name: effect["counts_as"] for name, effect in effects.items()}
        return max(words, key=lambda w: (ORDER.index(counts_as.get(w, w)), w in effects))

    def repeated(self, step, state, totals):
        if step not in self.system["rolls"]:
            return self.suffered(step, state, totals)
        now = Counter({("miss", *state): Fraction(1)})
        for _ in range(self.value(self.system["rolls"][step].get("times", [1]), state, totals)):
            before, now = now, Counter()
            for (worst, *left), chance in before.items():
                once = {(worst, *left): 1} if left[2] else self.rolled(step, tuple(left), totals)
                for (word, *after), share in once.items():
                    now[self.worse(worst, word), *after] += chance * share
        return now

    def rolled(self, name, state, totals):
        roll = self.system["rolls"][name]
        for test, step in roll.get("instead", {}).items():
            if self.holds(test, state):
                return self.repeated(step, state, totals)
        ends = Counter()
        for (total, step), chance in self.thrown(roll, state, totals).items():
            for end, share in self.repeated(step, state, totals | {name: total}).items():
                ends[end] += chance * share
        return ends

    def thrown(self, roll, state, totals):
        tests = roll.get("modifiers", {}) | {
            f"face.{f}": n for f, n in roll.get("aspect", {}).items()
        }
        added = self.value(roll.get("add", []), state, totals)
        added += sum(n for test, n in tests.items() if self.holds(test, state))
        natural, again = roll.get("natural", {}), roll.get("reroll", [])
        count, sides = (int(n or 1) for n in roll.get("dice", "0d1").split("d"))
        faces = range(1, sides + 1)

        def read(total):
            total = min(max(total, roll.get("least", -9999)), roll.get("most", 9999))
            results = roll.get("results", {0: roll.get("then")})
            return total, results[max([n for n in results if n <= total] or [min(results)])]

        if "count" in roll:
            needs = self.value(roll["needs"], state, totals)
            worth = {face: natural.get(face, int(face + added >= needs)) for face in faces}
            twice = {f for f in faces if f in again or ("miss" in again and worth[f] < 1)}
            die = [worth[b if a in twice else a] for a in faces for b in (faces if twice else [0])]
            pools = product(die, repeat=max(0, self.value(roll["count"], state, totals)))
            ends = [read(sum(pool)) for pool in pools]
        else:
            bares = [sum(dice) for dice in product(faces, repeat=count)]
            end = {n: (read(n + added)[0], natural.get(n, read(n + added)[1])) for n in bares}
            ends = [end[b if {a, end[a][1]} & {*again} else a] for a in bares for b in bares]
        return {end: Fraction(n, len(ends)) for end, n in Counter(ends).items()}

    def suffered(self, step, state, totals):
        effect = self.system["effects"].get(step, {"counts_as": step})
        counters, word, outcome = dict(state[0]), step, effect["counts_as"]
        dead = outcome == "immobilised" and "target.gun" in self.true
        for name, terms in effect.get("add", {}).items():
            rule, added = self.system["counters"][name], self.value(terms, state, totals)
            counters[name] = min(max(counters[name] + added, 0), rule["most"])
            limit = {True: rule["most"], False: 999, **self.numbers}[rule["destroys"]]
            dead |= added > 0 and counters[name] >= max(limit, 1)
        if dead and outcome != "destroyed":
            word = outcome = "destroyed"
        left = tuple(sorted(counters.items())), state[1] or outcome == "immobilised"
        if outcome == "destroyed" or "then" not in effect:
            return {(word, *left, outcome == "destroyed"): Fraction(1)}
        ends = Counter()
        for (later, *after), chance in self.repeated(
            effect["then"], (*left, False), totals
        ).items():
            ends[self.worse(word, later), *after] += chance
        return ends


def made_up(draw):
    """A small system that may use any key. Some add a total that may not have been thrown."""

    def some(items, most):
        return draw.sample(items, draw.randint(0, min(most, len(items))))

    def terms(known, fewest):
        return [
            draw.choice(["", "", "-"]) + draw.choice(known) for _ in range(draw.randint(fewest, 2))
        ]

    names, counters = list("abcd"[: draw.randint(2, 4)]), ["pins", "burns"][: draw.randint(1, 2)]
    counted = [f"{whose}.{name}" for whose in ("firer", "target") for name in counters]
    rolls, effects = {}, {}
    for place, name in enumerate(names):
        known = ["1", "punch", "armour", *counted, *names[:place], *names[:place]]
        later, effect = names[place + 1 :], f"hurt {name}"
        effects[effect] = {
            "counts_as": draw.choice(ORDER[:-1]),
            "add": {counter: terms([*known, name], 1) for counter in some(counters, 2)},
            **({"then": later[0]} if later and draw.random() < 0.4 else {}),
        }
        steps = [*later[:1], effect, *draw.choices([*later, "miss", "no_effect", *ORDER[-2:]], k=2)]
        draw.shuffle(steps)
        roll = rolls[name] = {
            "instead": {test: draw.choice(steps) for test in some(TESTS + counted, 1)},
            "add": terms(known, 0),
            "modifiers": {test: draw.choice([-1, 1]) for test in some(TESTS + counted, 3)},
            "aspect": dict.fromkeys(some(["front", "rear"], 1), 1),
            **dict(some([("least", 0), ("most", 3)], 2)),
            "results": dict(enumerate(steps)),
        }
        if later and draw.random() < 0.2:
            roll["then"] = later[0]
            del roll["results"], effects[effect]
            roll["instead"] = dict.fromkeys(roll["instead"], later[-1])
        if draw.random() < 0.3:
            roll["times"] = draw.choice(
                [[2], ["punch"], ["1", f"-{counted[-1]}"], names[:place][-1:] or [1]]
            )
        if (sort := draw.random()) < 0.4:
            roll |= {
                "dice": "d3",
                "count": [draw.choice(known[:3] + names[:place])],
                "needs": [2, *terms(known, 0)],
            }
            roll |= {
                "natural": dict(some([(1, -1), (3, 2)], 2)),
                "reroll": some([1, "miss"], 1),
                "most": 3,
            }
        elif sort < 0.8:
            results = list(roll.get("results", {0: "miss"}).values())
            roll |= {
                "dice": draw.choice(["d3", "2d2"]),
                "natural": dict(some([(2, results[0])], 1)),
            }
            roll |= {"reroll": some([3, results[-1]][: 1 + ("results" in roll)], 1), "most": 3}
    return {
        "gun": {"punch": {"default": 2}},
        "vehicle": {"armour": {"default": 1}, "nerve": {"default": draw.randint(0, 2)}},
        "counters": {
            name: {"most": draw.randint(2, 3), "destroys": draw.choice([True, False, "nerve"])}
            for name in counters
        },
        "rolls": rolls,
        "effects": effects,
    }
