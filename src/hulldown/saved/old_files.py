"""Packs and sheets as release 0.3.0 read them: for `hulldown upgrade`, and saved rules of format 1.

That release took every file as typed. It guessed at encodings, tried a second YAML parser, and knew
fewer headers. No ordinary load imports this module.
"""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import attrs
import yaml

from hulldown.core.armoury import Ammo, Gun
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import Origin, alike, origin_of
from hulldown.core.values import plain
from hulldown.data import Data
from hulldown.errors import DataError, harmless, warn
from hulldown.packs import files
from hulldown.packs.checks import doubts
from hulldown.packs.editions import shipped
from hulldown.packs.entries import NOT_INHERITED, Edit, as_meant
from hulldown.packs.files import only_sections
from hulldown.packs.layers import Laid, OlderPacksFirst, lay_over
from hulldown.packs.reader import one_error, sorted_faults
from hulldown.packs.scalars import number_text
from hulldown.packs.sheets import headers
from hulldown.packs.sheets.entries import Cells, Draft, Drafter
from hulldown.packs.sheets.grids import ABOVE_HEADER, could_be_header, grid_of_csv
from hulldown.packs.sheets.headers import Layout, layout_of, matched
from hulldown.packs.sheets.translation import FIRST_WITH_SHEETS, Translation
from hulldown.packs.sheets.workbooks import as_entered, tabs_in
from hulldown.packs.tree import (
    MOST_BYTES,
    NULLS,
    PARSER,
    Blank,
    CellGrid,
    Node,
    Pair,
    parse,
    tree_from_events,
    tree_of,
)
from hulldown.spelling import quoted, spelt
from hulldown.version import EDITION

_LAST_EDITION = 3  # that release 0.3.0 had
_MOST_REMARKS = 100
_TEXT, _LIST, _MAPPING = (f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))
_GUNS = next(column for column in headers.figure_columns("vehicle") if column.path == ("guns",))
# A "?" in text, and not one that marks a key. The group is one that ends an anchor, which is kept.
_QUERY_IN_TEXT = re.compile(r"([\s\[{,][&*][\w-]+\?)|(?<![\s\[{,])\?|(?<=[\w)] )\?")
_QUERY = "\ufdd0"  # stands in for a "?". Unicode keeps it out of real text


def upgraded(file: str, beside: Sequence[str], encoding: str | None, edition: int | None) -> str:
    """A pack that loads today, with no warning, to the entries that 0.3.0 made of a file.

    Args:
        beside: The packs and sheets that were loaded before it.
        encoding: That of its text, in place of the guess that 0.3.0 made.
        edition: What it was laid over, if not the newest that 0.3.0 had.
    """
    if files.path_of(file).is_dir():
        raise DataError("upgrade takes one file; give it each of the folder's in turn", file)
    own = _packs_at(file, encoding)
    others = [pack for each in beside for pack in _packs_at(each, None)]
    beneath, own_files = shipped(edition or _LAST_EDITION), {pack.file for pack in own}
    old = _loaded(beneath, [*others, *own])
    if isinstance(own[0], Node):
        pack = _with_key(own[0], "edition", "1")
    else:
        edits = [edit for edit in old.laid.edits if edit.at.file in own_files]
        pack = tree_of(_pack_of(edits, old.laid.data, beneath), file)
    as_typed = _with_key(pack, "as_typed", "true")
    trees = [*(tree for tree in old.trees if tree.file not in own_files), as_typed]
    today = lay_over(shipped(edition or EDITION), trees)
    if today.faults:
        raise one_error(sorted_faults(today.faults))
    remarks = [*old.remarks, *(f"left out: {each}" for each in today.unknown_systems.values())]
    for name in today.unknown_systems:
        fix = "install it, or give the pack that defines it with --data"
        warn(DataError(f"the ratings for {quoted(name)} are left out; to keep them, {fix}", file))
    if doubted := list(_now_doubted(today, pack.file)):
        remarks += ["as_typed keeps what would now be queried or read otherwise:", *doubted]
    comments = [f"# {harmless(' '.join(each.split()))}\n" for each in remarks[:_MOST_REMARKS]]
    text = "".join(comments) + _yaml_of(as_typed if doubted else pack, today.unknown_systems)
    if len(text.encode()) > MOST_BYTES:
        raise DataError(f"as a pack it would be over {MOST_BYTES // 10**6} MB; split it", file)
    return text.removesuffix("\n")


