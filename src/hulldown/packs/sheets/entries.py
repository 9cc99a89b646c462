"""A sheet's rows as single figures, gathered under the id that each adds or corrects."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterator, Mapping
from typing import Any, NamedTuple
from unicodedata import combining, normalize

from hulldown.core.armoury import CAPPED, Gun, Plate
from hulldown.core.geometry import FACES
from hulldown.core.ratings import is_by_round
from hulldown.data import Data
from hulldown.packs.reader import Place, Reader, Refused
from hulldown.packs.scalars import Number, Text, YesNo, by_face, is_dash, is_nothing, number_text
from hulldown.packs.shapes import Fields, Items, RoundsAndRanges
from hulldown.packs.sheets.grids import damage_to, figure_text, items_in, unguarded
from hulldown.packs.sheets.headers import (
    PLATE_PARTS,
    PLATES,
    ROW_SHELL,
    Column,
    KeyPath,
    Layout,
    overlap,
    value_at,
    without_maybe,
)
from hulldown.packs.tree import Amendment, Implied, Node, Pair, RowWithNoId
from hulldown.spelling import folded, quoted, spelt

TURRET = ("armour", "turret")
_TICKS = {"y": "yes", "x": "yes", "1": "yes", "1.0": "yes", "n": "no", "0": "no", "0.0": "no"}

MOST_FAULTS = 100  # reading stops after so many, since each hint is slow to find
_NAMING_PATHS = (("id",), ("name",))
# They are left out when a fault names its column.
_KEYS_NOT_IN_HEADERS = ("armour", "ammo", "ratings", "penetration_mm")
_REQUIRED_COLUMNS: dict[str, dict[str, KeyPath]] = {
    "gun": {"Calibre": ("calibre_mm",), "a penetration, under a range such as 500 m": ("ammo",)},
    "vehicle": {"Hull front": ("armour", "hull", "front"), "Hull side": ("armour", "hull", "side")},
}
_UNLESS_GIVEN = {"slope": Implied("0"), "rounded": Implied("no"), "spaced": Implied("no")}
_ARMING_PATHS = {("guns",), ("based_on",), ("stand",), ("ammo",)}
_SUMMING_UP = re.compile(
    r"(.*\b(sub)?totals?|sum|summe|gesamt|avg|mean|median|averages?\b.*)\W*(\(.*)?"
)
Cells = dict[KeyPath, tuple[Column, Node]]


class Leaf(NamedTuple):
    """One figure from a cell, and its path in the entry."""

    path: KeyPath
    node: Node
    shape: Any


def lacking(kind: str, paths: Collection[KeyPath]) -> list[str]:
    """The columns that a new entry needs, beyond these."""
    if ("based_on",) in paths or ("stand",) in paths:
        return []
    needed = _REQUIRED_COLUMNS[kind].items()
    return [what for what, at in needed if not (at in paths or any(overlap(at, p) for p in paths))]


def has_no_turret(cells: list[tuple[Column, Node]]) -> Node | None:
    """The first of the turret's cells, if they are all zeros or dashes."""
    turret = {c.path[2:]: node for c, node in cells if c.path[:2] == TURRET and len(c.path) < 4}
    texts = [str(node.value) for node in turret.values()]
    parts = [part for text in texts for part in (by_face(text) or {"": text}).values()]
    first = turret.get(()) or turret.get(("front",))
    # Turret front alone as 0 is a plate of 0 mm, and not a missing turret.
    one_zero = list(turret) == [("front",)] and not is_dash(texts[0])
    return first if not one_zero and all(map(is_nothing, parts)) else None


def leaves_in(column: Column, node: Node, place: Place) -> list[Leaf]:
    text = str(node.value)
    if problem := damage_to(text, dates=column.path[-1] not in ("source", "note")):
        raise node.fault(problem)
    return list(_leaves_at(column.path, node, column.shape, column.unit, place))


