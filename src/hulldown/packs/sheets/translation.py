"""The sheets of one load as packs' trees, each read against all that lies beneath it."""

from __future__ import annotations

from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve

from hulldown.core.armoury import Gun
from hulldown.core.mappings import Frozen
from hulldown.data import Data
from hulldown.errors import DataError, ShotError
from hulldown.packs.files import ids_in, only_sections
from hulldown.packs.layers import OlderPacksFirst, lay_over
from hulldown.packs.reader import Place, Reader, Refused
from hulldown.packs.sheets.corrections import Corrector
from hulldown.packs.sheets.entries import MOST_FAULTS, Draft, Drafter, lacking
from hulldown.packs.sheets.headers import SHEET_KINDS, Layout, NoEntries, layout_of
from hulldown.packs.tree import CellGrid, Node, Pair
from hulldown.spelling import folded, spelt
from hulldown.version import EDITION

REFERENCE_PATHS = (("guns",), ("hull_guns",), ("based_on",))

_FOR_ALL = ("edition", "as-typed")
_SECTIONS_BY_KIND = {"gun": ("guns", "conditions", "tables"), "vehicle": ("vehicles",)}
FIRST_WITH_SHEETS = 2  # of the editions


class References:
    """Turns the names in a sheet's cells into ids, even of entries that are not built yet."""

    def __init__(self, packs: list[Node], reader: Reader) -> None:
        self._reader = reader
        self.declared = {
            kind: {spelt(id): id for pack in packs for id in ids_in(pack, f"{kind}s")}
            for kind in SHEET_KINDS
        }
        self.broken: set[tuple[str, str]] = set()  # whose faults are reported already
        self._by_name: dict[tuple[str, str], str] = {}
        self._found: dict[tuple[str, str], str] = {}
        self._alone: dict[str, Data] = {}

    def begin(self, kind: str, drafts: list[Draft], data: Data) -> None:
        """Take in one more sheet, and the data beneath it."""
        for draft in drafts:
            self.declared[kind].setdefault(spelt(draft.id), draft.id)
            self._by_name.setdefault((kind, folded(str(draft.at.cell))), draft.id)
        self._alone = {
            "gun": evolve(data, vehicles=Frozen()),
            "vehicle": evolve(data, guns=Frozen()),
        }
        self._found = {}

    def resolve(self, kind: str, draft: Draft) -> None:
        """Put ids in place of the names in a draft's cells."""
        for path in filter(draft.leaves.__contains__, REFERENCE_PATHS):
            leaf = draft.leaves.pop(path)
            if isinstance(names := leaf.node.value, list):
                ids = [self._reader.attempt(self._id, "gun", name) for name in names]
                node = leaf.node._replace(value=ids)
            elif names:
                ids = [node := self._reader.attempt(self._id, kind, leaf.node)]
            else:
                continue
            if any(id is Refused for id in ids):
                draft.sound = False
            else:
                draft.leaves[path] = leaf._replace(node=node)

    def nearest(self, kind: str, name: str) -> str:
        """A hint at the entry that a name was perhaps meant for."""
        try:
            return f", such as {self._find(kind, name)}"
        except ShotError as error:
            return f" ({error})"
        except Refused:
            return ""

    def _id(self, kind: str, node: Node) -> Node:
        name, built = str(node.value), self._alone[kind].spellings[kind]
        if (kind, name) not in self._found:
            id = built.get(spelt(name)) or self.declared[kind].get(spelt(name))
            given = self._by_name.get((kind, folded(name)))
            if not id and given and spelt(given) not in built:
                id = given  # it names an entry that has not been built yet
            try:
                self._found[kind, name] = id or self._find(kind, name)
            except ShotError as error:
                raise node.fault(str(error)) from None
        if (kind, self._found[kind, name]) in self.broken:
            raise Refused
        return node._replace(value=self._found[kind, name])

    def _find(self, kind: str, name: str) -> str:
        if len(self._reader.faults) > MOST_FAULTS:
            raise Refused
        try:
            return self._alone[kind].find(name).id
        except ShotError as error:
            raise ShotError(str(error).replace("vehicle or gun", kind, 1)) from None


