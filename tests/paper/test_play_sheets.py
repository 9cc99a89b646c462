import pickle
import random
import re
from functools import partial
from itertools import product

import pytest
from player import Player, makes
from support import SIX_KINDS, SYSTEMS, Pins, Strict, kill, plug_in

import hulldown as hd

FIRST, SECOND = ["panther", "de-75-pak", "fr-75-he"], ["sherman", "char-b1-bis", "lorry"]
ASPECTS = ["front", "left", "right", "rear"]


# Each of these is a sheet's order of rolls, followed to the letter. `d(sides)` throws a die.
def crossfire(p, d, state):
    face = "side" if p.aspect in ("left", "right") else p.aspect
    throw, needed = d(6) + d(6), int(p.rating("GUN", "GUN #")) + int(p.target[f"ARM: {face}"])
    hit = throw >= needed + p.added("GUN + ARM") or throw >= p.told("# or more always")
    return state.but(destroyed=hit and throw > p.told("# or less always"))


def spearhead(p, d, state):
    die, face = d(6), "side" if p.aspect in ("left", "right") else p.aspect
    total = die + int(p.rating("attack", "attack #")) - int(p.target[f"defence: {face}"])
    total += p.added("the total")
    if die <= p.told("natural #") or total < p.told("# or more suppresses"):
        return state
    if total >= p.told("# or more destroys"):
        return state.but(destroyed=True)
    count = state.suppressions + 1
    return state.but(suppressions=count, destroyed=count >= p.told("# suppressions"))


def command_decision(p, d, state):
    face = "side" if p.aspect in ("left", "right") else p.aspect
    if d(10) > int(p.gun["to hit, d10 or less"]) + p.added("the number to hit"):
        return state
    if d(10) + int(p.rating("penetration", "penetration #")) <= int(p.target[f"armour: {face}"]):
        return state
    return state.but(hits=state.hits + 1, destroyed=state.hits + 1 >= p.told("# penetrating"))


def zone_damage(p, d, state):
    toss, to_hit = d(100), int(p.gun["to hit, d100 or less"]) + p.added("the number to hit")
    if (weight := p.rating("class", r"the class (\w+)")) != p.gun["class"]:
        to_hit += p.told(f"between .*?{weight} #") - p.told(f"between .*?{p.gun['class']} #")
    if toss > to_hit:
        return state
    defence = p.target["defence: front" if p.aspect == "front" else "defence: side, rear"]
    damage = int(p.chart("Damage")[weight][p.target["class"]])
    damage += state.damage + (toss - int(defence) <= to_hit / 2) * p.told("does # more")
    return state.but(damage=damage, destroyed=damage >= int(p.target["damage points"]))


def hits_on_a_d6(p, d):
    return d(6) >= int(p.gun["to hit, d6 or more"]) + p.added("the number to hit")


def tanks(p, d, state):
    if not hits_on_a_d6(p, d):
        return state
    more = int(p.target.get("more dice for the firer", "-").replace("-", "0"))
    ours = sorted((d(6) for _ in range(int(p.rating("dice", "# dice")) + more)), reverse=True)
    theirs = sorted((d(6) for _ in range(int(p.target["dice"]))), reverse=True)
    lead = sum((a > b) - (a < b) for a, b in zip(ours, theirs, strict=False))
    if lead == 0 and (most := p.told("# destroy")):
        return state.but(hits=state.hits + 1, destroyed=state.hits + 1 >= most)
    return state.but(destroyed=lead > 0)


def hits_on_a_d10(p, d):
    numbers = [int(n) + p.added("each number to hit") for n in p.gun["to hit, d10"].split("/")]
    if (total := d(10)) == 10 and any(10 < n <= p.told("so on up to #") for n in numbers):
        total += max(0, 1 + d(10) - p.told("# makes 11"))
    return sum(total >= n for n in numbers)


