"""Names as players write them."""

import random
import subprocess
import sys

import pytest

import hulldown as hd

DATA, FIRST = hd.load(), hd.load(edition=1)
ARMOUR = {"hull": {"front": 30, "side": 15}}
MEANINGS = {
    "tiger-1": ["Tiger IE", "PzKpfw VI Ausf. H1", "Tiger I heavy tank (late)", "Tiger (8,8 cm)"],
    "tiger-2": ["Pz VIB", "King Tiger super heavy tank", "KOENIGSTIGER", "Panzer VI Tiger II"],
    "panzer-4f1": ["Panzer IV Ausf. F"],
    "panzer-4f2": ["PzKpfwIVF2", "Pz.Kpfw. IV Ausf. F2 (7,5 cm)", "Panzer 4, Ausf. F2"],
    "panzer-3j-l60": ["Pz III J L/60"],
    "panzerjager-1": ["Panzer Jaeger 1"],
    "hetzer": ["JgdPz 38t tank destroyer"],
    "sherman": [
        "Medium Tank, M4A1",
        "Sherman, M4A1",
        "Sherman (75 mm)",
        "Sherman Mk II",
        "M4 with 75mm gun",
    ],
    "sherman-m4a2-76": ["M4A2(76)W"],
    "sherman-m4a3-76": ["M4A3 76mm"],
    "sherman-e8": ["M4A3(76)W HVSS"],
    "firefly": ["Sherman 17-pounder", "Firefly VC"],
    "stuart": ["M3 light tank"],
    "lee": ["M3 medium tank", "General Grant"],
    "scott": ["M8 75mm Howitzer Motor Carriage"],
    "greyhound": ["M8 light armored car"],
    "churchill-3": ["Churchill 6-pounder", "Mk III Churchill"],
    "churchill-7": ["Churchill 75mm"],
    "comet": ["Comet Mk I"],
    "chi-ha-kai": ["Chi Ha (47mm)"],
    "t-34-1941": ["T-34 obr. 1941", "T34/76 M41"],
    "t-34-85": ["T-34 (85 mm)", "T-34-85 Model 1944"],
    "kv-1-1939": ["KV-I (L-11)"],
    "is-2": ["JS-II"],
    "de-75-pak": ["75mm PaK40 anti-tank gun", "7,5 Pak 40", "7.5cm PaK40 L/46", "Pak 40 L46"],
    "de-37-pak": ["PaK 36 light anti-tank gun", "3.7cm PaK 35/36 L/45"],
    "sherman-105": ["M4A3(105)", "M4 105mm"],
    "de-50-l60": ["50mmL60"],
    "uk-17pdr": ["Ordnance QF 17 pdr Mk I"],
    "uk-3in-how": ['3" howitzer'],
    "us-105-how": ["105mm M2A1", "10.5 cm M4 howitzer", "105mm Tank Howitzer M4"],
    "su-85-aa": ["85 mm AA gun", "85mm ZP obr. 1939"],
    "su-45-l46": ["45mm PTP obr. 37"],
    "su-122-how": ["122mm G obr. 1938", "122mm Howitzer M1938 M30 L/23"],
    "su-76-usv": ["76mm P obr. 39"],
    "de-37-flak36": ["37mm Flak 18", "3.7 cm Flak 37 AA gun"],
    "de-88-flak": ["88mm Flak 37", "8.8cm FlaK36 L/56"],
    "de-88-l56": ["88mm L/56"],
    "de-50-pak": ["5.0cm Pak 38 L/60"],
    "uk-2pdr": ["2pdr OQF 4.0cm L/52"],
    "us-76": ["76mm Gun M1A1C L/55"],
    "su-76-field": ["76.2mm ZiS-3 L/42.6"],
    "it-47-l32": ["Cannone da 47/32 modello 35", "47mm gun M35"],
    "uk-40-bofors": ["40mm Automatic Gun M1"],
    "somua-s35": ["Somua 35"],
    "sherman-m4a2": ["M4A2", "M4A2 medium tank"],
    "m10": ["M10 GMC", "M10 with 76mm gun L/50"],
    "jp-75": ["Type 90 field gun"],
    "jp-20-aa": ["Type 98 high-angle gun"],
    "jagdpanzer-4": ["Jagdpanzer IV/48"],
    "churchill-5": ["Churchill close support"],
    "bt-7": ["BT-7 obr. 1935/37"],
    "type-94": ["Type 94 Lt Tank"],
    "chi-nu": ["Type 3 tank"],
    "ho-ni-3": ["Type 3 Ho-Ni", "Type 3 tank destroyer"],
    "locust": ["M22", "Locust airborne tank"],
}


@pytest.mark.parametrize(("id", "names"), MEANINGS.items())
def test_a_name_resolves_by_rule(id, names):
    assert [DATA.find(name).id for name in names] == [id] * len(names)


def test_the_quick_test_for_a_twin_passes_over_no_name_that_fits():
    for id, names in MEANINGS.items():
        assert all(id in [ref.id for ref in DATA.names.meant_by(name)] for name in names)


def test_the_rules_hold_for_a_packs_own_entries():
    pack = {"vehicles": {"mine": {"name": "Löwe II Ausf. C", "guns": "uk-6pdr", "armour": ARMOUR}}}
    data = hd.load(pack)
    assert data.find("Loewe Mk 2 C heavy tank (57 mm)").id == "mine"


