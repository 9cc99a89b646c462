"""Each lever's answer is checked against a plain loop over `fight`."""

import pytest
from support import SYSTEMS, Strict, ambush

import hulldown as hd

ALLIES, PANTHERS = {"sherman": 4, "firefly": 1}, {"panther": 3}


def gap(fight):
    wins = fight["first"] + fight["second"]
    return abs(fight["first"] / wins - 0.5) if wins and fight["undecided"] <= 0.5 else 1


def assert_the_most_even(row, fights):
    assert gap(row.fight) == pytest.approx(min(map(gap, fights.values())), abs=1e-8)
    assert dict(row.fight) == pytest.approx(dict(fights[row.now]), abs=1e-9)


@pytest.mark.parametrize("system", [*SYSTEMS, Strict])
def test_numbers_range_and_hiding_are_the_most_even_there_are(system):
    rules, ours, theirs = hd.resolver(system), {"sherman": 2, "firefly": 1}, {"tiger-1": 2}
    found = hd.balance(rules, ours, theirs, 800)

    def fight(first=ours, second=theirs, range_m=800):
        return hd.fight(rules, first, second, range_m)

    assert dict(found.fight) == dict(fight())
    with_fireflies = {n: fight(["sherman"] * 2 + ["firefly"] * n) for n in range(6)}
    assert_the_most_even(found["numbers", "firefly"], with_fireflies)
    against = {n: fight(second={"tiger-1": n}) for n in range(1, 5)}
    assert_the_most_even(found["numbers", "tiger-1"], against)
    assert_the_most_even(found["range", None], {m: fight(range_m=m) for m in range(50, 3001, 50)})
    hidden = {n: fight(hd.Force(ours, hidden=n)) for n in range(11)}
    assert_the_most_even(found["hidden", "first force"], hidden)
    assert (found["numbers", "sherman"].was, found["range", None].was) == (2, 800)


def test_a_groups_arrival_and_a_list_of_ranges():
    rules, (british, germans), closing = hd.resolver("tanks"), ambush(), (1200, 1000, 800)
    found, (troop, flank) = hd.balance(rules, british, germans, closing), british.units
    arriving = {
        n: hd.fight(rules, british.but(units=[troop, flank.but(arrives=n)]), germans, closing)
        for n in range(1, 14)
    }
    assert found["arrives", "flank troop"].was == 3
    assert_the_most_even(found["arrives", "flank troop"], arriving)
    shifted = [(m + 400, m + 200, m) for m in range(50, 3001, 50)]
    fights = {ranges: hd.fight(rules, british, germans, ranges) for ranges in shifted}
    assert_the_most_even(found["range", None], fights)
    for (what, _), row in found.items():
        again = hd.fight(rules, *row.forces, row.now if what == "range" else closing)
        assert dict(again) == pytest.approx(dict(row.fight), abs=1e-9)
    assert [gap(row.fight) for row in found.values()] == sorted(
        gap(r.fight) for r in found.values()
    )


def test_it_goes_past_ten_as_break_even_does():
    rules = hd.resolver("crossfire")
    row = hd.balance(rules, "stuart", "6 tiger-1", 500)["numbers", "stuart"]
    assert row.now > 12
    assert_the_most_even(
        row, {n: hd.fight(rules, {"stuart": n}, "6 tiger-1") for n in range(1, 50)}
    )


def test_a_unit_may_be_taken_out_altogether():
    row = hd.balance("crossfire", "sherman, is-2", "sherman")["numbers", "is-2"]
    assert (row.was, row.now) == (1, 0)
    assert row.fight["first"] == pytest.approx(row.fight["second"])


def test_a_side_that_breaks_may_do_better_with_fewer():
    ours, theirs = hd.Force("tiger-1", breaks_at=50), hd.Force("stuart, tiger-1", breaks_at=34)
    forces = {n: ours.but(units=["tiger-1", *["half-track"] * n]) for n in range(8)}
    row = hd.balance("d10-location", forces[2], theirs, 300)["numbers", "half-track"]
    assert row.now == 0
    assert_the_most_even(
        row, {n: hd.fight("d10-location", f, theirs, 300) for n, f in forces.items()}
    )


def test_an_even_fight_is_left_as_it_is():
    found = hd.balance("tanks", "2 sherman", "2 sherman")
    assert {("numbers", "sherman (first)"), ("numbers", "sherman (second)")} < found.keys()
    assert all(row.now == row.was for row in found.values())
    assert "No lever" not in str(found)


def test_a_fight_that_no_lever_can_even_out_says_so():
    found = hd.balance("d10-location", "lorry", "tiger-1")
    assert "No lever alone can even it out" in str(found)
    assert all(row.fight["first"] == 0 for row in found.values())
    assert "No lever" not in str(hd.balance("spearhead", ALLIES, PANTHERS, 800))


def test_fights_that_are_mostly_undecided_are_passed_over():
    out_of_range = hd.balance("tanks", "sherman", "panzer-4h", 2500)
    assert list(out_of_range) == [("range", None)]
    assert out_of_range["range", None].fight["undecided"] == 0
    stalemate = hd.balance("tanks", "lorry", "lorry")
    assert not stalemate and "No lever" in str(stalemate) and stalemate.to_pandas().empty


def test_it_takes_a_fights_options_and_says_what_is_simulated():
    how = {"runs": 200, "seed": 3, "order": "alternate", "aim": "focus"}
    found = hd.balance("spearhead", ALLIES, PANTHERS, 800, **how)
    row = found["numbers", "sherman"]
    assert dict(row.fight) == dict(hd.fight("spearhead", *row.forces, 800, **how))
    assert {each["method"] for each in found.records()} == {"simulated"}
    assert "* Simulated in 200 runs" in str(found)
    with pytest.raises(hd.ShotError, match="did you mean rounds"):
        hd.balance("spearhead", ALLIES, PANTHERS, round=3)


def test_it_shows_as_a_table_and_a_plot():
    found = hd.balance("spearhead", hd.Force(ALLIES, name="<Guards>"), PANTHERS, 800)
    row = found["numbers", "sherman"]
    assert found.records()[0] == {
        **{"what": "numbers", "of": "sherman", "was": 4, "now": row.now},
        **row.fight,
        "method": "solved",
    }
    assert "&lt;Guards&gt; win" in found._repr_html_()
    bars = [label.get_text() for label in found.plot().get_yticklabels()]
    assert bars[:2] == ["as given", f"numbers of sherman: {row.now}"]