def d10_location(p, d, state):
    listed, shell = int(p.gun["penetration, cm"]), p.shell
    losses = {
        int(die): [cm for of, n, cm in row if shell in of.split(", ") and makes(n, listed)][-1]
        for _, (die,), row in p.rows("Variable penetration")
    }
    card = [
        (heading.split()[-1], *each.split(": "))
        for heading, cell in p.target.items()
        for each in cell.split("; ")
        if cell != "-"
    ]
    for _ in range(hits_on_a_d10(p, d)):
        location = d(10)
        ((part, armour),) = ((part, cm) for part, rolls, cm in card if makes(rolls, location))
        die = d(6) + ("r" in armour) * p.told("r: # on the d6")
        left = listed - int(losses[die])
        left -= sum(p.told(rf"{kind}: [^.]*\b{shell} loses #") or 0 for kind in {*armour} & {*"sx"})
        if max(0, left) >= int(armour.lstrip("srx")) and (part == "turret" or not p.hull_down):
            if part != "track":
                return state.but(destroyed=True)
            state = state.but(immobilised=True)
    return state


def ap_ratio(p, d, state):
    if "fixed" in p.gun.get("mount", "") and {"target-moved", "target-fast"} & p.held:
        return state
    lent = hits_on_a_d10 if "to hit, d10" in p.gun else hits_on_a_d6
    face = "side" if p.aspect in ("left", "right") else p.aspect
    spans = p.chart("Location")
    turret_on = int(spans["hits the turret up to"][face])
    stopped_on = p.hull_down and spans.get("cover stops it up to", {}).get(face)
    for _ in range(1 if "starts from a hit" in p.words else lent(p, d)):
        if stopped_on and d(6) <= int(stopped_on):
            continue
        turret = d(6) <= turret_on + p.added("the turret's numbers")
        destroys, disables, *marks = re.split("[/ ]", p.cross["turret" if turret else "hull"])
        total = d(6) + d(6) + int(p.gun["add to the 2d6"]) + p.added("the 2d6")
        total += int(p.gun["add, in a cell with an r"]) if "r" in marks else 0
        if total <= int(destroys):
            return state.but(destroyed=True)
        if makes(disables, total):
            bails = d(6) <= p.told(r"# or less \(turret" if turret else r"# \(hull")
            state = state.but(turret_disabled=True) if turret else state.but(immobilised=True)
            state = state.but(abandoned=state.abandoned or bails)
    return state


HELPS = {"modifiers": {"veteran": 2, "firer-stationary": 1, "woods": -3}}
GAMES = [
    (crossfire, "crossfire", {}),
    (spearhead, "spearhead", {}),
    (spearhead, "spearhead", {"suppressions_to_destroy": 1, **HELPS}),
    (command_decision, "command-decision", HELPS),
    (zone_damage, "zone-damage", {"zone3_bonus": 30, "modifiers": {"veteran": 15, "woods": -20}}),
    (tanks, "tanks", {"side_armour": True, "damage": True}),
    (d10_location, "d10-location", {"backup_from": 8}),
    (ap_ratio, "ap-ratio", {"modifiers": {"woods": 1}}),
    (ap_ratio, "ap-ratio", {"to_hit": "d10-location"}),
    (ap_ratio, "ap-ratio", {"to_hit": "tanks"}),
    *(
        (play, play.__name__.replace("_", "-"), {"data": hd.load(hd.HOUSE_RULES)})
        for play in (crossfire, spearhead, command_decision, zone_damage, tanks, ap_ratio)
    ),
]


class Noted(hd.Dice):
    def __init__(self, seed):
        self.d = lambda sides, rng=random.Random(seed): rng.randint(1, sides)  # noqa: B008

    def faces(self, label, sides, count):
        return [self.d(sides) for _ in range(count)]


