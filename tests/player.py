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
    return [[re.sub(r"[*^?]", "", text(cell)) for cell in row] for row in table.iter("tr")]


def makes(needed, die):
    """Whether a throw is one of those written."""
    if needed in ("always", "never", "-"):
        return needed == "always"
    if found := re.fullmatch(r"(-?\d+)(\+| or less)", needed):
        return die >= int(found[1]) if found[2] == "+" else die <= int(found[1])
    runs = (run.split("-") for run in needed.split(", "))
    return any(int(run[0]) <= die <= int(run[-1]) for run in runs)


def number(needed):
    return int(re.match(r"-?\d+", needed)[0])


def reaches(heading, distance):
    found = re.search(r"(to|under|at) ([\d.]+)", heading)
    if not found:
        assert heading in ("beyond", "any range")
        return True
    return distance < Fraction(found[2]) if found[1] == "under" else distance <= Fraction(found[2])


class Player:
    def __init__(self, sheet):
        page = ElementTree.fromstring(sheet._repr_html_())
        header = page.find("header")
        self.lines = re.sub(r"[*^?]", "", " ".join(map(text, header.findall("p"))))
        self.sections = {text(each.find("h2")): each for each in page.iter("section")}
        self.modifiers = {}
        for name, _, effect in (row for table in header.iter("table") for row in cells(table)[1:]):
            self.modifiers.setdefault(name or list(self.modifiers)[-1], []).append(effect)

    def told(self, pattern):
        """A number from the order of rolls."""
        found = re.search(pattern.replace("#", r"(\d+)"), self.lines)
        return found and int(found[1])

    def needs(self, firer, gun, shell, target, aspect, range_m, conditions=()):
        """By roll, what is needed once the modifiers are in; or None for no shot."""
        scale = re.search(r"each of which is ([\d.]+) m", self.lines)
        distance = Fraction(range_m) / Fraction(scale[1] if scale else 1)
        held = set(conditions)
        for name in conditions:
            held |= set(re.findall(r"counts as (\S+)", " ".join(self.modifiers.get(name, ()))))
        section = self._section(firer, gun, shell, held)
        notes = [text(note) for note in section.findall("p")]
        for note in notes:
            limit = re.match(rf"(At any range|({re.escape(gun)}, )?{shell} reaches only)", note)
            if limit and not reaches(note[limit.end() :], distance):
                return None
        for name in held:
            barred = "no shot" in self.modifiers.get(name, ())
            if f"No shot if {name}." in notes or (
                barred and f"It still fires if {name}." not in notes
            ):
                return None
        needs, listed = {}, set()
        for table in section.iter("table"):
            for roll, needed in self._read(cells(table), target, aspect, distance):
                listed.add(roll)
                if needed:
                    needs.setdefault(roll, needed)
        if "no shot" in needs.values() or listed - needs.keys():
            return None
        for effect in (effect for name in held for effect in self.modifiers.get(name, ())):
            roll, _, by = effect.rpartition(": ")
            if roll in needs:
                needs[roll] = re.sub(
                    r"-?\d+", lambda n, by=by: str(int(n[0]) + int(by)), needs[roll]
                )
        return needs

    def _section(self, firer, gun, shell, held):
        fits = {}
        for title, section in self.sections.items():
            title, _, condition = title.partition(", if ")
            name, _, weapons = title.partition(": ")
            listed = [each.split(", ") for each in weapons.split("; ")]
            if name == firer and any(shell in w and gun in (w[0], firer) for w in listed):
                fits[condition] = section
        return next((fits[name] for name in held if name in fits), fits[""])

    def _read(self, rows, target, aspect, distance):
        head, *rows = rows
        faces = [aspect, "side" if aspect in ("left", "right") else aspect]
        if head[0] not in ("target", "roll"):  # the aspects are the columns
            (row,) = (row for row in rows if row[0] in (target, "any target"))
            yield head[0], row[next(head.index(face) for face in faces if face in head)]
            return
        if head[0] == "roll":
            head, rows = ["target", "aspect", *head], [["any target", "any", *row] for row in rows]
        whom = where = None
        for row in rows:
            whom, where = row[0] or whom, row[1] or where
            if whom in (target, "any target") and {"any", *faces} & set(where.split(", ")):
                if head[2] != "roll":
                    yield from zip(head[2:], row[2:], strict=True)
                    continue
                bands = zip(head[3:], row[3:], strict=True)
                yield row[2], next((cell for h, cell in bands if reaches(h, distance)), None)
