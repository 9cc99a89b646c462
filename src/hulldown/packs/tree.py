"""YAML or JSON as a tree of plain text. Only a field's type says what a scalar means."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

import attrs
import yaml

from hulldown.errors import DataError
from hulldown.numeric import exact, is_list, plain_number
from hulldown.spelling import quoted, spelt

MOST_BYTES = 20_000_000
MOST_VALUES = 2_000_000
MOST_ALIASED = 1_000_000
DEEPEST = 32
_TOO_DEEP = f"nested more than {DEEPEST} deep"
PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TIGHT_COLON = re.compile(r"[{,]\s*+[\w .-]++:(?=[{\[])")  # people type {hull:{front: 50}}
NULLS = frozenset(["null", "Null", "NULL", "~"])


class Blank(Enum):
    """What follows a key that has no value."""

    BLANK = ""


class Node(NamedTuple):
    value: str | list[Node] | tuple[Pair, ...] | Blank | None
    file: str | None = None
    line: int | None = None
    cell: str | None = None  # a sheet's entry and column, which its author knows better than a key

    def fault(self, problem: str, key: str = "") -> DataError:
        return DataError(problem, self.file, self.line, self.cell or key or None)


class Pair(NamedTuple):
    """A key and its value. Of two with one key, the lower rank wins: `<<` merges rank higher."""

    key: Node
    value: Node
    rank: tuple[int, ...] = ()


class Amendment(tuple[Pair, ...]):
    """A mapping that changes some keys of a row, where any other would replace the row."""

    __slots__ = ()


class RowWithNoId(Amendment):
    """What a sheet says of an entry that it knows only by name."""

    __slots__ = ()


class Implied(str):
    """What a cell says by saying nothing, as `80` does of a plate's slope."""

    __slots__ = ()


class Copied(str):
    """A rating in a new row that is just as it was exported for the row that this one copies."""

    __slots__ = ()


class CellGrid(NamedTuple):
    """A sheet as it was when it was read: the number and the cells of each row that holds any."""

    rows: tuple[tuple[int, tuple[str, ...]], ...]
    file: str
    book: str | None = None  # the workbook, if it is a tab of one
    merged: tuple[tuple[int, int, int, int], ...] = ()  # left, top, right and bottom, from 1
    hidden: bool = False


class _Unfinished:
    """A list or mapping whose end has not been reached."""

    __slots__ = ("anchor", "depth", "items", "line", "start")

    def __init__(self, anchor: str | None, line: int, start: int) -> None:
        self.anchor, self.line, self.start = anchor, line, start
        self.items: list[Node] = []
        self.depth = 0


def parse(text: str, file: str) -> Node:
    """A file's one document, or a DataError that says what to mend on which line."""
    if found := yaml.SafeLoader.NON_PRINTABLE.search(text):
        line = len(re.findall(r"\r\n?|\n", text[: found.start()])) + 1
        character = f"the control character U+{ord(found[0]):04X}"
        raise DataError(f"not YAML text: it holds {character}; remove it", file, line)
    try:
        return tree_from_events(iter(PARSER(text).get_event, None), file)
    except DataError:
        raise
    except yaml.MarkedYAMLError as error:
        is_colon = error.problem == "found unexpected ':'"
        if is_colon and (tree := _with_colons_spaced(text, file)):
            return tree
        line = error.problem_mark.line if error.problem_mark else 0
        problem = f"not valid YAML: {error.problem}; check the indentation, brackets and quotes"
        typed = "".join(text.split("\n")[line : line + 1])
        if re.match(r" *\t", typed):
            problem = "a tab, which YAML does not allow here; indent with spaces"
        elif typed.startswith("```"):
            problem = "a Markdown fence, which is not part of the pack; remove the line"
        elif re.search(r":\s+-\s*(#.*)?$", typed):
            problem = "a dash alone, which starts a list in YAML; write null"
        elif is_colon:
            problem = "a colon with no space after it; put one there, as in hull: {front: 50}"
        elif "nesting" in problem:  # the parser's own limit, met as it looks ahead
            problem = _TOO_DEEP
        elif error.context and error.context_mark:
            problem += f" from line {error.context_mark.line + 1}"
        raise DataError(problem, file, line + 1) from None
    except (ValueError, OverflowError) as error:  # such as an escape past the end of Unicode
        raise DataError(f"not YAML text: {error}", file, 1) from None


def _with_colons_spaced(text: str, file: str) -> Node | None:
    """None if the spaces do not mend the file, or if one may have fallen inside a note."""
    spaced = _TIGHT_COLON.sub(r"\g<0> ", text)
    try:
        tree = tree_from_events(yaml.parse(spaced, PARSER), file)
    except yaml.YAMLError:
        return None
    texts = (getattr(event, "value", "") for event in yaml.parse(spaced, PARSER))
    return None if any(": {" in each or ": [" in each for each in texts) else tree


