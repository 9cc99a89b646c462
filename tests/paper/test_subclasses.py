"""A subclass inherits its parent's wording only while that is still true."""

import pytest
from support import kill

import hulldown as hd


def test_a_subclass_that_changes_the_dice_gets_a_sheet_of_its_own():
    class OnlySixes(type(hd.resolver("crossfire"))):
        def throw(self, plan, state, dice):
            return kill(state) if dice.roll("luck", 6) == 6 else (hd.Outcome.MISS, state)

    sheet = hd.play_sheet(hd.resolver(OnlySixes), "kv-1", "panzer-3m")
    cells = {(row["row"], row["value"]) for row in sheet.records() if row["target"]}
    assert cells == {("destroyed", "16.7%")}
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
        name = "club"

        def plan(self, shot, sheet):
            return 5

        def throw(self, plan, state, dice):
            return kill(state) if dice.roll("effect", 6) >= plan else (hd.Outcome.MISS, state)

    assert "1) Throw the club's die." in str(hd.play_sheet(hd.resolver(Club), "kv-1", "t-26"))