def data_saved_in(steps: Sequence[Any], edition: int) -> Data:
    """Saved rules of format 1 hold each selection, and each load's files as they were typed."""
    data = shipped(edition)
    for step in steps:
        if isinstance(step, Mapping):
            data = data.select(*step["select"])
        else:
            packs = [_saved_pack(pack, f"saved pack {n}") for n, pack in enumerate(step, 1)]
            old = _loaded(data, packs)
            data = old.laid.data.with_sources(data.sources_with(tuple(old.trees)))
    return data


def _saved_pack(pack: Mapping[str, Any], name: str) -> Node | CellGrid:
    if "yaml" in pack:
        return _parsed(str(pack["yaml"]), name)
    if "json" in pack:
        return tree_of(json.loads(pack["json"]))
    rows = tuple((int(number), tuple(map(str, cells))) for number, cells in pack["rows"])
    book = pack["book"] and f"saved workbook {pack['book']}"
    return CellGrid(rows, name, book, tuple(map(tuple, pack["merged"])))


# From bytes to a tree or a grid.


def _packs_at(file: str, encoding: str | None) -> Sequence[Node | CellGrid]:
    path = files.path_of(file)
    if path.is_dir():
        return [pack for each in files.packs_in(path) for pack in _packs_at(str(each), encoding)]
    try:
        raw = files.bytes_of(path)
    except (OSError, ValueError) as error:
        raise files.unreadable(file, error) from None
    if _is_named(path, ".xlsx", ".xlsm"):
        return [tab._replace(hidden=False) for tab in tabs_in(raw, str(path), as_entered)]
    if _is_named(path, ".csv", ".tsv"):
        return [grid_of_csv(_decoded(raw, str(path), encoding), str(path))]
    if _is_named(path, *files.SHEET_SUFFIXES):
        raise one_error(files.gather(path)[1])
    text = _decoded(raw, str(path), encoding).replace("\N{NO-BREAK SPACE}", " ")
    return [_parsed(_json_as_yaml(text) if re.match(r'\s*\{\s*"', text) else text, str(path))]


def _is_named(path: Path, *suffixes: str) -> bool:
    return path.name.lower().endswith(suffixes)


def _decoded(raw: bytes, file: str, encoding: str | None) -> str:
    try:
        return raw.decode(encoding or json.detect_encoding(raw)).removeprefix("\ufeff")
    except LookupError:
        raise DataError(f"unknown encoding {quoted(encoding)}; give such as cp1251") from None
    except ValueError:
        if encoding:
            raise DataError(f"not {encoding} text; give another --encoding", file) from None
    warn(DataError("read as Windows-1252; if its letters come out wrong, give --encoding", file))
    return _decoded(raw, file, "cp1252")


def _json_as_yaml(text: str) -> str:
    def paired(escape: re.Match[str]) -> str:
        return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be") if escape[1] else escape[0]

    text = re.sub(r"\\\\|\\u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})", paired, text, flags=re.I)
    return text.replace("\t", " ")


def _parsed(text: str, file: str) -> Node:
    with suppress(yaml.YAMLError, UnicodeError):
        return tree_from_events(iter(PARSER(text).get_event, None), file)
    with suppress(yaml.YAMLError, OverflowError, ValueError):
        return tree_from_events(_python_events(text), file)
    return parse(text, file)  # for its message


def _python_events(text: str) -> Iterator[Any]:
    """The Python parser takes `{hull:{front: 50}}`, but must not see a tab or a `?` in text."""
    text = re.sub(r"(?<=[^ \t\r\n])[^\r\n]*", lambda rest: rest[0].replace("\t", " "), text)
    text = _QUERY_IN_TEXT.sub(lambda found: found[1] or _QUERY, text)
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.ScalarEvent):
            event.value = event.value.replace(_QUERY, "?")
        yield event


# From those to data.


class _OldLoad(NamedTuple):
    trees: list[Node]
    laid: Laid
    remarks: list[str]


def _loaded(beneath: Data, packs: Sequence[Node | CellGrid]) -> _OldLoad:
    """If a sheet was at fault, the load was tried again without the columns that 0.2.0 lacked."""
    packs = [_as_typed(pack) if isinstance(pack, Node) else pack for pack in packs]
    has_sheets, faults = any(isinstance(pack, CellGrid) for pack in packs), list[DataError]()
    for translation in (
        (_OldTranslation, _TranslationWithoutPoints) if has_sheets else (_OldTranslation,)
    ):
        sheets = translation(beneath, packs)
        laid = lay_over(beneath, sheets.trees)
        if not (sheets.faults or laid.faults):
            return _OldLoad(sheets.trees, laid, sheets.warnings)
        faults = faults or sheets.faults + laid.faults
    raise one_error(sorted_faults(faults))


