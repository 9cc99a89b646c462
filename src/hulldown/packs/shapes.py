"""From a type annotation to the shape that reads it, merging over what was there before."""

from __future__ import annotations

import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Protocol,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from hulldown.core.armoury import Plate, Plates, Shell
from hulldown.core.geometry import FACES
from hulldown.core.mappings import Frozen, Lazy, Row
from hulldown.core.ratings import UNNAMED_ROUNDS, by_round
from hulldown.core.schema import (
    Between,
    ByRound,
    Length,
    Named,
    OwnNames,
    Pattern,
    RatingsOf,
    TableRange,
    TagWord,
)
from hulldown.errors import DataError, HulldownError
from hulldown.packs.reader import OpenMapping, Place, Refused
from hulldown.packs.scalars import (
    ANY_NUMBER,
    DeclaredId,
    FlagOrText,
    Number,
    TagText,
    Text,
    Word,
    YesNo,
    by_face,
    is_dash,
    is_nothing,
    mapping_at,
    plate_text,
    row_in,
)
from hulldown.packs.tree import Amendment, Blank, Node, Pair, node_at
from hulldown.registry import system_class
from hulldown.spelling import spelt

_ANY = Number(False, ANY_NUMBER)


class Shape(Protocol):
    def read(self, node: Node, place: Place, base: Any = None) -> Any: ...


def shape_of(
    annotation: Any, bounds: Between = ANY_NUMBER, partial: bool = False, gaps: bool = False
) -> Shape:
    """The shape that reads a field with this annotation. `bounds` hold for every number in it.

    The other two are for ratings given outright. A `partial` class is read as just the fields that
    are given, and a list or row with `gaps` may hold nulls.
    """
    marks: dict[type, Any] = {}
    if get_origin(annotation) is Annotated:
        annotation, *extras = get_args(annotation)
        marks = {type(extra): extra for extra in extras}
    bounds = marks.get(Between, bounds)
    kind, inside = get_origin(annotation) or annotation, get_args(annotation)
    if Named in marks:
        name = DeclaredId(marks[Named].kind)
        return name if kind is str else EntryById(name, kind)
    if RatingsOf in marks:
        return RatingsBySystem(marks[RatingsOf].kind)
    if ByRound in marks:
        return RoundsAndRanges(Number(True, bounds))
    if annotation == bool | str:
        return FlagOrText()
    if kind in (int, Fraction, float):
        return Number(kind is int, bounds)
    if kind is str:
        return TagText(*marks[TagWord]) if TagWord in marks else Text(marks.get(Pattern))
    if kind is bool:
        return YesNo()
    if kind is Literal:
        return Word({spelt(str(word)): word for word in inside})
    if kind in (Union, types.UnionType) and len(inside) == 2 and types.NoneType in inside:
        optional = inside[inside[0] is types.NoneType]
        return (Turret if optional is Plates else Maybe)(shape_of(optional, bounds))
    if kind in (tuple, list, Sequence) and len(set(inside) - {...}) == 1:
        fixed = Length(len(inside), len(inside)) if kind is tuple and ... not in inside else None
        item = shape_of(inside[0], bounds)
        return Items(Maybe(item) if gaps else item, marks.get(Length, fixed))
    if kind in (Row, Frozen, dict, Mapping) and inside:
        length = marks.get(Length, Length(1, 1000) if kind is Row else None)
        item = shape_of(inside[1], bounds, gaps=gaps and kind is not Row)
        item = Maybe(item) if gaps else item
        return Map(shape_of(inside[0]), item, kind is Row, length, OwnNames in marks)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return Word({spelt(name): member for name, member in kind.__members__.items()})
    if isinstance(kind, type) and attrs.has(kind):
        return fields_of(kind, bounds, partial)
    raise DataError(f"a pack cannot fill a field of type {annotation}")


def _check_length(length: Length | None, count: int, node: Node, place: Place) -> None:
    if length and not length.fewest <= count <= length.most:
        wanted = " to ".join(map(str, sorted(set(length))))
        raise node.fault(f"expected {wanted} entries, not {count}", place.key)


def _all_read(opened: OpenMapping[Any], values: Mapping[Any, Any]) -> None:
    if not opened.sound or any(value is Refused for value in values.values()):
        raise Refused