def parse_json(text: str, file: str) -> Node:
    """Numbers stay as they were typed, for each field to read."""
    try:
        value = json.loads(text, object_pairs_hook=_JsonObject, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise DataError(f"not valid JSON: {error.msg}", file, error.lineno) from None
    except RecursionError:
        raise DataError(_TOO_DEEP, file) from None
    return tree_of(value, file)


class _JsonObject(list[tuple[str, Any]]):
    """Keys and values as they were typed, where a dict would drop a key that is given twice."""

    def items(self) -> list[tuple[str, Any]]:
        return self


def tree_from_events(events: Iterable[Any], file: str) -> Node:
    stack = [_Unfinished(None, 0, 0)]
    anchors: dict[str, tuple[Node, int, int]] = {}
    values = aliased = 0
    for event in events:
        kind, line = type(event), event.start_mark.line + 1
        if getattr(event, "tag", None):
            raise DataError(f"the tag {event.tag}: a pack holds plain data; remove it", file, line)
        if kind is yaml.ScalarEvent:
            text, anchor, depth = event.value, event.anchor, 0
            size = 1 + len(text) // 100  # so that aliases cannot multiply a long text
            if not event.style and (not text or text in NULLS):
                text = None if text else Blank.BLANK
            node = Node(text, file, line)
            values += size
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(stack) > DEEPEST:
                raise DataError(_TOO_DEEP, file, line)
            stack.append(_Unfinished(event.anchor, line, values))
            values += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            done = stack.pop()
            body = done.items if kind is yaml.SequenceEndEvent else _pairs_of(done.items)
            node, anchor = Node(body, file, done.line), done.anchor
            size, depth = values - done.start, done.depth + 1
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise DataError(f"*{event.anchor} needs a whole &{event.anchor} above", file, line)
            (node, size, depth), anchor = anchors[event.anchor], None
            values, aliased = values + size, aliased + size
            if aliased > MOST_ALIASED:
                raise DataError(f"aliases expand to over {MOST_ALIASED:,} values", file, line)
            if len(stack) + depth > DEEPEST + 1:
                raise DataError(_TOO_DEEP, file, line)
        else:
            continue
        if values > MOST_VALUES:
            raise DataError(f"over {MOST_VALUES:,} values; split the pack", file, line)
        if anchor:
            anchors[anchor] = node, size, depth
        inside = stack[-1]
        inside.items.append(node)
        if depth > inside.depth:
            inside.depth = depth
    documents = [node for node in stack[0].items if node.value is not Blank.BLANK]
    if len(documents) > 1:
        raise documents[1].fault("a second document; remove the --- or use two files")
    if not documents:
        raise DataError("the file is empty", file, 1)
    return documents[0]


def _pairs_of(items: list[Node]) -> tuple[Pair, ...]:
    pairs: list[Pair] = []
    merge: Node | None = None
    for key, value in zip(items[::2], items[1::2], strict=True):
        if key.value != "<<":
            pairs.append(Pair(key, value))
            continue
        if merge:
            problem = f"given twice, on lines {merge.line} and {key.line}; write <<: [*one, *two]"
            raise key.fault(problem, "<<")
        merge = key
        for place, source in enumerate(value.value if isinstance(value.value, list) else [value]):
            if not isinstance(source.value, tuple):
                raise key.fault("only a mapping can be merged", "<<")
            pairs += [Pair(k, v, (place, *rank)) for k, v, rank in source.value]
    return tuple(pairs)


def plain_yaml(node: Node) -> Any:
    """Dicts, lists and text, which a field's own type will read."""
    if isinstance(node.value, tuple):
        pairs = sorted(node.value, key=lambda pair: pair.rank, reverse=True)
        if len({(str(key.value), rank) for key, _, rank in pairs}) < len(pairs):
            raise node.fault("a key is given twice")
        return {str(key.value): plain_yaml(value) for key, value, _ in pairs}
    if isinstance(node.value, list):
        return list(map(plain_yaml, node.value))
    return "" if node.value is Blank.BLANK else node.value


def node_at(node: Node, key: str) -> Node:
    """Where a key such as `rolls.chart.dice` is typed, or as much of it as this mapping has."""
    for name, value, _ in node.value if isinstance(node.value, tuple) else ():
        typed, wanted = f"{spelt(str(name.value))}.", f"{spelt(key)}."
        if wanted.startswith(typed):
            found = node_at(value, wanted[len(typed) : -1])
            return name if found is value else found
    return node


def part_of(node: Node, *keys: str) -> Node:
    """The value under these keys, one inside another. It is blank if there is none."""
    for key in keys:
        pairs = node.value if isinstance(node.value, tuple) else ()
        found = (pair.value for pair in pairs if spelt(str(pair.key.value)) == key)
        node = next(found, Node(Blank.BLANK))
    return node


def tree_of(value: object, file: str | None = None) -> Node:
    """Python's own dicts, lists and scalars, as if they had been typed in a file."""
    budget = iter(range(MOST_VALUES))

    def grow(value: Any, depth: int) -> Node:
        if depth > DEEPEST or next(budget, None) is None:
            raise DataError(f"{_TOO_DEEP}, or over {MOST_VALUES:,} values", file)
        if value is None or isinstance(value, str):
            return Node(value and str(value), file)
        if isinstance(value, Mapping | _JsonObject):
            pairs = (Pair(grow(k, depth), grow(v, depth + 1)) for k, v in value.items())
            return Node(tuple(pairs), file)
        if attrs.has(type(value)):
            return grow(attrs.asdict(value, recurse=False), depth + 1)
        if isinstance(value, list | tuple) or (hasattr(value, "tolist") and is_list(value)):
            return Node([grow(item, depth + 1) for item in value], file)
        if type(value).__name__ in ("bool", "bool_"):  # NumPy's too
            return Node(str(value), file)
        number = plain_number(value)
        if number is None:
            raise DataError(f"{quoted(value)} is not a finite number, text, list or dict", file)
        if isinstance(number, Fraction) and abs(number) < 1e15 and exact(float(number)) == number:
            number = float(number)
        if isinstance(number, Fraction):
            raise DataError(f"{quoted(value)} has no exact decimal; give one, such as 33.3")
        return Node(quoted(number))

    return grow(value, 0)
