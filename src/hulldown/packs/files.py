"""Finding packs and sheets, and reading them into memory."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from hulldown.data import HOUSE_RULES
from hulldown.errors import DataError
from hulldown.packs.tree import MOST_BYTES, CellGrid, Node, parse, parse_json, tree_of
from hulldown.spelling import quoted, spelt

_PACK_SUFFIXES = (".yaml", ".yml", ".json")
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")
_NAME_IT = ", or name its encoding, as in: hulldown upgrade --encoding cp1252"


class PackText(NamedTuple):
    """A file as it was when it was read."""

    text: str
    file: str


class Frame(Protocol):
    """A pandas DataFrame, which we know without importing pandas."""

    def itertuples(self) -> Any: ...


Pack = PackText | CellGrid | Node  # a source, once it has been read into memory
Source = str | os.PathLike[str] | Mapping[str, Any] | Frame


def gather(*sources: Source | Pack, sheets: bool = True) -> tuple[list[Pack], list[DataError]]:
    """Each file, dict or sheet that could be read, and the faults of the rest.

    A folder gives its `sheets` as well as its packs, unless they are not wanted.
    """
    found: list[Pack] = []
    faults: list[DataError] = []
    for source in sources:
        try:
            if isinstance(source, PackText | CellGrid | Node):
                found.append(source)
            elif isinstance(source, Mapping):
                found.append(tree_of(source))
            elif hasattr(type(source), "itertuples"):
                from hulldown.packs.sheets.grids import grid_of_frame

                found.append(grid_of_frame(source))
            elif (path := path_of(source)).is_dir():
                inside, unread = gather(*packs_in(path, sheets=sheets))
                found, faults = found + inside, faults + unread
            elif path.name.lower().endswith(SHEET_SUFFIXES):
                found += _grids_in(path)
            else:
                found.append(PackText(text_of(path), str(path)))
        except DataError as fault:
            faults.append(fault)
        except (OSError, ValueError) as error:
            faults.append(unreadable(source, error))
    return found, faults


def unreadable(source: object, error: Exception) -> DataError:
    if isinstance(error, FileNotFoundError):
        return DataError("no such file or folder", str(source))
    return DataError(f"cannot be read: {getattr(error, 'strerror', None) or error}", str(source))


def trees(*sources: Source | Pack) -> tuple[list[Node], list[DataError]]:
    """The tree of each file or dict that could be parsed, and the faults of the rest."""
    packs, faults = gather(*sources, sheets=False)
    found = []
    for pack in packs:
        try:
            if isinstance(pack, CellGrid):
                raise DataError("a sheet holds only guns or vehicles, for load to read", pack.file)
            if isinstance(pack, PackText):
                pack = (parse_json if pack.file.lower().endswith(".json") else parse)(*pack)
            found.append(pack)
        except DataError as fault:
            faults.append(fault)
    return found, faults


def files_with(section: str, *sources: Source) -> list[str]:
    """The files that have this section."""
    return [str(tree.file) for tree in trees(*sources)[0] if only_sections(tree, section).value]


def only_sections(tree: Node, *sections: str, others: bool = False) -> Node:
    """A mapping with only these keys, or with only the `others`."""
    pairs = tree.value if isinstance(tree.value, tuple) else ()
    kept = (pair for pair in pairs if (spelt(str(pair.key.value)) in sections) != others)
    return tree._replace(value=tuple(kept))


def ids_in(tree: Node, section: str) -> list[str]:
    """The keys of one section, as they were typed."""
    sections: Any = only_sections(tree, section).value
    entries = [e for _, found, _ in sections if isinstance(found.value, tuple) for e in found.value]
    ids = [entry.key.value.strip() for entry in entries if isinstance(entry.key.value, str)]
    return [id for id in ids if spelt(id) != "origin"]


def path_of(source: object) -> Path:
    if not isinstance(source, os.PathLike) and hasattr(source, "iterdir"):
        return cast(Path, source)  # inside an archive, as importlib.resources gives it
    if not isinstance(source, str | os.PathLike) or source == "":
        raise DataError(f"a pack is a file, a folder, a dict or a DataFrame, not {quoted(source)}")
    return Path(os.path.expanduser(os.fsdecode(source)))  # noqa: PTH111 (Path's own can raise)


def packs_in(folder: Path, *, sheets: bool = False) -> list[Path]:
    """Every pack below a folder, in an order that all platforms agree on."""
    suffixes = _PACK_SUFFIXES + SHEET_SUFFIXES if sheets else _PACK_SUFFIXES

    def below(folder: Path) -> Iterator[Path]:
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            if path.name.startswith((".", "~$")) or _is_set_apart(folder, path.name):
                continue  # Excel keeps a ~$ file beside each book that it has open
            if not path.is_dir():
                if path.name.lower().endswith(suffixes):
                    yield path
            elif not (isinstance(path, Path) and path.is_symlink()):
                yield from below(path)

    if not (paths := list(below(folder))):
        raise DataError(f"the folder holds no {', '.join(suffixes[:6])} file", str(folder))
    return paths


def _is_set_apart(folder: Path, name: str) -> bool:
    """The shipped folder, or a copy of it, loads as today's data, with no house rules."""
    apart = "editions", "defaults.yaml", HOUSE_RULES.name
    return name in apart and (folder / "editions/1/armoury.yaml").is_file()


def bytes_of(path: Path) -> bytes:
    raw = bytearray()
    with path.open("rb") as file:  # in pieces, since a pipe has no size to ask for
        while len(raw) <= MOST_BYTES and (piece := file.read(65536)):
            raw += piece
    if len(raw) > MOST_BYTES:
        raise DataError(f"over {MOST_BYTES // 10**6} MB; split the pack", str(path))
    return bytes(raw)


def text_of(path: Path) -> str:
    return decoded(bytes_of(path), str(path)).replace("\N{NO-BREAK SPACE}", " ")  # from web pages


def decoded(raw: bytes, file: str, otherwise: str = _NAME_IT) -> str:
    is_marked = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with suppress(UnicodeDecodeError):
        text = raw.decode("utf-16" if is_marked else "utf-8-sig")
        if "\0" not in text[:4]:  # as in UTF-32, or UTF-16 with no mark
            return text
    raise DataError(f"not UTF-8 text, nor marked as UTF-16; save it as UTF-8{otherwise}", file)


def _grids_in(path: Path) -> list[CellGrid]:
    from hulldown.packs.sheets.grids import grid_of_csv
    from hulldown.packs.sheets.workbooks import tabs_in

    raw, suffix = bytes_of(path), path.name.lower().rpartition(".")[2]
    if suffix in ("xlsx", "xlsm"):
        return tabs_in(raw, str(path))
    if suffix not in ("csv", "tsv") or raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise DataError("this kind of workbook cannot be read; save it as .xlsx or CSV", str(path))
    return [grid_of_csv(decoded(raw, str(path)), str(path))]
