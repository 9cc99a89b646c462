"""Packs that must be refused, with file, line, key and the likely fix."""

import copy
import re
import warnings

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import EXAMPLE_PACK

import hulldown as hd
from hulldown.packs import files, tree

pytestmark = pytest.mark.usefixtures("either_parser")


def refusal(*sources):
    with pytest.raises(hd.DataError) as caught:
        hd.load(*sources)
    return caught.value


def hull(text):
    return f"vehicles:\n  lorry:\n    armour: {{hull: {text}}}"


def row(text):
    return f"guns:\n  us-75:\n    ammo: {{aphe: {{penetration_mm: {text}}}}}"


def rating(kind, id, text):
    return f"{kind}:\n  {id}:\n    ratings: {{{text}}}"


@pytest.mark.parametrize(
    ("text", "key", "message"),
    [
        (
            "vehicles:\n  a: {based_on: lorry}\n  a: {based_on: kv-1}",
            "vehicles.a",
            "twice, on lines 2 and 3",
        ),
        (hull("{side: 1, flank: 2}"), "hull.flank", "twice"),
        (row("{500: 1, 500m: 2}"), "500m", "twice"),
        ("vehicles:\n  a:\n    armuor: {}", "a.armuor", "did you mean armour"),
        ("vehicles:\n  lorry:\n    guns: us-755", "guns.1", "did you mean us-75"),
        ("vehicles:\n\n  a: {name: A}", "vehicles.a", "armour is missing"),
        ("guns:\n\n  a: {name: A}", "guns.a", "needs calibre_mm and ammo"),
        ("\n\nvehicle: {}", "vehicle", "did you mean vehicles"),
        ("conditions:\n  a:\n    implies: wood", "implies.1", "did you mean woods"),
        ("tables:\n  tanks:\n    modifiers: {wods: 1}", "wods", "did you mean woods"),
        ("tables:\n  zone-damage:\n    zone3_bonsu: 1", "zone3_bonsu", "did you mean zone3_bonus"),
        ("tables:\n\n  tank: {}", "tables.tank", "did you mean tanks"),
        (row("{500:55}"), "500:55", "500: 55"),
        (row("{1,000: 40}"), "penetration_mm.1", "comma"),
        (row("{1.000: 40}"), "1.000", "no separator"),
        (row("{1.250: 40}"), "1.250", "no separator"),
        (rating("guns", "us-75", "d10-location: {to_hit: {1.000: [6]}}"), "1.000", "no separator"),
        ("vehicles:\n\n  kv-1: {hull_guns: us-75}", "kv-1", "not among its guns"),
        (row("{}"), "penetration_mm", "not 0"),
        (hull("{front: 14,5}"), "hull.5", "comma"),
        *(
            (hull(f"{{front: {bad}}}"), "hull.front", "a number from 0 to 2000 mm")
            for bad in (
                "1:30",
                "no",
                "-5",
                ".nan",
                ".inf",
                "1e999",
                "4 m",
                "0x10",
                "1_0",
                "null",
                "[1]",
            )
        ),
        (hull("{front: {mm: 5, slope: 90}}"), "front.slope", "0 to 89"),
        (hull("{front: 5 (hose)}"), "hull.front", "did you mean house"),
        (
            rating("vehicles", "lorry", f"d10-location: {{front: {[1] * 9}}}"),
            "front",
            "expected 10 entries, not 9",
        ),
        (rating("guns", "us-75", "crossfire: {gun: 12}"), "gun", "from 4 to 9"),
        (rating("guns", "us-75", "crossfire: {gun: 6.5}"), "gun", "a whole number"),
        (rating("vehicles", "lorry", "crossfire: {arm: 4/2/2/1}"), "arm", "one number"),
        *(
            (rating("vehicles", "lorry", f"tanks: {{fire: {n}}}"), "fire", "from 1 to 20")
            for n in (0, 500)
        ),
        ("vehicles:\n  a: {based_on: b}\n  b: {based_on: a}", "b.based_on", "circle: a -> b -> a"),
        ("\n\nformat: 99\nnovelty: 1", "format", "format 99"),
        ("guns:\n  a:\n\tname: A", "", "a tab"),
        ("\n\nguns: !!python/object/apply:os.getcwd []", "", "the tag"),
        (hull("{front: !!int 5}"), "", "the tag"),
        ("\n\n```yaml\nguns: {}", "", "a Markdown fence"),
        ("guns: {}\n---\nvehicles: {}", "", "a second document"),
        ("\n\nguns: &a {a: *a}", "", "needs a whole &a"),
        ("\n\nguns: " + "[" * 5000, "", "nested more than 32"),
        ("guns:\n  a:\n    name: a: b", "", "not valid YAML"),
    ],
    ids=lambda value: value[-25:],
)
def test_refused(pack, text, key, message):
    path = pack(text)
    error = refusal(path)
    assert (error.file, error.line) == (str(path), 3)
    assert (error.key or "").endswith(key)
    assert message in error.problem
    assert str(error).startswith(f"{path}:3: ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# nothing\n", "empty"),
        ("{}", "empty"),
        ("- 1", "a mapping"),
        (b"\x89PNG\0\0", "not UTF-8 text"),
    ],
)
def test_files_that_hold_no_pack(pack, content, message):
    assert message in str(refusal(pack(content)))


