"""Opening packs, and building each entry from what they say of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, Protocol

import attrs
from attrs import evolve

from hulldown.core.armoury import Ammo, Gun, Vehicle
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import marked
from hulldown.data import Condition
from hulldown.errors import DataError
from hulldown.numeric import whole_number
from hulldown.packs.files import Pack, Source, trees
from hulldown.packs.reader import OpenMapping, Place, Reader, Refused
from hulldown.packs.scalars import ANY_NUMBER, DeclaredId, Number, YesNo, number_text
from hulldown.packs.shapes import fields_of, or_empty
from hulldown.packs.tree import Amendment, Node, part_of
from hulldown.spelling import quoted, spelt
from hulldown.version import EDITION

PACK_FORMAT = 1
_SECTIONS = ("format", "edition", "as_typed", "guns", "vehicles", "conditions", "tables", "systems")
_GAMES = ("scenario", "fight")  # sections that `load` leaves to others
ENTRY_CLASSES = {"condition": Condition, "gun": Gun, "vehicle": Vehicle}
NOT_INHERITED = ("id", "name", "aliases", "note", "ratings")  # what based_on leaves behind


def edition_number(edition: object) -> int:
    number = whole_number(edition, 1, EDITION)
    if number is None:
        known = ", ".join(map(str, range(1, EDITION + 1)))
        newer = "; a newer one needs an upgrade" if whole_number(edition, EDITION) else ""
        raise DataError(f"unknown edition {quoted(edition)}; the editions are {known}{newer}")
    return number


def open_packs(
    reader: Reader, *sources: Source | Pack, also: Iterable[str] = _GAMES
) -> list[OpenMapping[str]]:
    """The sections of each pack. It may `also` hold some that are not for `load`."""
    found, faults = trees(*sources)
    reader.faults += faults
    sections = {spelt(key): key for key in (*_SECTIONS, *also)}
    packs = [reader.attempt(_open_pack, tree, Place(reader), sections) for tree in found]
    return [pack for pack in packs if pack is not Refused]


def _open_pack(tree: Node, place: Place, sections: dict[str, str]) -> OpenMapping[str]:
    # The format comes first: a later one may have keys that we would only misreport.
    for key, value, _ in tree.value if isinstance(tree.value, tuple) else ():
        if isinstance(key.value, str) and spelt(key.value) == "format":
            number = Number(True, ANY_NUMBER).read(value, place.within("format"))
            if number != PACK_FORMAT:
                problem = f"format {number} is not one that this version reads"
                raise value.fault(f"{problem}; write format: 1, or upgrade hulldown", "format")
    if tree.value == ():
        raise tree.fault("the pack is empty")
    pack = place.mapping(tree, lambda key, at: at.choice("key", key, sections), "sections")
    _edition_of(pack)
    return pack


def _edition_of(pack: OpenMapping[str]) -> int:
    """The edition that a pack was written against. The first had no way to say so."""
    if "edition" not in pack:
        return 1
    number = Number(True, ANY_NUMBER).read(pack["edition"], pack.place.within("edition"))
    try:
        return edition_number(int(number))
    except DataError as error:
        raise pack["edition"].fault(error.problem, "edition") from None


def is_as_typed(fields: OpenMapping[str], otherwise: bool = False) -> bool:
    """Whether a pack, or an entry, insists that it means just what it says."""
    if "as_typed" not in fields:
        return otherwise
    place = fields.place.within("as_typed")
    return place.reader.attempt(YesNo().read, fields["as_typed"], place) is True


def section(
    packs: list[OpenMapping[str]], name: str, key_of: Callable[[Node, Place], str]
) -> Iterator[tuple[str, Node, Place]]:
    """Each entry of one section, pack after pack."""
    for pack in packs:
        if name in pack:
            place = pack.place.within(name)
            opened = place.reader.attempt(place.mapping, or_empty(pack[name]), key_of)
            for key, node in () if opened is Refused else opened.items():
                yield key, node, opened.place.within(key)


class Layer(NamedTuple):
    """What one pack says of one entry, and the edition that the pack was written against."""

    fields: OpenMapping[str]
    based_on: Node | None
    edition: int
    says_edition: bool
    as_typed: bool


class Edit(NamedTuple):
    """What one file did to one gun, vehicle, condition, table or system, and where."""

    kind: str
    id: str
    at: Node
    before: Any  # what it corrects, if anything
    after: Any
    replaced: Any = None  # ours, if the file is older and so keeps its own
    base: Any = None  # what its figures were laid over: that which it corrects or is based on
    says_edition: bool = False
    as_typed: bool = False

    @property
    def verb(self) -> str:
        return "replaces" if self.replaced else "adds" if self.before is None else "corrects"


class Precedence(Protocol):
    """Decides between a pack and a later edition that ships the same id or name."""

    def replaces(self, kind: str, layer: Layer, entry: Any) -> bool: ...
    def note_names(self, kind: str, layer: Layer, entry: Any, *, new: bool) -> None: ...


class EntryBuilder:
    """The guns, the vehicles or the conditions of some packs, each built from its layers."""

    def __init__(
        self,
        reader: Reader,
        kind: str,
        packs: list[OpenMapping[str]],
        precedence: Precedence | None = None,
    ) -> None:
        self.kind, self._reader, self._entries = kind, reader, reader.entries[kind]
        self._shape = fields_of(ENTRY_CLASSES[kind])
        self._keys = {key: name for key, name in self._shape.keys.items() if name != "id"}
        if kind != "condition":
            self._keys |= {"based-on": "based_on", "as-typed": "as_typed"}
        self._precedence = precedence
        self._layers: dict[str, list[Layer]] = {}
        self._typed: dict[str, str] = {}  # each id as the pack in hand spells it
        self._respelt: dict[str, Any] = {}  # each replaced entry, by the id that a pack gave it
        self.edits: list[Edit] = []
        keys = ", ".join(self._keys.values())
        for pack in packs:
            edition, all_as_typed = _edition_of(pack), is_as_typed(pack, reader.shipped)
            for id, node, place in section([pack], f"{kind}s", self._declare):
                fields = reader.attempt(place.mapping, node, self._key, keys)
                if fields is not Refused:
                    said = "edition" in pack and not node.cell  # a sheet's is our own guess
                    as_typed = is_as_typed(fields, all_as_typed)
                    fields.pop("as_typed", None)
                    based_on = fields.pop("based_on", None)
                    self._add(id, Layer(fields, based_on, edition, said, as_typed))

    def _declare(self, node: Node, place: Place) -> str:
        typed = place.text(node).strip()
        if not typed:
            raise node.fault("an id cannot be empty", place.key)
        id = self._reader.ids[self.kind].setdefault(spelt(typed), typed)
        self._typed[id] = typed
        return id

    def _add(self, id: str, layer: Layer) -> None:
        if id != self._typed[id] and self._replaces(layer, self._entries.get(id)):
            self._respelt[self._typed[id]] = self._entries[id]  # the pack's own spelling stands
            id = self._reader.ids[self.kind][spelt(id)] = self._typed[id]
        self._layers.setdefault(id, []).append(layer)

    def _replaces(self, layer: Layer, entry: Any) -> bool:
        is_sound = entry is not None and entry is not Refused
        return bool(
            self._precedence and is_sound and self._precedence.replaces(self.kind, layer, entry)
        )

    def _key(self, node: Node, place: Place) -> str:
        return place.choice("key", node, self._keys)

    def build(self) -> None:
        """Build each entry after the one that it is based on. A faulty one stays as it was."""
        ids, order, built = self._reader.ids[self.kind], list(self._layers), self._entries.maps[0]
        for first in list(self._layers):
            chain = {first: None} if first in self._layers else {}
            while chain:
                id = next(reversed(chain))
                named = [layer.based_on.value for layer in self._layers[id] if layer.based_on]
                parents = [ids.get(spelt(name)) for name in named if isinstance(name, str)]
                waiting = [p for p in parents if p and p in self._layers and p not in chain]
                if waiting:
                    chain[waiting[0]] = None
                    continue
                entry = self._entries.get(id)
                for layer in self._layers.pop(id):
                    entry = self._reader.attempt(self._edit, id, layer, entry, chain)
                self._entries[id] = entry
                del chain[id]
        for id in order:  # back into the order in which they were written
            if (entry := built.pop(id)) is not Refused:
                built[id] = entry

    def _edit(self, id: str, layer: Layer, entry: Any, chain: dict[str, None]) -> Any:
        before, replaced = entry, self._respelt.pop(id, None)
        if self._replaces(layer, entry):
            before, replaced = None, entry
        parent, at = None, layer.fields.node
        if layer.based_on:
            parent = self._reader.attempt(self._parent, layer.based_on, layer.fields.place, chain)
        after, base = self._apply(id, layer, before, parent), parent or before
        if self.kind != "condition" and not layer.as_typed:
            after = as_meant(after, base, at)
        if self._precedence:
            self._precedence.note_names(self.kind, layer, after, new=before is None)
        how = layer.says_edition, layer.as_typed
        self.edits.append(Edit(self.kind, id, at, before, after, replaced, base, *how))
        return after

    def _apply(self, id: str, layer: Layer, entry: Any, parent: Any) -> Any:
        if (
            entry is Refused or parent is Refused
        ):  # nothing can be built, but it may have faults too
            fields_of(ENTRY_CLASSES[self.kind], partial=True).fill(layer.fields, None, {})
            raise Refused
        values = attrs.asdict(entry, recurse=False) if entry else {}
        if self.kind != "condition":
            values["id"] = id
        if parent:
            figures = attrs.asdict(parent, recurse=False)
            values.pop("ratings", None)
            values |= {name: value for name, value in figures.items() if name not in NOT_INHERITED}
        return self._shape.fill(layer.fields, None, values)

    def _parent(self, node: Node, place: Place, chain: dict[str, None]) -> Any:
        place = place.within("based_on")
        id = DeclaredId(self.kind).read(node, place)
        if id in chain:
            circle = [*list(chain)[list(chain).index(id) :][:10], id]
            raise node.fault(f"goes round in a circle: {' -> '.join(circle)}", place.key)
        return self._entries.get(id, Refused)


def as_meant(entry: Any, base: Any, at: Node) -> Any:
    """A gun or vehicle that was typed `at` some place, over the figures of a `base` or of None."""
    if entry.nation != (base.nation if base else ""):
        from hulldown.names.designations import nation_called  # slow, and many packs give none

        if ours := nation_called(entry.nation):
            entry = evolve(entry, nation=ours)
    if isinstance(entry, Gun):
        shells = {}
        for shell, ammo in entry.ammo.items():
            if len(typed := off_the_curve(ammo, shell, at)) > 1:
                ammo = evolve(ammo, penetration_mm=Row(typed))
            shells[shell] = _with_full_year(ammo, base and base.ammo.get(shell))
        entry = evolve(entry, ammo=Frozen(shells))
    return _with_full_year(entry, base)


def off_the_curve(ammo: Ammo, shell: str, at: Node) -> dict[Fraction, Fraction]:
    """A row's figures, if the round would pierce more further off beside those that it keeps."""
    cells, curve = part_of(at, "ammo", shell, "penetration-mm").value, ammo.penetration_mm
    ranges = {cell.key.value for cell in cells} if isinstance(cells, Amendment) else ()
    typed = {m: mm for m, mm in curve.items() if number_text(m) in ranges}
    kept = [(m, mm) for m, mm in curve.items() if m not in typed]
    pairs = map(sorted, product(typed.items(), kept))
    rises = any(far_mm > near_mm for (_, near_mm), (_, far_mm) in pairs)
    return typed if rises else {}


def _with_full_year(dated: Any, base: Any) -> Any:
    if dated.year and 10 <= dated.year < 100 and dated.year != (base and base.year):
        return evolve(dated, year=marked(1900 + dated.year, dated.year.origin))
    return dated