class Maybe(NamedTuple):
    shape: Shape

    def read(self, node: Node, place: Place, base: Any = None) -> Any:
        return None if node.value is None else self.shape.read(node, place, base)


class Turret(Maybe):
    """Plates that may be missing, as zeros or dashes say."""

    def read(self, node: Node, place: Place, base: Any = None) -> Any:
        if isinstance(node.value, str):
            if all(map(is_nothing, (by_face(node.value) or {"": node.value}).values())):
                return None
        elif isinstance(node.value, tuple):
            said = [pair.value.value for pair in node.value]
            faces = {spelt(str(pair.key.value)) for pair in node.value}
            literal = place.reader.zeros_are_plates and not any(map(is_dash, said))
            if faces >= {"front", "side"} and all(map(is_nothing, said)) and not literal:
                return None
        return super().read(node, place, base)


class Items(NamedTuple):
    """A list, replaced whole. One item needs no brackets."""

    item: Shape
    length: Length | None

    def read(self, node: Node, place: Place, base: Any = None) -> tuple[Any, ...]:
        nodes = node.value if isinstance(node.value, list) else [node]
        attempt = place.reader.attempt
        items = [attempt(self.item.read, n, place.within(i)) for i, n in enumerate(nodes, 1)]
        _check_length(self.length, len(items), node, place)
        if any(item is Refused for item in items):
            raise Refused
        return tuple(items)


class Map(NamedTuple):
    """A mapping, merged key by key, where null removes a key; or a row, replaced whole."""

    key: Shape
    value: Shape
    row: bool
    length: Length | None
    own_names: bool = False

    def read(self, node: Node, place: Place, base: Any = None) -> Frozen[Any, Any]:
        whole = self.row and not isinstance(node.value, Amendment)
        values = {} if whole or base is None else dict(base)
        opened = place.mapping(node, _own_name_among(values) if self.own_names else self.key.read)
        # A pack that restates the first key sets the order.
        if next(iter(values), None) in opened and not self.own_names:
            values = {**dict.fromkeys(opened), **values}
        for key, item in opened.items():
            if item.value is None and not whole:
                values.pop(key, None)
            else:
                within = opened.place.within(float(key) if isinstance(key, Fraction) else key)
                values[key] = place.reader.attempt(self.value.read, item, within, values.get(key))
        _all_read(opened, values)
        _check_length(self.length, len(values), node, place)
        return Row(values) if self.row else Frozen(values)


class RoundsAndRanges(NamedTuple):
    """A number; a row of them by range; or a mapping of either by round, which is merged."""

    number: Number
    of_one_round: bool = False

    def read(self, node: Node, place: Place, base: Any = None) -> Any:
        if isinstance(node.value, str) and ":" in node.value:
            if len(node.value) > 600 or not (row := row_in(node.value)):
                raise place.expected("a row with each range once, such as 12: 10; 24: 9", node)
            node = mapping_at(node, row)
        if not isinstance(node.value, tuple):
            return self.number.read(node, place)
        if self.of_one_round or _has_numbers_for_keys(node):
            return Map(shape_of(TableRange), self.number, True, Length(1, 20)).read(node, place)
        rounds = Map(_Round(), self._replace(of_one_round=True), False, None)
        return rounds.read(node, place, by_round(base))


class _Round(NamedTuple):
    def read(self, node: Node, place: Place, base: Any = None) -> str:
        if node.value == UNNAMED_ROUNDS and place.reader.from_saved:
            return UNNAMED_ROUNDS
        return str(place.choice("round", node, {shell: shell for shell in get_args(Shell)}))


def _has_numbers_for_keys(node: Any) -> bool:
    return any(str(pair.key.value).lstrip("-+.")[:1].isdecimal() for pair in node.value)


def _own_name_among(known: Iterable[str]) -> Callable[[Node, Place], str]:
    """Reads a key in lower case, or as it was first written."""
    names = {spelt(name): name for name in known}

    def read(node: Node, place: Place) -> str:
        name = " ".join(place.text(node).lower().split())
        if not (name and name.isprintable() and len(name) <= 60):
            raise place.expected("a name of up to 60 characters", node)
        return names.setdefault(spelt(name), name)

    return read