def _as_typed(tree: Node) -> Node:
    return _with_key(_with_key(tree, "edition", "1"), "as_typed", "true")


def _with_key(tree: Node, key: str, value: str) -> Node:
    """A pack with one more key at its top, unless it has that already."""
    if not (isinstance(tree.value, tuple) and tree.value) or only_sections(tree, spelt(key)).value:
        return tree
    pair = Pair(tree._replace(value=key), tree._replace(value=value))
    return tree._replace(value=(pair, *tree.value))


class _Rows(Drafter):
    rates_by_round = False

    def draft_for(
        self, who: dict[str, str], cells: Cells, at: Node, above: Draft | None
    ) -> Draft | None:
        """A row with no gun was taken as any other: never for totals, nor for a later entry."""
        if self._kind == "gun" or _GUNS.path in cells:
            return super().draft_for(who, cells, at, above)
        cells[_GUNS.path] = _GUNS, at
        draft = super().draft_for(who, cells, at, above)
        del cells[_GUNS.path]
        return draft


class _OldTranslation(Translation):
    drafter = _Rows
    unread: Container[headers.KeyPath] = [("as_typed",)]

    def layout(self, grid: CellGrid) -> Layout:
        tops = (cells for _, cells in grid.rows[:ABOVE_HEADER] if could_be_header(cells))
        known = {cells: tuple(self._headers_known(cells)) for cells in tops}
        rows = tuple((line, known.get(cells, cells)) for line, cells in grid.rows)
        layout = layout_of(grid._replace(rows=rows), self._reader)
        read = next(iter(layout.columns.values()))
        header = enumerate(dict(grid.rows)[layout.line])
        if ignored := [quoted(cell) for n, cell in header if cell and n not in read]:
            self.warnings.append(f"{grid.file}: these columns were not read: {', '.join(ignored)}")
        return layout

    def _headers_known(self, cells: tuple[str, ...]) -> Iterator[str]:
        guns, vehicles = matched(cells, self._reader)[1].values()
        for n, cell in enumerate(cells):
            if column := guns.get(n) or vehicles.get(n):
                yield "" if column.path in self.unread else cell
            else:
                yield "" if headers.our_header_for(cell) or headers.is_angle(cell) else cell

    def is_export(self, kind: str, layout: Layout) -> bool:
        return True  # in that a rating which was there already said nothing

    def tree(self, kind: str, layout: Layout) -> Node:
        """A whole row replaced a later entry, as in a pack that gives its edition."""
        tree: Any = super().tree(kind, layout)
        edition, section = tree.value
        entries = tuple(e._replace(value=e.value._replace(cell=None)) for e in section.value.value)
        section = section._replace(value=section.value._replace(value=entries))
        return _as_typed(tree._replace(value=(edition, section)))


class _TranslationWithoutPoints(_OldTranslation):
    unread = (("as_typed",), ("points",), ("shots",), ("tags",))


# From those to a pack of today's.


def _now_doubted(today: Laid, file: str | None) -> Iterator[str]:
    edits = [edit._replace(as_typed=False) for edit in today.edits if edit.at.file == file]
    for doubt in doubts(edits, today.data):
        yield f"{doubt.entry.id}: {doubt.text.partition('; ')[0]}"
    for edit in (edit for edit in edits if edit.kind in ("gun", "vehicle")):
        if as_meant(edit.after, edit.base, edit.at) != edit.after:
            yield f"{edit.id}: its nation is not our word for it, or a year has no century"