@pytest.mark.parametrize(("play", "system", "options"), GAMES)
def test_a_player_with_only_the_sheet_gets_the_results_of_resolve(play, system, options):
    rules, rng = hd.resolver(system, **options), random.Random(1)
    player, outcomes = Player(hd.play_sheet(rules, FIRST, SECOND)), set()
    pairs = [map(rules.data.find, p) for p in [*product(FIRST, SECOND), *product(SECOND, FIRST)]]
    pairs = [(f, t) for f, t in pairs if rules.takes_guns or isinstance(t, hd.Vehicle)]
    pairs = [(f, t) for f, t in pairs if f.id != "lorry"]
    conditions = sorted(set(rules.data.conditions) - {"green", "firer-full-move"})
    unit_m = rules.unit_m if rules.unit else 1
    for seed in range(400):
        firer, target = rng.choice(pairs)
        gun = rng.choice(getattr(firer, "guns", [firer]))
        shell, aspect = rng.choice(list(gun.ammo)), rng.choice(ASPECTS)
        # Whole table units fall on the edges of bands, where a mistake is likeliest.
        stride = unit_m * (1 if unit_m > 10 else 10 if unit_m == 1 else 25)
        range_m = stride * rng.randrange(int(rng.choice([800, 3200]) / stride))
        held = rng.sample(conditions, rng.randrange(4))
        shot = hd.Shot(firer, target, range_m, aspect=aspect, conditions=held, gun=gun, ammo=shell)
        result = rules.resolve(shot, Noted(seed))
        fires = player.aims(firer.name, gun, shell.upper(), target.name, aspect, range_m, held)
        player.soft = {"de-75-pak": "gun", "fr-75-he": "gun", "lorry": "soft vehicle"}.get(
            target.id
        )
        player.hull_down, fresh = "hull-down" in held, rules.state_of(None)
        assert (play(player, Noted(seed).d, fresh) if fires else fresh) == result.state, shot
        assert fires or result.outcome == "no_shot", shot
        outcomes.add(result.outcome)
    assert "no_shot" in outcomes and len(outcomes) >= 3


def test_modifiers_are_given_even_where_it_takes_two_to_leave_a_shot():
    options = {"data": hd.load(edition=1), "modifiers": {"veteran": 9, "woods": -9}}
    text = str(hd.play_sheet(hd.resolver("spearhead", **options), "kv-1", "kv-1"))
    assert re.search(r"woods .* the total: -9", text) and not re.search("  no shot", text)


def needed(sheet, **where):
    return [r for r in sheet.records() if all(r[key] == value for key, value in where.items())]


def test_the_articles_own_examples():
    old = hd.load(edition=1)
    sheet = hd.play_sheet(hd.resolver("crossfire", data=old), "su-76-field", "panzer-4h")
    gun = next(r for r in needed(sheet, column="GUN") if "76" in r["unit"] and "APHE" in r["round"])
    (arm,) = [r for r in needed(sheet, column="ARM: front") if "IV" in r["unit"]]
    assert [(r["value"], r["origin"]) for r in (gun, arm)] == [("6", None), ("3", None)]
    sheet = hd.play_sheet(hd.resolver("d10-location", data=old), "panther", "sherman-e8")
    (to_hit,) = needed(
        sheet, unit="Panther Ausf. G", round="APHE", column="to hit, d10, up to mm: 550"
    )
    assert (to_hit["value"], to_hit["origin"]) == ("3/7/11", None)
    assert re.search(r"Panther Ausf. G +APHE .* 2/6/10\* .* 3/7/11 ", str(sheet))
    assert re.search(r"M4A3E8 Sherman +front .* 6: s9\b(?!\*)", str(sheet))
    assert re.search(
        r"listed penetration\n=+\n.*APHE.*\n.* 14\+ (?s:.*?)\n3 .* 3\^ +3  +3\^", str(sheet)
    )


def test_house_numbers_and_estimates_are_marked():
    vague = {"based_on": "sherman", "armour": {"hull": {"front": "60 @ 0 (estimate)"}}}
    data = hd.load({"vehicles": {"vague": vague}}, edition=1)
    text = str(hd.play_sheet(hd.resolver("tanks", data=data), "vague", "panther"))
    assert " 3^ " in text and "200^ m" in text and "the number to hit: +1^" in text
    sheet = hd.play_sheet(hd.resolver("command-decision", data=data), "uk-2pdr", "vague")
    (front,) = needed(sheet, unit="vague", column="armour: front")
    assert front["origin"] == "estimate" and re.search(r"\nvague +\d+\? ", str(sheet), re.I)


def test_every_form_of_a_force_gives_the_one_sheet(rules):
    sherman, hurt = rules.data.vehicles["sherman"], hd.UnitState(hits=1)
    forms = [{"sherman": 4}, [sherman, "M4A1 Sherman"], [("sherman", hurt)], hd.Force("sherman")]
    assert len({str(hd.play_sheet(rules, form, "lorry")) for form in forms}) == 1