def _as_key(name: str) -> str:
    return "from" if name == "from_" else name  # which Python keeps for itself


class Fields:
    """An attrs class, merged field by field. A bare value fills its `shorthand` fields afresh."""

    def __init__(self, cls: type, bounds: Between, partial: bool) -> None:
        self.cls, self._bounds, self._partial = cls, bounds, partial
        self.shorthand: tuple[str, ...] = getattr(cls, "shorthand", ())
        fields = [field for field in attrs.fields(cls) if field.init]
        self.keys: dict[str, str] = {spelt(field.name): field.name for field in fields}
        self.keys |= {spelt(_as_key(name)): name for name in self.keys.values()}
        self._typed = {key: _as_key(name) for key, name in self.keys.items()}
        self._listed = ", ".join(dict.fromkeys(self._typed.values())) or "nothing"
        self._required = [field.name for field in fields if field.default is attrs.NOTHING]

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        try:
            hints = get_type_hints(self.cls, include_extras=True)
            how = self._bounds, self._partial, self._partial
            return {name: shape_of(hints[name], *how) for name in self.keys.values()}
        except (NameError, KeyError) as error:
            problem = f"the fields of {self.cls.__name__} need types that its module can find"
            raise DataError(f"{problem}: {error}") from None

    def key_of(self, node: Node, place: Place) -> str:
        key = place.choice("key", node, self._typed)
        return "from_" if key == "from" else key

    def read(self, node: Node, place: Place, base: Any = None) -> Any:
        if self.faced and isinstance(node.value, str) and (faces := by_face(node.value)):
            node = mapping_at(node, faces)
        elif self.shorthand and not isinstance(node.value, tuple):
            return self._bare(node, place)
        elif self.faced and not isinstance(node.value, tuple):
            raise place.expected("a mapping of front, side and rear, or such as 90/75/45", node)
        opened = place.mapping(node, self.key_of, self._listed)
        return self.fill(opened, base, {})

    @cached_property
    def faced(self) -> bool:
        """Whether it may be written as 90/75/45. Text could hold a stroke of its own."""
        return tuple(self.keys) == FACES and not isinstance(self.shapes["front"], Text)

    @cached_property
    def flags(self) -> tuple[str, ...]:
        return tuple(name for name, shape in self.shapes.items() if isinstance(shape, YesNo))

    def _bare(self, node: Node, place: Place) -> Any:
        """A value alone. A number may have flags after it, and a plate's may have a slope."""
        shape, text = self.shapes[self.shorthand[0]], node.value
        if not (isinstance(shape, Number) and isinstance(text, str)) or text.isdecimal():
            return self._made(dict.fromkeys(self.shorthand, shape.read(node, place)))
        said = plate_text(text, self.flags)

        def part(text: str) -> Node:
            return node._replace(value=text + said.origin)

        if self.cls is not Plate:
            number = shape.read(node if said.slope else part(said.thickness), place)
            return self._made(dict.fromkeys(self.shorthand, number), said.flags)
        values = {"mm": shape.total(part(said.thickness), place)}
        if said.slope:
            values["slope"] = self.shapes["slope"].read(part(said.slope), place)
        plate = self._made(values, said.flags)
        effective = Number(False, ANY_NUMBER._replace(unit="mm"))
        if said.comes_to and effective.read(part(said.comes_to), place) != plate.effective_mm:
            problem = f"this plate comes to {plate.effective_mm} mm, not {said.comes_to}"
            raise node.fault(f"{problem}; leave out the = and what follows", place.key)
        return plate

    def _made(self, values: dict[str, Any], flags: tuple[str, ...] = ()) -> Any:
        values |= dict.fromkeys(flags, True)
        return Frozen(values) if self._partial else self.cls(**values)

    def fill(self, opened: OpenMapping[str], base: Any, values: dict[str, Any]) -> Any:
        node, place = opened.node, opened.place
        if base is not None:
            values |= base if self._partial else attrs.asdict(base, recurse=False)
        for name, item in opened.items():
            if self._partial and item.value is None:
                values.pop(name, None)
            else:
                read, before = self.shapes[name].read, values.get(name)
                values[name] = place.reader.attempt(read, item, place.within(_as_key(name)), before)
        missing = [name for name in self._required if name not in values]
        if missing and opened.sound and not self._partial:
            raise node.fault(f"needs {' and '.join(map(_as_key, missing))}", place.key)
        _all_read(opened, values)
        try:
            return self._made(values)
        except DataError as error:  # the class's own checks, which may say which key is at fault
            for fault in error.faults:
                key = place.within(fault.key).key if fault.key else place.key
                place.reader.faults.append(node_at(node, fault.key or "").fault(fault.problem, key))
            raise Refused from None
        except (ValueError, TypeError) as error:
            raise node.fault(str(error.args[0] if error.args else error), place.key) from None