def _leaves_at(path: KeyPath, node: Node, shape: Any, unit: str, place: Place) -> Iterator[Leaf]:
    text, inner = str(node.value), without_maybe(shape)

    def leaf(value: Any) -> Leaf:
        return Leaf(path, Node(value, *node[1:]), shape)

    if isinstance(inner, Fields) and inner.faced:
        faces = by_face(text) or dict.fromkeys(FACES if is_dash(text) else inner.shorthand, text)
        if not faces:
            raise place.expected("front, side and perhaps rear, such as 90/75/45", node)
        for face, part in faces.items():
            at = node._replace(value=part)
            yield from _leaves_at((*path, face), at, inner.shapes[face], unit, place)
    elif is_dash(text):
        nothing: dict[type, Any] = {Items: [], YesNo: "no", Text: ""}
        yield leaf(None if path[0] == "ratings" else nothing.get(type(shape), _dash_value(path)))
    elif isinstance(inner, Fields) and inner.cls is Plate:
        yield from _plate_leaves(path, node._replace(value=figure_text(text, unit)), inner, place)
    elif isinstance(inner, RoundsAndRanges):
        yield leaf(figure_text(text, ""))
    elif isinstance(inner, Number):
        ours = inner.bounds.unit
        yield leaf(figure_text(text, unit if ours else "", metres=ours == "m"))
    elif isinstance(inner, Items):
        yield leaf([node._replace(value=item) for item in items_in(unguarded(text))])
    elif isinstance(inner, YesNo):
        yield leaf(_TICKS.get(text.lower(), text))
    else:
        yield leaf(unguarded(text))


def _dash_value(path: KeyPath) -> str | None:
    return "0" if path[-1] == "slope" else None


def _plate_leaves(path: KeyPath, node: Node, shape: Fields, place: Place) -> Iterator[Leaf]:
    """A plate in its parts, so that a new thickness leaves the slope its origin."""
    plate = shape.read(node, place)
    has_origin, where = str(node.value).endswith(")"), node[1:]
    for key, inner in shape.shapes.items():
        value = getattr(plate, key)
        if hasattr(value, "origin"):
            text = f"{number_text(value)} ({value.origin})" if has_origin else number_text(value)
        else:
            text = "yes" if value else _UNLESS_GIVEN[key]
        yield Leaf((*path, key), Node(text, *where), inner)


class Draft:
    """What a sheet says of one entry. It is not `sound` if any of that could not be read."""

    __slots__ = ("at", "before", "has_id", "id", "leaves", "shells", "sound")

    def __init__(self, id: str, at: Node, before: Any) -> None:
        self.id, self.at, self.before, self.sound = id, at, before, True
        self.has_id = False
        self.leaves: dict[KeyPath, Leaf] = {}
        self.shells: dict[str, Node] = {}

    @property
    def says_anything(self) -> bool:
        """The order of its rounds counts, since the first is the default."""
        if self.leaves.keys() - {("as_typed",)} or not self.before:
            return True
        theirs = [shell for shell in getattr(self.before, "ammo", ()) if shell in self.shells]
        return list(self.shells) != theirs

    def tree(self) -> Node:
        nested: dict[Any, Any] = {"ammo": {s: {} for s in self.shells}} if self.shells else {}
        for (*path, last), leaf in self.leaves.items():
            inside = nested
            for key in path:
                inside = inside.setdefault(key, {})
            inside[last] = leaf.node
        grown: Any = self._grown(nested, self.at)
        return self.at._replace(value=grown.value if self.has_id else RowWithNoId(grown.value))

    def _grown(self, nested: dict[Any, Any], at: Node) -> Node:
        pairs = []
        for key, value in nested.items():
            if isinstance(value, dict):
                line = self.shells.get(key, at).line
                cell = at.cell if key in _KEYS_NOT_IN_HEADERS else f"{at.cell}, {key}"
                value = self._grown(value, Node(None, at.file, line, cell))
            pairs.append(
                Pair(Node(key if isinstance(key, str) else number_text(key), *value[1:]), value)
            )
        return Node(Amendment(pairs), *at[1:])