def test_nothing_that_is_given_goes_unsaid():
    force = hd.Force(["de-75-pak", "lorry"], conditions="hull-down")
    text = str(hd.play_sheet(hd.resolver(Strict), force, "sherman"))
    assert "The first force: hull-down." in text and "Lorry has no gun." in text
    assert "is a gun, which strict takes as no target" in text


def test_rounds_that_make_no_difference_share_a_line():
    rules = hd.resolver("tanks", data=hd.load(edition=1))
    assert len(list(Player(hd.play_sheet(rules, "panther", "lorry")).rows("Guns"))) == 1


def test_stands_fire_with_no_gun():
    sheet = hd.play_sheet(hd.resolver("zone-damage"), "infantry", "heavy-tank")
    first = needed(sheet, table="Guns", unit="Infantry", round="")
    assert [row["value"] for row in first if "to hit" in row["column"]][:1] == ["50"]


def toy(plan, throw):
    body = {"name": "toy", "plan": lambda _, *a: plan(*a), "throw": lambda _, *a: throw(*a)}
    return hd.resolver(type("Toy", (hd.Resolver,), body), data=hd.load(edition=1))


def on_a_d100(plan, state, dice):
    return kill(state) if dice.roll("shot", 100) <= plan else (hd.Outcome.MISS, state)


def chances(sheet, **where):
    rows = [row for row in needed(sheet, **where) if row["target"]]
    return [(row["row"], row["column"], row["value"]) for row in rows]


def test_a_plug_in_with_no_paper_code_has_its_odds_in_its_own_bands():
    rules = toy(lambda shot, sheet: 60 if shot.within(777) else 20, on_a_d100)
    assert chances(hd.play_sheet(rules, "uk-2pdr", "lorry")) == [
        ("destroyed", "up to m: 777", "60.0%"),
        ("destroyed", "up to m: beyond", "20.0%"),
    ]