@lru_cache(maxsize=512)
def fields_of(cls: type, bounds: Between = ANY_NUMBER, partial: bool = False) -> Fields:
    if not attrs.has(cls):
        raise DataError(f"{cls} must be an attrs class, for the loader to fill")
    return Fields(cls, bounds, partial)


class EntryById(NamedTuple):
    """A gun or vehicle, by its id."""

    name: DeclaredId
    cls: type

    def read(self, node: Node, place: Place, base: Any = None) -> Any:
        reader, kind = place.reader, self.name.kind
        if reader.from_saved and not isinstance(node.value, str):
            return fields_of(self.cls).read(node, place)
        entry = reader.entries[kind].get(place.choice(kind, node, reader.ids[kind]), Refused)
        if entry is Refused:
            raise Refused
        return entry


class RatingsBySystem(NamedTuple):
    """The ratings that an entry gives outright, by system."""

    kind: str

    def read(self, node: Node, place: Place, base: Any = None) -> Frozen[str, Any]:
        reader, opened = place.reader, place.mapping(node, spelt_key, "system: ratings")
        if not reader.shipped:
            return self._over(opened, base)

        def later(name: str) -> Any:
            alone: OpenMapping[str] = OpenMapping(node, opened.place)
            alone.update({name: opened[name]} if name in opened else {})
            before = {name: base[name]} if base and name in base else None
            ratings = reader.attempt(self._over, alone, before)
            reader.finish()
            return ratings[name]

        return Lazy([*(base or ()), *opened], later)  # so a shot imports only its own system

    def _over(self, opened: OpenMapping[str], base: Any) -> Frozen[str, Any]:
        reader, values = opened.place.reader, dict(base or {})
        for name, item in opened.items():
            within = opened.place.within(name)
            own: Any = reader.systems.get(name)
            if hasattr(own, "based_on"):
                problem = f"a variant has the ratings of its system; give them under {own.based_on}"
                reader.faults.append(item.fault(problem, within.key))
                continue
            try:
                system = own or system_class(name, also=reader.systems)
            except HulldownError as error:
                if reader.from_saved:  # a record opens without the pack that has the system
                    values[name] = reader.attempt(_as_saved, item, within)
                reader.unknown_systems.setdefault(name, item.fault(str(error), within.key))
                continue
            shape = fields_of(getattr(system, f"{self.kind}_class"), partial=True)
            before = values.pop(name, None)
            if item.value is not None:
                values[name] = reader.attempt(shape.read, item, within, before)
        _all_read(opened, values)
        return Frozen(values)


def _as_saved(node: Node, place: Place) -> Any:
    """Ratings that there is no class to read by. A written system's are numbers and rows."""
    if isinstance(node.value, tuple):
        with suppress(DataError):
            if _has_numbers_for_keys(node):
                return Row((_ANY.read(k, place), _as_saved(v, place)) for k, v, _ in node.value)
        opened = place.mapping(node, Text().read)
        return Frozen((key, _as_saved(item, opened.place)) for key, item in opened.items())
    if isinstance(node.value, list):
        return tuple(_as_saved(item, place) for item in node.value)
    with suppress(DataError):
        return _ANY.read(node, place)
    return node.value


def spelt_key(node: Node, place: Place) -> str:
    return spelt(place.text(node))


def or_empty(node: Node) -> Node:
    """A section with nothing in it is an empty mapping."""
    nothing: tuple[Pair, ...] = ()
    return node._replace(value=nothing) if node.value in (Blank.BLANK, None) else node
