"""What all our frozen values share: copies, old pickles, and the way to JSON and back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum, Flag
from fractions import Fraction
from functools import lru_cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from hulldown.core.mappings import Frozen
from hulldown.errors import ShotError
from hulldown.numeric import plain_number, whole_number
from hulldown.spelling import quoted, spelt, unknown

T = TypeVar("T")
C = TypeVar("C", bound=type)


_TYPE_WORDS: dict[Any, str] = {
    **dict.fromkeys([float, Fraction], "a number"),
    **dict.fromkeys([tuple, frozenset], "a list"),
    bool: "True or False",
    int: "a whole number",
    str: "text",
    NoneType: "None",
}


def changed(value: T, changes: Mapping[str, Any]) -> T:
    """A copy with some fields changed."""
    cls: Any = type(value)
    names = [field.alias for field in attrs.fields(cls) if field.init]
    for name in changes:
        if name not in names:
            raise ShotError(f"{cls.__name__}: {unknown('field', name, names)}")
    return attrs.evolve(value, **changes)  # type: ignore[misc]


def opens_old_pickles(cls: C) -> C:
    """Let a class open pickles from before some of its fields were added."""
    restore = cls.__setstate__  # type: ignore[attr-defined]
    defaults = {field.name: field.default for field in attrs.fields(cls)}
    cls.__setstate__ = lambda self, state: restore(self, defaults | state)  # type: ignore[attr-defined]
    return cls


def plain(value: Any) -> Any:
    """A value as a pack would give it, in JSON's own types."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value.value if isinstance(value, Enum) else str(value)
    if isinstance(value, Enum):
        return value.name or ""  # an empty Flag has no name
    if (number := plain_number(value)) is not None:
        return number if isinstance(number, int) else float(number)
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, frozenset):
        return sorted(map(plain, value), key=str)
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        value = {name: item for name, item in fields.items() if item != ""}
    if not isinstance(value, Mapping):
        return str(value)
    return {str(plain(key)): plain(item) for key, item in value.items()}


def frozen_json(value: Any) -> Any:
    """JSON's dicts and lists, as values that hash."""
    if isinstance(value, Mapping):
        return Frozen({key: frozen_json(item) for key, item in value.items()})
    return tuple(map(frozen_json, value)) if isinstance(value, list) else value


class Later(Generic[T]):
    """A value that is worked out when first read. A pickle holds the value, and not the work."""

    __slots__ = ("_value", "_work")
    _value: T

    def __init__(self, work: Callable[..., T], *arguments: Any) -> None:
        self._work: tuple[Callable[..., T], tuple[Any, ...]] | None = work, arguments

    @property
    def value(self) -> T:
        if pending := self._work:
            self._value = pending[0](*pending[1])
            self._work = None
        return self._value

    def __reduce__(self) -> tuple[Any, ...]:
        return known, (self.value,)


def known(value: T) -> Later[T]:
    return Later(lambda: value)


def restored(cls: type, saved: Mapping[str, Any], fresh: object = None) -> Any:
    """The reverse of `plain`: an attrs class from its saved fields, read by their annotations.

    A field with no annotation is read as the type that it has in `fresh`.
    """
    kinds, values = annotations_of(cls), {}
    for field in attrs.fields(cls):
        if field.init and field.name in saved:
            usual = getattr(fresh, field.name, None)
            kind = kinds.get(field.name, Any if usual is None else type(usual))
            values[field.alias] = _restored_field(kind, field.name, saved[field.name])
    return cls(**values)


@lru_cache(maxsize=64)
def annotations_of(cls: type) -> dict[str, Any]:
    try:
        return get_type_hints(cls, include_extras=True)
    except NameError:  # an annotation names a class that is local to a function
        return {}


def _restored_field(annotation: Any, name: str, saved: Any) -> Any:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind is Annotated:
        return _restored_field(parts[0], name, saved)
    if kind in (Union, UnionType):
        for part in parts:
            with suppress(ValueError):
                return _restored_field(part, name, saved)
    elif kind is Literal:
        return _one_of(parts, name, saved)
    elif kind is Any or not isinstance(kind, type):
        return frozen_json(saved)
    elif issubclass(kind, Flag) and isinstance(saved, str):
        flags = kind.__members__.values()
        return reduce(or_, (_one_of(flags, name, n) for n in saved.split("|") if n), kind(0))
    elif issubclass(kind, Enum):
        return _one_of(kind, name, saved)
    elif issubclass(kind, tuple | frozenset) and isinstance(saved, list | tuple):
        named = hasattr(kind, "_fields")
        parts = tuple(annotations_of(kind).values()) if named else parts
        if len(parts) < 2 or parts[-1] is ...:
            parts = (parts[0] if parts else Any,) * len(saved)
        if len(parts) == len(saved):
            items = [
                _restored_field(part, name, item) for part, item in zip(parts, saved, strict=True)
            ]
            return kind(*items) if named else kind(items)
    elif attrs.has(kind) and isinstance(saved, Mapping):
        return restored(kind, saved)
    elif issubclass(kind, Mapping) and isinstance(saved, Mapping):
        keys, items = parts or (Any, Any)
        return Frozen(
            (
                int(key) if keys is int else _restored_field(keys, name, key),
                _restored_field(items, name, item),
            )
            for key, item in saved.items()
        )
    elif kind in (float, Fraction) and type(saved) in (int, float):
        return saved if kind is float else Fraction(saved).limit_denominator(10**9)
    elif kind is int:
        if (number := whole_number(saved, -(10**15), 10**15)) is not None:
            return number
    elif isinstance(saved, kind):
        return saved
    wanted = " or ".join(
        _TYPE_WORDS.get(each, "another kind of value") for each in _types_in(annotation)
    )
    raise ValueError(f"{name} holds {wanted}, not {quoted(saved)}")


def _types_in(annotation: Any) -> list[Any]:
    either = get_origin(annotation) in (Union, UnionType)
    return [get_origin(each) or each for each in (get_args(annotation) if either else [annotation])]


def _one_of(choices: Any, name: str, saved: object) -> Any:
    for choice in choices:
        if plain(choice) == saved:
            return choice
    raise ValueError(unknown(name, saved, [str(plain(choice)) for choice in choices]))


def word_of(kind: str, given: object, words: Any) -> Any:
    """Which of the `words` of a Literal a caller means, in any case and spelling."""
    for word in get_args(words):
        if isinstance(given, str) and spelt(given) == spelt(word):
            return word
    raise ShotError(unknown(kind, given, get_args(words)))


def yes_or_no(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise ShotError(f"{name} is True or False, not {quoted(value)}")
    return value
