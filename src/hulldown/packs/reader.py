"""One reading of some packs: the names that they may use, and the faults found so far."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, NamedTuple, TypeVar

from hulldown.core.armoury import CAPPED, OTHER_SHELL_NAMES, unknown_shell
from hulldown.core.origin import Origin
from hulldown.data import Data
from hulldown.errors import DataError
from hulldown.packs.tree import Blank, Node, Pair
from hulldown.spelling import folded, quoted, spelt, unknown

K = TypeVar("K", bound=Hashable)
_ORIGINS = {origin.value: origin for origin in Origin}
OTHER_WORDS: dict[str, str] = {"back": "rear", **OTHER_SHELL_NAMES}


class Refused(Exception):
    """A value cannot be built, and the reader already has the fault."""


def sorted_faults(faults: list[DataError]) -> list[DataError]:
    """Each fault once, by file and line."""
    places = {(f.file or "", f.line or 0, f.problem, f.key or ""): f for f in faults}
    return [places[place] for place in sorted(places)]


def one_error(faults: list[DataError]) -> DataError:
    first, *others = faults
    return DataError(first.problem, first.file, first.line, first.key, tuple(others))


class TagAsked(NamedTuple):
    """A written system's test that must be a condition or a tag, being none of its `own`."""

    word: str
    node: Node
    key: str
    own: Collection[str]


class Reader:
    """One reading of some packs: the entries that they may name, and the faults found so far."""

    def __init__(self, data: Data, *, from_saved: bool = False) -> None:
        self.from_saved = from_saved  # what is saved may hold guns in full, where a pack names them
        # Version 0.1.0 read a turret of zeros as plates of 0 mm, and saved shots may rest on that.
        self.zeros_are_plates = from_saved or data.edition == 1
        self.shipped = False  # shipped files have no faults, so ratings may be read later
        self.faults: list[DataError] = []
        self.unknown_systems: dict[str, DataError] = {}  # whose ratings are left out
        self.systems = dict(data.systems)
        self.tags_asked: list[TagAsked] = []
        # New entries go in the first map of each chain, so the data is neither copied nor changed.
        by_kind: dict[str, Any]
        by_kind = {"gun": data.guns, "vehicle": data.vehicles, "condition": data.conditions}
        self.entries = {
            kind: ChainMap[str, Any]({}, catalogue) for kind, catalogue in by_kind.items()
        }
        self.ids = {kind: ChainMap[str, str]({}, data.spellings[kind]) for kind in by_kind}

    def declare(self, kind: str, entries: Mapping[str, Any]) -> None:
        self.entries[kind].update(entries)
        self.ids[kind].update({spelt(id): id for id in entries})

    def attempt(self, read: Callable[..., Any], *arguments: object) -> Any:
        """What `read` returns; or Refused itself, once the fault is noted."""
        try:
            return read(*arguments)
        except DataError as fault:
            self.faults.append(fault)
        except Refused:
            pass
        return Refused

    def check_tags(self) -> None:
        """A test may be of a tag, and those are known only once the vehicles are built."""
        vehicles = self.entries["vehicle"].values() if self.tags_asked else ()
        tags = sorted({tag for vehicle in vehicles for tag in vehicle.tags})
        known = [*self.ids["condition"].values()]
        known += [f"{whose}{tag}" for whose in ("", "target.", "firer.") for tag in tags]
        for word, node, key, own in self.tags_asked:
            if word not in known:
                self.faults.append(node.fault(self._unknown_test(word, [*known, *own]), key))

    def _unknown_test(self, word: str, known: list[str]) -> str:
        whose, _, name = word.rpartition(".")
        kind = {"": "condition or tag", "round": "round", "face": "face"}.get(whose, "test")
        # The same name under another heading is the likeliest, and then another under this one.
        same = [each for each in known if each.rpartition(".")[2] == name]
        if word.startswith(("not-", "no-")):
            return f"{quoted(word)} is no test, since none has a not; test for the opposite"
        if same:
            return f"unknown {kind} {quoted(word)}; did you mean {' or '.join(same)}?"
        beside = [each for each in known if each.rpartition(".")[0] == whose]
        return self.unknown(kind, word, beside or known)

    def finish(self) -> None:
        """Raise every fault as one error, in the order of the files."""
        if self.faults:
            raise one_error(sorted_faults(self.faults))

    def unknown(self, kind: str, word: str, known: Collection[object]) -> str:
        if len(self.faults) * len(known) > 200_000:  # a suggestion for each would be quadratic
            return f"unknown {kind} {quoted(word)}"
        return unknown(kind, word, map(str, known))


