"""Print to PDF in a real browser, and read the pages back. Set HULLDOWN_BROWSER=chromium to run."""

import os
import re
import shutil
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from player import text
from support import SIX_KINDS

import hulldown as hd

BROWSER = shutil.which(os.environ.get("HULLDOWN_BROWSER", ""))
pytestmark = pytest.mark.skipif(
    not (BROWSER and shutil.which("pdftotext")), reason="needs HULLDOWN_BROWSER and pdftotext"
)
QUIET = "gpu background-networking component-update sync"
MARGIN = 12 / 25.4 * 72 - 1  # in points
ROUNDS = {
    s: {"penetration_mm": {500: 90 + n}} for n, s in enumerate(["apcr", "apds", "heat", "he"])
}
PACK = {
    "guns": {"every-round": {"based_on": "us-75", "ammo": ROUNDS}},
    "vehicles": {
        "monster": {"based_on": "sherman", "name": "Long " * 12, "guns": ["every-round", "uk-2pdr"]}
    },
}


def printed(paper, size, folder):
    """The words on each page, which must all lie inside its margins."""
    page, pdf = folder / "page.html", folder / "page.pdf"
    page.write_text(paper.html().replace("@page {", f"@page {{ size: {size};"), "utf-8")
    flags = ["--headless", "--no-first-run", "--no-pdf-header-footer", f"--print-to-pdf={pdf}"]
    flags += [f"--user-data-dir={folder / 'profile'}", *(f"--disable-{f}" for f in QUIET.split())]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    subprocess.run([BROWSER, *flags, page.as_uri()], capture_output=True, check=True, timeout=120)
    boxes = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, check=True)
    pages = ElementTree.fromstring(boxes.stdout).findall(".//{*}page")
    for each in pages:
        assert max(float(word.get("xMax")) for word in each) <= float(each.get("width")) - MARGIN
    return [" ".join(word.text for word in each) for each in pages]


def assert_nothing_is_cut_off(paper, pages):
    root = ElementTree.fromstring(paper._repr_html_())
    root.remove(root.find("style"))
    assert not Counter(re.sub(r"\s", "", text(root))) - Counter("".join(pages))


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_no_card_is_split_and_nothing_is_cut_off(rules, size, tmp_path):
    rules = hd.resolver(rules.name, data=hd.load(PACK))
    cards = hd.cards(rules, {"panther": 5, "monster": 1, "char-b1-bis": 5, "de-75-pak": 4})
    pages = printed(cards, size, tmp_path)
    assert len(pages) > 1
    for number, page in enumerate(pages):
        # A card's second line names the system, and its last is the key to the marks.
        assert page.count(f", {rules.name}") == page.count("Marks:") - (number == 0) > 0
    assert_nothing_is_cut_off(cards, pages)
    sheet = hd.play_sheet(rules, ["panther", "de-75-pak"], ["monster", "char-b1-bis"])
    assert_nothing_is_cut_off(sheet, printed(sheet, size, tmp_path))


@pytest.mark.parametrize("sides", SIX_KINDS)
def test_six_kinds_fit_on_two_sides_of_a4(rules, sides, tmp_path):
    sheet = hd.play_sheet(rules, *sides)
    pages = printed(sheet, "A4", tmp_path)
    assert len(pages) <= 2
    assert_nothing_is_cut_off(sheet, pages)
