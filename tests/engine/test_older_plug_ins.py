"""A plug-in keeps working when a later release gives a meaning to a name that it already used."""

from fractions import Fraction as F

import attrs
import pytest
from support import SHOT, kill

import hulldown as hd
from hulldown import testing
from hulldown.cli import main

BACK = hd.Shot(SHOT.target, SHOT.firer, 860)


@attrs.frozen
class Save:
    save: int = 0


class First(hd.Resolver):
    """As it might have been written for 0.1.0. It kills on a 5 or 6."""

    name, vehicle_class, starts_from_hit = "first", Save, True

    def __init__(self, *set_up):
        super().__init__(*set_up)
        vars(self).update(self.own)

    def plan(self, shot, sheet):
        return sheet.total(2, (7, sheet.note(7, 4)), ([], sheet.total(None, (1, 1))))

    def throw(self, plan, state, dice):
        return kill(state) if dice.roll("effect", 6) >= plan else (hd.Outcome.MISS, state)


def never_called(*arguments):
    raise AssertionError("the engine took this for a hook")


@pytest.mark.parametrize(
    "own",
    [
        {},
        {"recover": lambda self, state: never_called()},
        {"recover": 4},
        {"outcomes": ["miss", "kill"]},
        {"outcomes": {1: hd.Outcome.MISS, 6: hd.Outcome.DESTROYED}},
        {"outcomes": lambda self, shot: never_called()},
        {"inch_m": lambda self: never_called()},
        {"state_of": never_called, "_asked": never_called, "_over": never_called},
        {"cautions": lambda self: never_called()},
        {"needs": {"tank": 4}, "boxes": 3, "gun_card": lambda self, gun: never_called()},
    ],
    ids=lambda own: " ".join(own),
)
@pytest.mark.parametrize("where", ["class", "instance"])
def test_its_own_use_of_a_later_name_is_left_alone(own, where):
    on_instance = {name: value for name, value in own.items() if not callable(value)}
    body = {"own": on_instance} if where == "instance" else {"own": {}, **own}
    hd.register(type("First", (First,), body))
    data = hd.load({"vehicles": {"kv-1": {"ratings": {"first": {"save": 1}}}}})
    rules = hd.resolver("first", data=data)
    result = rules.resolve(SHOT, hd.ScriptedDice([5]))
    assert hd.replay(result.to_dict()) == result and "7  " in result.explain()
    assert rules.odds(SHOT).records()[1] == {
        "outcome": "destroyed",
        "chance": 1 / 3,
        "exactly": "1/3",
    }
    hits = hd.resolver("first", to_hit=False)
    assert list(hd.compare(SHOT, resolvers=hits).mean_shots.values()) == [3]
    assert hd.shots_to_kill(rules, SHOT).mean == 3 and "miss" in hd.compare(SHOT)["first"]
    assert hd.duel(hits, SHOT, BACK, "alternate")["first"] == F(3, 5)
    assert hd.resolver("first", to_hit="tanks").odds(SHOT)["destroyed"] == F(1, 6)
    assert "5+" in str(hd.play_sheet(rules, "kv-1", "t-26")) and "save" in str(
        hd.cards(rules, "kv-1")
    )


def test_it_may_set_inch_m_on_itself_and_still_conforms(capsys):
    @hd.register
    class Scaled(First):
        outcomes = ("miss", "kill")

        def __init__(self, *set_up):
            hd.Resolver.__init__(self, *set_up)
            self.inch_m = 25

        def recover(self, state):
            never_called()

    testing.check_resolver("first", 10)
    assert main(["odds", "kv-1", "t-26", "-s", "first", "--range", "4in"]) == 0
    assert "front, 100 m" in capsys.readouterr().out


def test_a_subclass_that_changes_the_dice_gets_a_sheet_of_its_own():
    class OnlySixes(type(hd.resolver("crossfire"))):
        def throw(self, plan, state, dice):
            return kill(state) if dice.roll("luck", 6) == 6 else (hd.Outcome.MISS, state)

    sheet = hd.play_sheet(hd.resolver(OnlySixes), "kv-1", "panzer-3m")
    needs = {(row["roll"], row["needs"]) for row in sheet.records() if row["needs"] != "no shot"}
    assert needs == {("luck, d6: destroyed", "6+")}
    assert "2d6" not in str(sheet)


@pytest.mark.parametrize("lent", [False, True])
def test_so_does_one_that_changes_only_the_roll_to_hit(lent):
    class Sure(type(hd.resolver("command-decision"))):
        def hits(self, aim, dice):
            return int(dice.roll("sight", 4) > 1)

    rules = hd.resolver("ap-ratio", to_hit=Sure) if lent else hd.resolver(Sure)
    sheet = str(hd.play_sheet(rules, "firefly", "lorry"))
    assert "to hit, d10" not in sheet and "Throw a d10 to hit" not in sheet


def test_a_subclass_that_leaves_the_dice_alone_keeps_its_parents_sheet():
    parent = hd.resolver("tanks")
    child = hd.resolver(type("Child", (type(parent),), {"helper": 1}))
    assert str(hd.play_sheet(child, "kv-1", "t-26")) == str(hd.play_sheet(parent, "kv-1", "t-26"))


def test_wording_from_a_base_with_no_dice_of_its_own_is_used():
    class Worded(hd.Resolver):
        def order_of_rolls(self):
            return ["Throw the club's die."]

    class Club(Worded):
        name, plan, throw = "club", First.plan, First.throw

    assert "1) Throw the club's die." in str(hd.play_sheet(hd.resolver(Club), "kv-1", "t-26"))