def test_missing_files_and_empty_folders(tmp_path):
    assert "no such file" in str(refusal(tmp_path / "none.yaml"))
    assert "holds no .yaml" in str(refusal(tmp_path))
    assert "a file, a folder, a dict or a DataFrame" in str(refusal(["a.yaml"]))


def test_an_alias_bomb_is_refused_before_it_grows(pack):
    lines = [
        "a0: &a0 [x]",
        *(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 25)),
    ]
    assert "aliases expand to over 1,000,000" in str(refusal(pack("\n".join(lines))))


def test_the_limits_on_size(pack, monkeypatch):
    assert "over 20 MB" in str(refusal(pack(b"#" * (files.MOST_BYTES + 1))))
    hd.load()
    monkeypatch.setattr(tree, "MOST_VALUES", 50)
    assert "over 50 values" in str(refusal(EXAMPLE_PACK))


def test_every_fault_is_reported_once_with_no_echoes_and_nothing_changes(pack):
    first = pack(
        "guns:\n  g: {calibre_mm: x, ammo: {ap: 1}}\n"
        "vehicles:\n  v: {based_on: kv-1, guns: g}\n  w: {based_on: v}"
    )
    second = pack("vehicles:\n  kv-1: {name: Changed}\n  lorry: {yaer: 1, year: y}", "second.yaml")
    assert [(fault.line, fault.key) for fault in refusal(first, second).faults] == [
        (2, "guns.g.ammo.ap"),
        (2, "guns.g.calibre_mm"),
        (3, "vehicles.lorry.year"),
        (3, "vehicles.lorry.yaer"),
    ]
    assert hd.load().vehicles["kv-1"].name != "Changed"


def test_one_faulty_and_one_corrected_gun_on_the_same_vehicle():
    guns = {"fr-47-l34": {"calibre_mm": 48}, "fr-75-he": {"calibre_mm": "x"}}  # the Char B1's
    assert [fault.key for fault in refusal({"guns": guns}).faults] == ["guns.fr-75-he.calibre_mm"]


def test_a_faulty_base_hides_no_faults():
    faulty = {"x": {"based_on": "shermann", "year": "y"}, "z": {"based_on": "x", "guns": "none"}}
    found = refusal({"vehicles": faulty}, {"vehicles": {"x": {"armour": {"hull": {"front": -5}}}}})
    assert {fault.key.split(".")[2] for fault in found.faults} == {
        "based_on",
        "year",
        "guns",
        "armour",
    }


TOKENS = re.findall(r"[\w.-]+|\s+|.", re.sub("#.*", "", EXAMPLE_PACK.read_text()))
NOISE = [
    "",
    "0",
    "-1",
    "1e9",
    "null",
    "no",
    "{",
    "}",
    "[]",
    "{}",
    ":",
    ",",
    "\n",
    "\t",
    "*a",
    "&a ",
    "<<",
    "!x ",
    "'",
    "\0",
    "²",
    "? ",
]


def loads_or_is_refused(source):
    with warnings.catch_warnings(action="ignore"):
        try:
            data = hd.load(source)
        except hd.DataError as error:
            assert all(fault.problem for fault in error.faults)
            return
    for id in data.vehicles.keys() - hd.load().vehicles.keys():
        vehicle = data.vehicles[id]
        compared = hd.compare(hd.Shot(vehicle, vehicle, 300), data)
        assert len(compared) == 7 or vehicle.stand


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(
        st.integers(0, len(TOKENS) - 1), st.sampled_from(NOISE + TOKENS), min_size=1, max_size=3
    )
)
def test_mutated_text_loads_or_raises_data_error(tmp_path_factory, changes):
    path = tmp_path_factory.getbasetemp() / "mutant.yaml"
    path.write_bytes("".join(changes.get(n, token) for n, token in enumerate(TOKENS)).encode())
    loads_or_is_refused(path)


EXAMPLE_VALUES = yaml.safe_load(EXAMPLE_PACK.read_text())


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_mutated_value_loads_or_raises_data_error(data):
    root = node = copy.deepcopy(EXAMPLE_VALUES)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not isinstance(node[key], dict | list) or not data.draw(st.integers(0, 4)):
            break
        node = node[key]
    node[key] = data.draw(
        st.sampled_from([None, 0, 1, 9, 2000, 0.5, True, "", "side", [], {}, [1], {0: 0}])
    )
    loads_or_is_refused(root)