def _pack_of(edits: list[Edit], loaded: Data, beneath: Data) -> dict[str, Any]:
    """What a sheet changed, and no more, so that the rest follows the edition that it lies over."""
    keeps_its_own = any(edit.replaced for edit in edits) or not all(loaded.older_names.values())
    edition = FIRST_WITH_SHEETS if keeps_its_own else min(beneath.edition, _LAST_EDITION)
    pack: dict[str, Any] = {"edition": edition}
    for kind in headers.SHEET_KINDS:
        later = OlderPacksFirst(beneath).shipped_since(edition, kind)
        first = {edit.id: edit for edit in reversed(edits) if edit.kind == kind}
        last = {edit.id: edit.after for edit in edits if edit.kind == kind}
        for id in (id for id in getattr(loaded, f"{kind}s") if id in last):
            before, base, said = first[id].before, first[id].base, {}
            if id in later:
                before = None  # it is written whole, and so takes the place of ours
            elif base and not before:
                bare = {key: _default(base, key) for key in NOT_INHERITED} | {"id": id, "name": id}
                before, said = attrs.evolve(base, **bare), {"based_on": base.id}
            said |= _said(last[id], before)
            said.pop("id", None)
            pack.setdefault(f"{kind}s", {})[id] = said
    return pack


def _default(value: Any, key: str) -> Any:
    default: Any = getattr(attrs.fields(type(value)), key).default
    return Frozen() if hasattr(default, "factory") else default


def _said(value: Any, before: Any) -> Any:
    """What a pack must say to turn `before`, which may be None, into this value."""
    if attrs.has(type(value)):
        now = attrs.asdict(value, recurse=False)
        was = {key: getattr(before, key) if before else _default(value, key) for key in now}
        said = {k: _said(now[k], was[k] or None) for k in now if not _is_same(now[k], was[k])}
        return said["mm"] if list(said) == ["mm"] and not before else said
    if isinstance(value, Mapping):
        was = dict(before) if before and not isinstance(value, Row) else {}
        return {
            key if isinstance(key, str) else number_text(key): _said(item, was.get(key))
            for key, item in {**value, **{key: None for key in was if key not in value}}.items()
            # A change in the rounds lists them all, since their order counts.
            if (isinstance(item, Ammo) and list(value) != list(was))
            or key not in was
            or not alike(item, was[key])
        }
    if isinstance(value, tuple):
        return [item.id if isinstance(item, Gun) else _said(item, None) for item in value]
    text = number_text(value) if isinstance(value, Fraction) else plain(value)
    origin = origin_of(value, Origin.USER)
    return text if origin is Origin.USER else f"{text} ({origin})"


def _is_same(one: Any, other: Any) -> bool:
    return alike(one, other) and (not isinstance(one, Mapping) or list(one) == list(other))


def _yaml_of(pack: Node, unknown_systems: Container[str]) -> str:
    """The tree as text. What it shares stays shared, or aliases could take it past the limits."""
    made: dict[int, yaml.Node] = {}

    def node(tree: Node, *path: str) -> yaml.Node:
        value = tree.value
        if value is None or value is Blank.BLANK:
            return yaml.ScalarNode(_TEXT, "null")
        if isinstance(value, str):
            is_plain = value.isprintable() and value not in NULLS and bool(value)
            scalar = yaml.ScalarNode(_TEXT, str(value), style=None if is_plain else '"')
            return made.setdefault(id(tree), scalar) if len(value) >= 100 else scalar
        if id(tree) not in made:
            if isinstance(value, list):
                items = [node(item, *path) for item in value]
                made[id(tree)] = yaml.SequenceNode(_LIST, items, flow_style=True)
            else:
                made[id(tree)] = mapping(value, path)
        return made[id(tree)]

    def mapping(pairs: Sequence[Pair], path: tuple[str, ...]) -> yaml.Node:
        items: list[tuple[yaml.Node, yaml.Node]] = []
        is_ratings = path[::2] in (("guns", "ratings"), ("vehicles", "ratings")) and len(path) == 3
        for is_merged, group in groupby(pairs, lambda pair: bool(pair.rank)):
            if is_merged:
                sources = (each for _, each in groupby(group, lambda pair: pair.rank[0]))
                merged = [mapping([p._replace(rank=p.rank[1:]) for p in s], path) for s in sources]
                items.append((node(Node("<<")), yaml.SequenceNode(_LIST, merged)))
                continue
            for key, value, _ in group:
                if not (is_ratings and spelt(str(key.value)) in unknown_systems):
                    items.append((node(key), node(value, *path, spelt(str(key.value)))))
        is_flat = bool(path) and all(isinstance(value, yaml.ScalarNode) for _, value in items)
        return yaml.MappingNode(_MAPPING, items, flow_style=is_flat)

    text = yaml.serialize(node(pack), Dumper=yaml.BaseDumper, allow_unicode=True, width=200)
    return harmless(text)  # what it left raw, as a no-break space, is in quotes, so can be escaped