class Drafter:
    """Reads one sheet's rows into drafts.

    Args:
        declared: By kind, every id that the load's packs give.
        later: Shipped ids that the sheet may be older than. A whole, armed row is not those.
    """

    def __init__(
        self,
        kind: str,
        data: Data,
        declared: Mapping[str, Container[str]],
        later: Container[str],
        reader: Reader,
    ) -> None:
        self._kind, self._data, self._reader, self._place = kind, data, reader, Place(reader)
        self._other = "gun" if kind == "vehicle" else "vehicle"
        self._catalogue: Mapping[str, Any] = getattr(data, f"{kind}s")
        self._declared, self._later = declared, later
        self._named: dict[str, Draft] = {}  # by the names that this sheet has used
        self._drafts: dict[str, Draft] = {}
        self._paths: set[KeyPath] = set()  # of the sheet's columns

    def drafts(self, layout: Layout) -> list[Draft]:
        columns, above = layout.columns[self._kind], None
        self._paths = {column.path for column in columns.values()}
        for line, texts in layout.rows:
            said = [(c, texts[n]) for n, c in columns.items() if n < len(texts) and texts[n]]
            if not said:
                continue
            who = {
                c.path[0]: text for c, text in said if c.path in _NAMING_PATHS and not is_dash(text)
            }
            name = unguarded(who.get("name") or who.get("id") or "")[:60]
            name = name or (str(above.at.cell) if above and self._continues(said) else "")
            at = Node(None, layout.file, line, name or None)
            label = f"{name}, column " if name else "column "
            cells = {c.path: (c, Node(text, at.file, line, label + c.header)) for c, text in said}
            draft = self._reader.attempt(self.draft_for, who, cells, at, above)
            above = None if draft is Refused else draft
            if above:
                self._read_row(above, cells, at)
            if len(self._reader.faults) > MOST_FAULTS:
                self._reader.faults.append(at.fault("too many faults to read past this row"))
                break
        for draft in self._drafts.values():
            self._reader.attempt(self._join_rounds, draft)
        return list(self._drafts.values())

    def _join_rounds(self, draft: Draft) -> None:
        """A written system's rating is the whole gun's, unless its cells tell the rounds apart."""
        first = getattr(draft.before, "shell", None) or next(iter(draft.shells), None)
        ratings = [leaf for leaf in draft.leaves.values() if type(leaf.shape) is RoundsAndRanges]
        for path in dict.fromkeys(leaf.path[:3] for leaf in ratings):
            cells = [leaf for leaf in ratings if leaf.path[:3] == path]
            said, rounds = {leaf.node.value for leaf in cells}, {leaf.path[3:] for leaf in cells}
            was_apart = is_by_round(value_at(draft.before, path))
            apart = was_apart or (self.rates_by_round and rounds != {(first,)} and said != {None})
            if () in rounds or not (apart or len(said) > 1):
                for leaf in cells:
                    self._keep(draft, draft.leaves.pop(leaf.path)._replace(path=path))

    @property
    def rates_by_round(self) -> bool:
        return self._data.defaults.rates_by_round

    def _continues(self, said: list[tuple[Column, str]]) -> bool:
        """Merged cells leave a gun's name on its first row only."""
        paths = [column.path for column, _ in said if column.path != ("as_typed",)]
        return ("ammo",) in paths and all(path[0] == "ammo" for path in paths)

    def draft_for(
        self, who: dict[str, str], cells: Cells, at: Node, above: Draft | None
    ) -> Draft | None:
        """The entry that a row is about. A row of totals is about none."""
        for key, text in who.items():
            if problem := damage_to(text):
                raise cells[key,][1].fault(problem)
        if not who:
            if above and at.cell:
                return above
            raise at.fault("this row has no Name or Id; give it one, or remove it")
        name = unguarded(who.get("name", ""))
        called = folded(name) or name
        is_armed = not _ARMING_PATHS.isdisjoint(cells)
        unknown = self._later if is_armed and not lacking(self._kind, cells) else ()
        if "id" in who:
            id = unguarded(who["id"])
        elif called in self._named:
            id = self._named[called].id
        else:
            id = self._id_for(name, at, unknown)
        known = self._data.spellings[self._kind].get(spelt(id), id)
        id, before = (id, None) if known in unknown else (known, self._catalogue.get(known))
        sums_up = len(who) == 1 and _SUMMING_UP.fullmatch((name or id)[:100].lower())
        if sums_up and not (before or is_armed):
            return None
        draft = self._drafts.get(spelt(id))
        if draft and self._kind == "vehicle":
            raise at.fault(f"{id} is given twice, on rows {draft.at.line} and {at.line}; keep one")
        if not draft:
            draft = self._drafts[spelt(id)] = Draft(id, at, before)
        self._named.setdefault(called, draft)
        draft.has_id |= "id" in who
        cells.pop(("id",), None)
        if not name or ("id" not in who and (draft.before or draft.at is not at)):
            cells.pop(("name",), None)  # it served to find the entry, and renames nothing
        return draft

    def _id_for(self, name: str, at: Node, unknown: Container[str]) -> str:
        """The id of the entry with just this name or alias; or else a new id made from the name."""
        if name in self._catalogue:
            return name
        called = self._data.names.called(name)
        fits = [ref for ref in called if ref.kind == self._kind and ref.id not in unknown]
        if len(fits) > 1:
            listed = ", ".join(ref.id for ref in fits[:20])
            raise at.fault(f"{quoted(name)} fits several: {listed}; add an Id column to say which")
        if fits:
            return fits[0].id
        letters = "".join(c for c in normalize("NFKD", name) if not combining(c))
        id = "-".join(re.findall(r"[^\W_]+", normalize("NFC", letters).casefold())) or name
        other = self._other  # one id for a gun and a vehicle would name neither
        taken = (self._data.spellings[other], self._declared[other], ["origin"])
        if any(spelt(id) in ids for ids in taken):
            id += f"-{self._kind}"
        return id

    def _read_row(self, draft: Draft, cells: Cells, at: Node) -> None:
        attempt, before, shell = self._reader.attempt, len(self._reader.faults), None
        if any(path[0] == "ammo" for path in cells):
            shell = attempt(self._round, draft, cells.pop(("ammo",), None), at)
        if node := has_no_turret(list(cells.values())):
            cells = {path: cell for path, cell in cells.items() if path[:2] != TURRET}
            draft.leaves[TURRET] = Leaf(TURRET, node._replace(value=None), None)
        for column, node in cells.values():
            leaves = attempt(leaves_in, column, node, self._place)
            for leaf in () if leaves is Refused else leaves:
                if leaf.path[:2] == ROW_SHELL:
                    leaf = leaf._replace(path=("ammo", shell, *leaf.path[2:]))
                elif shell and isinstance(leaf.shape, RoundsAndRanges):
                    leaf = leaf._replace(path=(*leaf.path, shell))
                if not isinstance(leaf.node.value, Implied):  # another column may give that
                    attempt(self._keep, draft, leaf)
                elif leaf.path not in self._paths and (draft.before or ("based_on",) in cells):
                    draft.leaves.setdefault(leaf.path, leaf)
        for plate in PLATES if self._kind == "vehicle" else ():
            attempt(_drop_parts_of_no_plate, draft, plate)
        draft.sound &= len(self._reader.faults) == before

    def _keep(self, draft: Draft, leaf: Leaf) -> None:
        first = draft.leaves.setdefault(leaf.path, leaf).node
        if first is leaf.node or _texts(first) == _texts(leaf.node):
            return
        if first.line == leaf.node.line:
            raise leaf.node.fault(f"given twice: see also {first.cell}; keep one")
        hint = ", and a round's own goes under Ammo year" if leaf.path == ("year",) else ""
        raise leaf.node.fault(f"differs from row {first.line}; a gun has one for all rounds{hint}")

    def _round(self, draft: Draft, cell: tuple[Column, Node] | None, at: Node) -> str:
        gun: Gun | None = draft.before
        if cell:
            column, node = cell
            held = [shell for shell in ("ap", "aphe") if gun and shell in gun.ammo]
            if len(held) == 1 and spelt(str(node.value)) in CAPPED:
                node = node._replace(value=held[0])
            shell = str(column.shape.key.read(node, self._place))
        elif gun:
            shell, node = str(gun.shell), at
        else:
            raise at.fault("needs a column Ammo, to say which round this is: AP, APHE, APCR...")
        if shell in draft.shells:
            rows = f"on rows {draft.shells[shell].line} and {at.line}"
            raise node.fault(f"its {shell} is given twice, {rows}; keep one")
        draft.shells[shell] = node
        return shell


def _drop_parts_of_no_plate(draft: Draft, plate: KeyPath) -> None:
    """A list often has 0 or "no" for the slope or spacing of a plate that is not there."""
    leaves = draft.leaves
    is_there = (*plate, "mm") in leaves or ("based_on",) in leaves or value_at(draft.before, plate)
    if is_there and plate not in leaves:
        return
    for key in ("mm", *PLATE_PARTS):
        leaf = leaves.pop((*plate, key), None)
        if leaf and (key == "mm" or str(leaf.node.value).lower() not in ("0", "no", "false")):
            raise leaf.node.fault(
                f"the {plate[1]} has no {plate[2]} plate; give one, or empty this"
            )


def _texts(node: Node) -> object:
    return [item.value for item in node.value] if isinstance(node.value, list) else node.value