def test_one_that_reads_the_exact_range_has_them_at_stated_ranges():
    rules = toy(lambda shot, sheet: 90 - int(shot.range_m) // 50, on_a_d100)
    assert chances(hd.play_sheet(rules, "uk-2pdr", "lorry")) == [
        ("destroyed", f"at m: {m}", f"{90 - m // 50}.0%")
        for m in (100, 250, 500, 750, 1000, 1500, 2000, 3000)
    ]


def test_its_sheet_has_its_ratings_and_each_aspect_that_differs():
    # Strict destroys on a 1 or 2 and immobilises on a 3 or 4, if the round pierces the hull.
    figures = {"ap": {"penetration_mm": {0: 50, 1000: 30}, "max_range_m": 600}}
    pack = {
        "guns": {"gun": {"calibre_mm": 40, "ammo": figures}},
        "vehicles": {"box": {"armour": {"hull": {"front": 60, "side": 42}}}},
    }
    rules = hd.resolver(Strict, data=hd.load(pack), destroys_on=2, immobilises_on=4)
    sheet = hd.play_sheet(rules, "gun", "box")
    assert re.search(r"gun +AP +600 +at 0 m: 50;\s+at 1000 m: 30", str(sheet))
    assert re.search(r"box +60 +42 +42", str(sheet))
    assert re.search(r"front +any harm +- +- +- +-\n", str(sheet))
    assert chances(sheet, aspect="side, rear") == [
        (harm, f"at m: {m}", "33.3%") for harm in ("immobilised", "destroyed") for m in (100, 250)
    ]


def test_it_shares_a_sheet_with_a_roll_to_hit_that_it_borrows():
    rules = hd.resolver(Strict, to_hit="command-decision")
    text = str(hd.play_sheet(rules, "firefly", "lorry"))
    assert "1) Throw a d10 to hit." in text and "to hit, d10 or less, up to inches" in text
    assert re.search(r"woods .* the number to hit: -2", text) and "one shot" in text


def test_dice_too_tangled_to_word_are_given_as_odds():
    def throw(state, dice):
        return kill(state) if dice.roll("pool", 6, 8) == 48 else (hd.Outcome.MISS, state)

    sheet = hd.play_sheet(hd.resolver(plug_in(throw)), "uk-2pdr", "lorry")
    assert needed(sheet, row="destroyed")[0]["value"] == "<0.1%"


def test_one_with_no_exact_odds_still_has_its_ratings():
    def throw(state, dice):
        while dice.roll("again", 6) == 1:
            pass
        return kill(state)

    text = str(hd.play_sheet(hd.resolver(plug_in(throw)), "sherman", "lorry"))
    assert text.count("has no exact odds") == 1 and "armour, mm" in text


def test_a_plug_in_may_word_its_own():
    class Worded(Strict):
        def order_of_rolls(self):
            yield "Pray."

        def needs(self, plan):
            yield "to kill, d6", "2 or less" if plan else "never"

    text = str(hd.play_sheet(hd.resolver(Worded), "de-88-l56", "lorry"))
    assert "2) Pray." in text and re.search(r"to kill, d6 +2 or less", text)


@pytest.mark.parametrize("slip", [[], "shermann", {"sherman": 0}, 7, [("sherman", 3)], "infantry"])
def test_slips_are_refused(slip):
    for make in (hd.cards, lambda rules, units: hd.play_sheet(rules, "sherman", units)):
        with pytest.raises(hd.ShotError):
            make(hd.resolver("crossfire"), slip)
        with pytest.raises(hd.ShotError, match=r"hulldown\.resolver"):
            make(None, "sherman")


class Gapped(hd.Resolver):
    name = "gapped"

    def plan(self, shot, sheet):
        return 4 + sheet.under("woods"), shot.within(400)

    def throw(self, plan, state, dice):
        needed, close = plan
        if (roll := dice.roll("fire", 6)) < needed:
            return hd.Outcome.MISS, state
        if roll == 5 or not close:
            return hd.Outcome.SUPPRESSED, state
        return hd.Outcome.DESTROYED, state.but(destroyed=True)


def test_a_plan_that_reads_the_range_late_has_the_same_sheet():
    class Late(Gapped):
        def plan(self, shot, sheet):
            return 4 + sheet.under("woods"), lambda: shot.within(400)

        def throw(self, plan, state, dice):
            return super().throw((plan[0], plan[1]()), state, dice)

    late, early = (hd.play_sheet(hd.resolver(cls), "matilda-2", "r35") for cls in (Late, Gapped))
    assert late.records() == early.records()
    assert needed(late, row="destroyed", column="up to m: 400", value="33.3%")


@pytest.mark.parametrize("sides", SIX_KINDS)
def test_six_kinds_fit_in_160_lines_of_100_columns(rules, sides):
    lines = str(hd.play_sheet(rules, *sides)).splitlines()
    assert len(lines) <= 160 and max(map(len, lines)) <= 100


def test_ap_ratio_says_which_roll_destroys_and_which_disables():
    rules = hd.resolver("ap-ratio", data=hd.load(edition=1))
    player = Player(hd.play_sheet(rules, ["somua-s35", "fr-75-he"], "panzer-4d"))
    data, found = rules.data, []
    for firer, target in [("somua-s35", "panzer-4d"), ("fr-75-he", "panzer-4d")]:
        gun = getattr(data.find(firer), "guns", [data.find(firer)])[0]
        names = data.find(firer).name, gun, gun.shell.upper(), data.find(target).name
        assert player.aims(*names, "front", 500)
        found.append(player.cross["hull"])
    assert found == ["9/10", "4/5-6"]  # Table II's 10; and the fixed gun's 2-4 and 5-6


def test_a_forces_ammo_limits_the_rounds_shown(rules):
    germans = hd.Force(["panther", "lorry"], ammo="apcr")
    sheet, whole = (hd.play_sheet(rules, side, "sherman") for side in (germans, germans.units))
    rounds = [labels[:2] for _, labels, _ in Player(sheet).rows("Guns")]
    assert [shells for unit, shells in rounds if "Panther" in unit] == ["APCR"]
    guns = [row for row in needed(sheet, table="Guns") if "Panther" in row["unit"]]
    assert {row["round"] for row in guns} == {"APCR"}
    assert "HE" not in str(hd.cards(rules, germans)) and "APCR" in str(hd.cards(rules, germans))
    assert str(hd.play_sheet(rules, germans.but(ammo="best"), "sherman")) == str(whole)


@pytest.mark.parametrize("system", [*SYSTEMS, Pins])
def test_a_title_and_no_marks(system):
    data = hd.load({"vehicles": {"odd": {"based_on": "cromwell", "name": "Mk 4?"}}})
    rules = hd.resolver(system, data=data)
    for make in (partial(hd.cards, rules, "odd"), partial(hd.play_sheet, rules, "odd", "lorry")):
        marked, bare = make(), make(title="<Day> 2?", marks=False)
        assert bare.title == "<Day> 2?" == str(bare).splitlines()[0] and marked.title in str(bare)
        assert "<h1>&lt;Day&gt; 2?</h1>" in bare.html() and "Marks:" not in bare.html()
        assert not re.search(r"[*^?]", str(bare).replace("Mk 4?", "").replace("<Day> 2?", ""))
        assert "Mk 4?" in str(bare) and bare.records() == marked.records()


def test_records_are_of_the_rules_as_they_were_and_go_into_a_pickle():
    rules = hd.resolver("spearhead")
    sheet, rows = (hd.play_sheet(rules, "sherman", "panther") for _ in range(2))
    rows = rows.records()
    rules.table = hd.resolver("spearhead", destroys_on=9).table
    assert sheet.records() == pickle.loads(pickle.dumps(sheet)).records() == rows


@pytest.mark.parametrize("system", [*SYSTEMS, Pins])
def test_a_sheet_with_no_gun_on_it(system):
    sheet = hd.play_sheet(hd.resolver(system), "lorry", "lorry")
    assert "Lorry has no gun." in str(sheet) and not needed(sheet, table="Guns")


def test_a_subclass_that_only_rewords_the_rolls_keeps_its_parents_tables():
    parent = hd.resolver("crossfire")

    class Club(type(parent)):
        def order_of_rolls(self):
            yield "Beat GUN + ARM."

    ours, theirs = (hd.play_sheet(each, "kv-1", "t-26") for each in (hd.resolver(Club), parent))
    assert "1) Beat GUN + ARM." in str(ours) and ours.records() == theirs.records()


class Listed(hd.ReadsLines):
    """It has no shot at a front, and its `spin` lasts only to 100 m."""

    name, unit = "listed", "m"

    def firer_line(self, shot, sheet):
        return 3

    def target_line(self, shot, sheet):
        if shot.face == "front":
            raise hd.NoShot("too thick")
        return 1 + (shot.face == "side")

    def plan_from_lines(self, firer, target, sheet):
        return firer + target

    def throw(self, plan, state, dice):
        return on_a_d100(plan, state, dice)

    def sheet_charts(self):
        yield "Luck", {"good": 6, "bad": 1}

    def sheet_gun(self, shot):
        yield "spin", hd.Row({100: 7})

    def sheet_cross(self, plan):
        yield "sum", str(plan)


def test_a_plug_in_may_lay_out_a_quick_reference():
    rules = hd.resolver(Listed, data=hd.load(edition=1))
    player, gun = Player(hd.play_sheet(rules, "uk-2pdr", "lorry")), rules.data.guns["uk-2pdr"]
    found = []
    for aspect, range_m in [("front", 100), ("left", 101), ("rear", 0)]:
        player.aims(gun.name, gun, "AP", "Lorry", aspect, range_m)
        found.append((player.gun["spin"], player.cross["sum"]))
    assert found == [("7", "-"), ("-", "5"), ("7", "4")]
    assert re.search(r"Luck\n=+\n +good +bad\n.*\n +6 +1", str(hd.play_sheet(rules, gun, "lorry")))

    class Endless(Listed):
        def sheet_gun(self, shot):
            yield "range", shot.range_m

    with pytest.raises(hd.DataError, match="too many to list"):
        hd.play_sheet(hd.resolver(Endless), "uk-2pdr", "lorry")


def test_infantry_has_its_two_ranges():
    text = str(hd.play_sheet(hd.resolver("zone-damage"), "infantry", "heavy-tank"))
    assert re.search(r"at infantry +at tanks.*\n.*\nInfantry +20\S* +infantry\S* +20 +5\b", text)