class Translation:
    """Guns are read first, so that a vehicle may carry one from any sheet of the load."""

    drafter = Drafter

    def __init__(self, data: Data, packs: Sequence[Node | CellGrid]) -> None:
        # A column may be a rating under a system that any pack of the load defines.
        defining = [only_sections(p, "conditions", "systems") for p in packs if isinstance(p, Node)]
        systems = lay_over(data, [pack for pack in defining if pack.value]).data.systems
        self._data = data = evolve(data, systems=systems) if systems else data
        self._reader = Reader(data)
        self.warnings: list[str] = []
        self._unedited: dict[str, Gun] = {}
        opened = self._opened(packs)
        self._references = References([p for p in opened if isinstance(p, Node)], self._reader)
        sheets = {n: pack for n, pack in enumerate(opened) if isinstance(pack, Layout)}
        kinds = {n: self._kind_of(layout, list(sheets.values())) for n, layout in sheets.items()}
        waiting: list[Node] = []
        for kind in SHEET_KINDS:
            for n, pack in enumerate(opened):
                if kinds.get(n) == kind:
                    self._data = lay_over(self._data, waiting).data
                    pack = opened[n] = self.tree(kind, sheets[n])
                    waiting = []
                if isinstance(pack, Node):
                    waiting.append(only_sections(pack, *_FOR_ALL, *_SECTIONS_BY_KIND[kind]))
        self.trees = [pack for pack in opened if isinstance(pack, Node)]
        self.faults, self.declared = self._reader.faults, self._references.declared

    def layout(self, grid: CellGrid) -> Layout:
        layout = layout_of(grid, self._reader)
        if layout.ignored:
            problem = f"ignored, as none of ours: {layout.ignored}"
            self.warnings.append(str(DataError(problem, layout.file, layout.line)))
        return layout

    def is_export(self, kind: str, layout: Layout) -> bool:
        return {column.path for column in layout.columns[kind].values()} >= {("id",), ("source",)}

    def _opened(self, packs: Sequence[Node | CellGrid]) -> list[Node | Layout]:
        opened: list[Node | Layout] = []
        passed: dict[CellGrid, DataError] = {}
        for pack in packs:
            if isinstance(pack, Node):
                opened.append(pack)
                continue
            try:
                with suppress(Refused):
                    opened.append(self.layout(pack))
            except NoEntries as why:
                passed[pack] = DataError(why.problem, why.file, why.line)
            except DataError as fault:
                self._reader.faults.append(fault)
        books = {p.book for p in packs if isinstance(p, CellGrid) and p.book and p not in passed}
        for grid, reason in passed.items():
            if grid.book not in books:
                self._reader.faults.append(reason)
            elif grid.rows:
                self.warnings.append(f"{grid.file}: ignored: {reason.problem}")
        return opened

    def _kind_of(self, layout: Layout, sheets: list[Layout]) -> str:
        """Columns such as Year fit either kind, and then the entries that it names decide."""
        if len(layout.columns) == 1:
            return next(iter(layout.columns))
        names, index = set(map(folded, _names_in(layout, "gun"))), self._data.names.index

        def known(kind: str) -> int:
            theirs = [name for name in names if any(r.kind == kind for r in index.get(name, []))]
            theirs += self._references.declared[kind]
            theirs += [n for s in sheets if list(s.columns) == [kind] for n in _names_in(s, kind)]
            return len(names.intersection(map(folded, theirs)))

        return max(reversed(SHEET_KINDS), key=known)

    def tree(self, kind: str, layout: Layout) -> Node:
        data, references = self._data, self._references
        later = self._shipped_after(layout, kind)
        drafter = self.drafter(kind, data, references.declared, later, self._reader)
        drafts, own = drafter.drafts(layout), data.systems if drafter.rates_by_round else ()
        new = {d for d in drafts if not d.before and spelt(d.id) not in references.declared[kind]}
        references.begin(kind, drafts, data)
        corrector = Corrector(data, self._unedited, own, is_export=self.is_export(kind, layout))
        entries = []
        for draft in drafts:
            references.resolve(kind, draft)
            corrector.trim(kind, draft)
            if draft in new and draft.sound:
                self._check_whole(kind, draft, layout)
            if not draft.sound:
                self._report(kind, draft)
            elif draft.says_anything:
                entries.append(Pair(draft.at._replace(value=draft.id), draft.tree()))
                if kind == "gun" and draft.before:
                    self._unedited.setdefault(draft.id, draft.before)
        top = Node(None, layout.file, 1)._replace
        edition = FIRST_WITH_SHEETS if later else EDITION
        sections: dict[str, Any] = {"edition": str(edition), f"{kind}s": tuple(entries)}
        return top(value=tuple(Pair(top(value=k), top(value=v)) for k, v in sections.items()))

    def _shipped_after(self, layout: Layout, kind: str) -> Container[str]:
        """The ids that a sheet's author may not have known. A sheet cannot give its edition.

        An export shows that it is newer, by having one of them beside our own source for it.
        """
        later = OlderPacksFirst(self._data).shipped_since(FIRST_WITH_SHEETS, kind)
        rows = (cells for _, cells in layout.rows)
        exported = any(later[id].source in cells for cells in rows for id in later.keys() & cells)
        return () if exported else later

    def _check_whole(self, kind: str, draft: Draft, layout: Layout) -> None:
        """A new entry that lacks its figures was meant to correct one, or its columns are amiss."""
        if lacks := lacking(kind, draft.leaves):
            hint = self._references.nearest(kind, str(draft.at.cell))
            fix = f"to correct one, give its id, name or alias{hint}"
            columns = layout.columns[kind].values()
            if lacking(kind, [column.path for column in columns]):
                fix += _why_columns_lack(kind, layout)
            problem = f"a new {kind} needs {' and '.join(lacks)}; {fix}"
            self._reader.faults.append(draft.at.fault(problem))
            draft.sound = False

    def _report(self, kind: str, draft: Draft) -> None:
        """An entry that cannot be built is left out, but its other cells may have faults too."""
        if not draft.before:
            self._references.broken.add((kind, draft.id))
        for path, leaf in draft.leaves.items():
            if leaf.node.value is not None and path not in REFERENCE_PATHS:
                self._reader.attempt(leaf.shape.read, leaf.node, Place(self._reader))


def _why_columns_lack(kind: str, layout: Layout) -> str:
    why = f". These columns are none of ours: {layout.ignored}" if layout.ignored else ""
    if kind == "gun" and not any(c.path[0] == "ammo" for c in layout.columns[kind].values()):
        plates = " and ".join(lacking("vehicle", []))
        why += f". If these are vehicles, they need {plates}, and no Calibre"
    return why


def _names_in(layout: Layout, kind: str) -> list[str]:
    columns = layout.columns[kind].items()
    places = [n for n, column in columns if column.path[0] in ("id", "name", "based_on")]
    return [cells[n] for _, cells in layout.rows for n in places if n < len(cells)]
