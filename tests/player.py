"""A player who has a printed sheet and some dice, and has never seen the rules or the figures."""

import re
from fractions import Fraction
from functools import cache
from xml.etree import ElementTree


@cache
def text(element):
    return "".join(element.itertext())


@cache
def cells(table):
    """Every row, without its marks. A heading that spans columns is given for each."""
    return [
        [
            re.sub(r"[*^?]", "", text(cell))
            for cell in row
            for _ in range(int(cell.get("colspan", 1)))
        ]
        for row in table.iter("tr")
    ]


@cache
def lines(section):
    """Each row of a section, as its labels and its (upper heading, lower heading, cell)s."""
    found = {}
    for table in section.iter("table"):
        heads = len(table.find("thead"))
        over, under = [[""] * len(cells(table)[0]), *cells(table)[:heads]][-2:]
        stub, above = len(table.find("tbody/tr").findall("td[@class='stub']")), []
        for row in cells(table)[heads:]:
            blank = next(n for n, cell in enumerate(row) if cell)
            above = [*above[:blank], *row[blank:stub]]
            found.setdefault(tuple(above), []).extend([*zip(over, under, row, strict=True)][stub:])
    return found


def makes(needed, die):
    """Whether a throw is one of those written."""
    if needed in ("always", "never", "-"):
        return needed == "always"
    if found := re.fullmatch(r"(-?\d+)(\+| or less)", needed):
        return die >= int(found[1]) if found[2] == "+" else die <= int(found[1])
    runs = (re.fullmatch(r"(-?\d+)(?:-(-?\d+))?", run) for run in needed.split(", "))
    return any(int(run[1]) <= die <= int(run[2] or run[1]) for run in runs)


def reaches(edge, distance):
    if edge in ("beyond", "any", "none"):
        return edge != "none"
    return distance < Fraction(edge[1:]) if edge[0] == "<" else distance <= Fraction(edge)


def by_range(bands, distance):
    return next((value for edge, value in bands if reaches(edge, distance)), "-")


def serves(aspects, aspect):
    return {"any", aspect, "side" if aspect in ("left", "right") else ""} & {*aspects.split(", ")}


class Player:
    def __init__(self, sheet):
        page = ElementTree.fromstring(sheet._repr_html_())
        self.words = re.sub(r"[*^?]", "", " ".join(map(text, page.iter("p"))))
        self.sections = [(text(each.find("h2")), each) for each in page.iter("section")]

    def told(self, pattern):
        """A number from the sheet's words."""
        found = re.search(pattern.replace("#", r"(-?\d+)"), self.words)
        return found and int(found[1])

    def rows(self, title):
        for heading, section in self.sections:
            if re.match(title, heading):
                yield from ((heading, *row) for row in lines(section).items())

    def chart(self, title):
        return {labels[0]: {u: cell for _, u, cell in row} for _, labels, row in self.rows(title)}

    def aims(self, firer, gun, shell, target, aspect, range_m, conditions=()):
        """Look a shot up, into `gun`, `target` and `cross`. False if the sheet gives no shot."""
        scale = re.search(r"each of which is ([\d.]+) m", self.words)
        self.distance = Fraction(range_m) / Fraction(scale[1] if scale else 1)
        effects = [(name, effect) for _, (name, _, effect), _ in self.rows("Modifiers")]
        self.held = set(conditions)
        self.held |= {e.split()[2] for c, e in effects if c in conditions and "counts as" in e}
        waived = re.findall(r"Under (\S+): add nothing for (\S+)\.", self.words)
        counted = self.held - {other for name, other in waived if name in self.held}
        self.effects = [effect for name, effect in effects if name in counted]
        self.guns, self.shell = ("", gun.name, f"{float(gun.calibre_mm):g} mm"), shell
        self.aspect = aspect
        rows = {
            labels[1]: (labels[2], row)
            for _, labels, row in self.rows("Guns")
            if labels[0] == firer
        }
        reach, row = rows[self._round(rows)]
        if not reaches(reach, self.distance):
            return False
        self.gun = self._named(row)
        self.target = {}
        for _, (name, *aspects), row in self.rows("Targets"):
            if name == target and (not aspects or serves(aspects[0], aspect)):
                self.target = self._named(row)
        self.cross = {}
        for title, (name, aspects, *roll), row in self.rows("Gun against"):
            ours = {under: cell for over, under, cell in row if over == firer}
            if ours and name == target and serves(aspects, aspect):
                self.cross[roll[0] if roll else title.partition(": ")[2]] = ours[self._round(ours)]
        return True

    def _round(self, labels):
        """The label that has this gun and round."""
        split = {label: label.rpartition(": ") for label in labels}
        return next(
            label
            for label, (gun, _, shells) in split.items()
            if gun in self.guns and self.shell in shells.split(", ")
        )

    def _named(self, row):
        named, bands = {}, {}
        for over, under, cell in row:
            name, ranged, _ = over.partition(", up to ")
            if not ranged:
                named[": ".join(filter(None, [over, under]))] = cell
            elif cell:
                bands.setdefault(name, []).append((under, cell) if under else cell.split(": "))
        return named | {name: by_range(each, self.distance) for name, each in bands.items()}

    def _at_a_soft_target(self, pattern):
        """What a note gives for this round at this target, if one does."""
        note = f"{'HE' if self.shell == 'HE' else 'Any round but HE'} at a {self.soft}: "
        found = re.search(f"(?<!but ){note}" + pattern.replace("#", r"(-?\d+)"), self.words)
        return found and found[1]

    def rating(self, column, words):
        return self._at_a_soft_target(f"it has {words}") or self.gun[column]

    def added(self, to):
        """The sum of the modifiers to one thing."""
        effects = (effect.rpartition(": ") for effect in self.effects)
        small_mark = self._at_a_soft_target(f"add # to {re.escape(to)}") or 0
        return int(small_mark) + sum(int(number) for name, _, number in effects if name == to)
