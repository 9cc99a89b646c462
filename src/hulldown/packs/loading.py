"""`load` and `read`: packs over an edition of the shipped data."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, TypeVar, cast

from attrs import evolve

from hulldown.data import HOUSE_RULES, Data, Sources
from hulldown.errors import DataError, warn
from hulldown.packs.checks import Doubt, Odd, doubts
from hulldown.packs.editions import given_data, house_rules_of, shipped
from hulldown.packs.entries import (
    edition_number,
    open_packs,
)
from hulldown.packs.files import Pack, PackText, Source, gather, trees
from hulldown.packs.layers import lay_over
from hulldown.packs.reader import Reader, Refused, one_error, sorted_faults
from hulldown.packs.shapes import fields_of
from hulldown.packs.systems import system_names
from hulldown.packs.tree import CellGrid, Node
from hulldown.spelling import slips_for
from hulldown.version import EDITION

T = TypeVar("T")
_MOST_WARNINGS = 5  # about the entries of one file
_NO_FILE = {None, "DataFrame"}
_UPGRADE = "(if the file loaded with an earlier release, `hulldown upgrade` keeps its old meaning)"


def load(*packs: Source, data: Data | None = None, edition: int | None = None) -> Data:
    """The shipped guns, vehicles, conditions and tables, with your own laid over them.

    Nothing is changed in place: pass the result as `data=`. A `DataError` lists every fault, and
    all that could mean two things. An odd figure is loaded as typed, with a warning.

    Args:
        packs: YAML, JSON, CSV or xlsx files, folders, dicts or DataFrames. Each is merged over
            those before it.
        data: What to lay them over, from an earlier `load`. By default, the shipped data.
        edition: Which edition of the shipped data lies beneath. By default that of `data`, or else
            the newest.
    """
    number = None if edition is None else edition_number(edition)
    data = shipped(number or EDITION) if data is None else given_data(data)
    if number is not None and number != data.edition:
        _refuse_a_selection(data, number)
        data = _over_edition(data, number, lenient=False)
    if not packs:
        return data
    loaded = Load(data, *packs)
    if loaded.faults:
        raise one_error(loaded.faults)
    for warning in loaded.warnings(most=_MOST_WARNINGS):
        warn(warning)
    return loaded.data


class Load:
    """Some packs and sheets over some data, with all that was found in reading them.

    Attributes:
        trees: Each file that could be read, as a pack.
        data, edits: The result, in which whatever is faulty is as it was; and how it came about.
    """

    def __init__(self, beneath: Data, *sources: Source | Pack) -> None:
        packs, unread = gather(*sources)
        self.sheets, parsed, faults = None, list[Any](), list[DataError]()
        for pack in packs:
            if isinstance(pack, PackText) and pack.file == str(HOUSE_RULES):
                parsed += trees(house_rules_of(beneath.edition))[0]  # saved games rest on it
            elif isinstance(pack, CellGrid):
                parsed.append(pack)
            else:
                tree, broken = trees(pack)
                parsed += tree
                faults += broken
        if any(isinstance(pack, CellGrid) for pack in packs):
            from hulldown.packs.sheets.translation import Translation  # slow, so only if needed

            self.sheets = Translation(beneath, parsed)
            faults += self.sheets.faults
        self.trees: list[Node] = self.sheets.trees if self.sheets else parsed
        data, self.edits, in_entries, self._unknown = lay_over(beneath, self.trees)
        self.data = data.with_sources(beneath.sources_with(tuple(packs)))
        # A name that is near to none of ours may be that of a plug-in which is not installed.
        for name in [name for name in self._unknown if slips_for(name, system_names(data))]:
            faults.append(self._unknown.pop(name))
        self._unread, self._faults = unread, faults + in_entries
        self._once_read = {fault.file for fault in faults}  # earlier releases were laxer with these
        self._once_read |= {pack.file for pack in packs if isinstance(pack, CellGrid)}

    @cached_property
    def _doubts(self) -> list[Doubt]:
        return doubts(self.edits, self.data)

    @cached_property
    def faults(self) -> list[DataError]:
        refused = [doubt.fault for doubt in self._doubts if not isinstance(doubt.text, Odd)]
        faults = sorted_faults(self._faults + refused)
        files = self._once_read | {fault.file for fault in refused}
        for n in {f.file: n for n, f in enumerate(faults) if f.file in files - _NO_FILE}.values():
            faults[n] = _reworded(faults[n], f"{faults[n].problem} {_UPGRADE}")
        return self._unread + faults

    def warnings(self, most: int | None = None) -> Iterator[str]:
        """Those about whole files, and then at `most` so many about the figures in each."""
        yield from self.sheets.warnings if self.sheets else ()
        for each in self._unknown.values():
            yield str(_reworded(each, f"these ratings are left out: {each.problem}"))
        odd = sorted_faults([doubt.fault for doubt in self._doubts if isinstance(doubt.text, Odd)])
        for file, group in groupby(odd, lambda each: each.file):
            said = list(group)
            yield from map(str, said[:most])
            if most and len(said) > most:
                count = f"{len(said):,} entries have warnings, and those were the first {most}"
                yield str(DataError(f"{count}; `hulldown check` lists them all", file))


def _reworded(fault: DataError, problem: str) -> DataError:
    return DataError(problem, fault.file, fault.line, fault.key)


def read(cls: type[T], key: str, *packs: Source, data: Data | None = None) -> T:
    """Fill an attrs class of your own from some packs, with the checks and messages of `load`.

    Args:
        cls: The class. Its annotations say what each field may hold.
        key: The top-level section of the packs to read.
        packs: Files, folders or dicts. Each is merged over those before it.
        data: The guns, vehicles and conditions that they may name. By default, the shipped data.
    """
    if not (isinstance(cls, type) and isinstance(key, str) and packs):
        raise DataError("read takes an attrs class, the name of a section, and some packs")
    reader, shape = Reader(given_data(data)), fields_of(cast(type, cls))
    value: Any = None
    for pack in open_packs(reader, *packs, also=[key]):
        if key not in pack:
            reader.faults.append(pack.node.fault(f"has no {key}: section"))
        elif value is not Refused:
            value = reader.attempt(shape.read, pack[key], pack.place.within(key), value)
    reader.finish()
    return value  # type: ignore[no-any-return]


def data_for_replay(data: object, edition: int) -> Data:
    """The caller's packs over a record's edition, less any entry that needs a later one."""
    if data is None:
        return shipped(edition)
    given = given_data(data)
    if given.edition != edition and edition not in given.variants:
        given.variants[edition] = _over_edition(given, edition, lenient=True)
    return given.variants.get(edition, given)


def _refuse_a_selection(data: Data, edition: int) -> None:
    """Changing the edition would bring back all that was left out."""
    whole = shipped(data.edition)
    if whole.guns.keys() - data.guns.keys() or whole.vehicles.keys() - data.vehicles.keys():
        fix = f"load edition {edition} first, and select from that"
        raise DataError(f"this data is only part of edition {data.edition}; {fix}")


def _over_edition(data: Data, edition: int, *, lenient: bool) -> Data:
    """The same packs, loaded again over another edition."""
    root, loads = data.sources_with()
    moved = shipped(edition) if root is None else _with_own_entries(root, shipped(edition))
    for packs in loads:
        again = Load(moved, *packs)
        if not lenient and again.faults:
            raise one_error(again.faults)
        moved = again.data
    return evolve(moved, year=data.year).with_sources(Sources(root, loads))


def _with_own_entries(built_by_hand: Data, edition: Data) -> Data:
    """An edition, with every entry that the caller changed or added in building some data."""

    def catalogue(name: str) -> Any:
        ours, theirs = getattr(shipped(built_by_hand.edition), name), getattr(built_by_hand, name)
        own = {id: entry for id, entry in theirs.items() if ours.get(id) != entry}
        return getattr(edition, name).over(own)

    guns, vehicles, conditions = map(catalogue, ("guns", "vehicles", "conditions"))
    tables, systems = built_by_hand.tables, built_by_hand.systems
    return Data(guns, vehicles, conditions, tables, edition.edition, systems=systems)