class Place(NamedTuple):
    """Where in a pack the reading has got to, and the origin that numbers have there."""

    reader: Reader
    key: str = ""
    origin: Origin = Origin.USER

    def within(self, key: object) -> Place:
        return Place(self.reader, f"{self.key}.{key}" if self.key else str(key), self.origin)

    def expected(self, what: str, node: Node, hint: str = "") -> DataError:
        kinds: dict[type, str] = {list: "a list", tuple: "a mapping"}
        value = node.value
        found = quoted(value) if isinstance(value, str) else kinds.get(type(value), "nothing")
        problem = f"expected {what}, not {found}{hint}"
        return node.fault(problem, self.key)

    def text(self, node: Node) -> str:
        if not isinstance(node.value, str):
            raise self.expected("text", node, "; put it in quotes")
        return node.value

    def choice(self, kind: str, node: Node, choices: Mapping[str, K]) -> K:
        """What a word stands for, out of choices that are keyed by our spelling."""
        word = self.text(node)
        if (key := spelt(word)) in choices:
            return choices[key]
        if kind not in self.reader.ids and OTHER_WORDS.get(folded(key)) in choices:
            return choices[OTHER_WORDS[folded(key)]]
        if "aphe" in choices and key.split("-")[0] in CAPPED:
            which = "write ap if it is solid shot, or aphe if it has a bursting charge"
            raise node.fault(f"which is this {word.upper()}? {which}", self.key)
        if "aphe" in choices:
            raise node.fault(unknown_shell(word, choices), self.key)
        raise node.fault(self.reader.unknown(kind, word, choices.values()), self.key)

    def origin_in(self, node: Node) -> Origin:
        return self.choice("origin", node, _ORIGINS)

    def mapping(
        self, node: Node, key_of: Callable[[Node, Place], K], of: str = "key: value"
    ) -> OpenMapping[K]:
        """Open a mapping, whose keys `key_of` reads. Any mapping may say its `origin`."""
        if not isinstance(node.value, tuple):
            raise self.expected(f"a mapping of {of}", node)
        opened: OpenMapping[K] = OpenMapping(node, self)
        kept: dict[Any, Pair] = {}
        for pair in node.value:
            if self.reader.attempt(self._keep, pair, key_of, kept) is Refused:
                opened.sound = False
        if said := kept.pop(Origin, None):
            origin = self.reader.attempt(self.within("origin").origin_in, said.value)
            opened.place = self if origin is Refused else self._replace(origin=origin)
        opened.update((key, pair.value) for key, pair in kept.items())
        return opened

    def _keep(self, pair: Pair, key_of: Callable[[Node, Place], K], kept: dict[Any, Pair]) -> None:
        text = self.text(pair.key)
        place = self.within(text)
        if pair.value.value is Blank.BLANK and self.key:  # a whole section may be empty
            raise pair.key.fault(f"has no value{_why_blank(text)}", place.key)
        key = Origin if spelt(text) == "origin" else key_of(pair.key, place)
        other = kept.get(key)
        if other and other.rank == pair.rank:
            lines = f", on lines {other.key.line} and {pair.key.line}" if pair.key.line else ""
            raise pair.key.fault(f"given twice{lines}; keep one", place.key)
        if not other or pair.rank < other.rank:
            kept[key] = pair


class OpenMapping(dict[K, Node]):
    """A mapping's values by key, still unread. It is not `sound` if some key was refused."""

    def __init__(self, node: Node, place: Place) -> None:
        self.node, self.place, self.sound = node, place, True


def _why_blank(key: str) -> str:
    if ":" in key:
        return f"; put a space after the colon, as in {key.replace(':', ': ')}"
    if key[:1].isdigit():
        return "; a comma splits a number, so write 14.5 or 1000"
    return "; give one, or quote text that holds a comma"