@pytest.mark.parametrize(
    "name",
    [
        *("Panther (17 pdr)", "Panzer III Z", "Tiger III", "Toldi IV", "Jagdpanzer I", "IS-4"),
        *("Crusader AA", "Sherman Crocodile", "Humber Scout Car", "M5 half-track", "Ram"),
        *("M2 Medium Tank", "T-26 Model 1939", "StuG III (early)", "Churchill III/IV", "Bren gun"),
        *("Churchill I-II", "Stuart I & II", "43M Toldi III", "Stuart Recce", "M10A1", "M3A1"),
        *("75mm gun", "76mm gun", "25mm AA gun", "3-inch mortar", "M3", "T-34", "tank", ""),
        *("M15", "M41 HMC", "L40", "Type 3", "3.6 cm Flak 18", "T-34 Model 1941/42"),
        *("Type 4 150mm howitzer", "Type 94 medium tank", "Stuart heavy tank"),
        *(
            "AT-26",
            "Super Hellcat",
            "Super Pershing",
            "75mm Gun M4",
            "90mm Gun M36",
            "47mm Mle 1935",
        ),
        *(
            "KwK 42 L/48",
            "Cannone da 47/32 L/40",
            "8.8 cm L/70",
            "Churchill L/50",
            "Pak 40 L/46 L/48",
        ),
        *("sherman,firefly", "Sherman + Jumbo", "Sherman tank; Firefly", "7.7mm", "2,5 mm", "7.7"),
    ],
)
def test_a_name_that_is_untrue_or_fits_several_is_refused(name):
    with pytest.raises(hd.ShotError):
        DATA.find(name)


def test_su_57_is_a_vehicle_and_also_the_id_of_a_gun():
    assert isinstance(DATA.find("SU-57"), hd.Vehicle)
    assert DATA.find("su-57") == DATA.target("su-57") == DATA.guns["su-57"]
    with pytest.raises(hd.ShotError):
        FIRST.find("SU-57")


def test_the_first_releases_lookup_keeps_its_misreadings():
    names = ("sherman,firefly", "7.7mm", "SU-57")
    ids = [FIRST.names.as_released(name, target=False).id for name in names]
    assert ids == ["firefly", "uk-77", "su-57"]
    with pytest.raises(hd.ShotError):
        FIRST.names.as_released("Pz IIIJ", target=False)


@pytest.mark.parametrize("data", [DATA, FIRST], ids=["today", "first"])
def test_every_released_name_keeps_its_meaning(data):
    for entry in (*FIRST.vehicles.values(), *FIRST.guns.values()):
        for name in {entry.id, entry.name, *entry.aliases} - {"su-57"}:
            bare = "".join(filter(str.isalnum, name))
            for typed in (name, name.upper(), bare, name.replace(" ", "_").replace(".", ",")):
                assert data.find(typed).id == entry.id, typed


def test_every_name_is_one_entrys_and_survives_a_word_for_its_class():
    for entry in (*DATA.vehicles.values(), *DATA.guns.values()):
        for name in (entry.name, *entry.aliases):
            assert DATA.find(name) == entry
        if entry.kind in ("tank", "armoured car", "tank destroyer", "anti-tank gun"):
            assert entry.id.endswith("-tank") or DATA.find(f"{entry.name} {entry.kind}") == entry


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("shermn", "sherman "),
        ("Jagdpanter tank destroyer", "jagdpanther "),
        ("Tiger (6 pdr)", "tiger-1 "),
        ("Panzer III Z", "panzer-3"),
        ("Churchill AVRE", "churchill-7 "),
        ("Boyes ATR", "boys "),
        ("su-76-feild", "su-76-field "),
        ("Humm", "hummel "),
        ("M4A6", "sherman "),
        ("Pak 50", "de-50-pak "),
        ("Cromwell V", "cromwell "),
    ],
)
def test_the_likely_entry_comes_first_in_a_hint(name, first):
    with pytest.raises(hd.ShotError, match=f"did you mean {first}"):
        DATA.find(name)


@pytest.mark.parametrize(
    "name", ["Wespe", "Boys", "Spitfire", "7.7mm", "Maus heavy tank", "x" * 10**6], ids=len
)
def test_a_hint_says_when_nothing_is_close(name):
    with pytest.raises(hd.ShotError, match="nothing is close"):
        FIRST.find(name)


def test_a_firers_gun_takes_a_loose_name():
    guns = DATA.vehicles["lee"].guns
    assert [DATA.gun(name, guns).id for name in ("75mm", "3.7 cm gun")] == ["us-75-l31", "us-37"]
    for name in ("us-75", "17 pdr", "gun", "3.7 mm M3"):
        with pytest.raises(hd.ShotError, match="does not carry"):
            DATA.gun(name, guns)


def test_any_text_is_an_entry_or_our_own_error():
    pieces = 'Mk mk IV i 4 76 7,5 1941 mm cm pdr in M A E pz tank light model - , ( " ² ٣ ß _ .'
    pieces, rng = [*pieces.split(), " ", " ", "sherman", "9" * 50], random.Random(1)
    found = 0
    for _ in range(300):
        try:
            found += DATA.find("".join(rng.choices(pieces, k=rng.randint(1, 6)))) is not None
        except hd.ShotError:
            continue
    assert 0 < found < 100


def test_an_exact_name_needs_no_loose_lookup():
    script = (
        "import sys, hulldown as hd; data = hd.load(); data.find('kv-1'), data.target('Tiger I');"
        "print('hulldown.names.loose' in sys.modules, len(data.vehicles._made) < 10)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "True"]
