"""Where faces come from: a generator, or a script."""

from __future__ import annotations

import random
import struct
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from typing import Any, Protocol, Self

from hulldown.errors import DataError, DiceError, NeedDice
from hulldown.numeric import exact, is_list, plain_number, whole_number
from hulldown.spelling import quoted

FaceSource = Callable[[str, int, int], tuple[int, ...]]
_TWISTER = struct.Struct("<625I")  # the Mersenne Twister's words, and its place among them


class Dice:
    """A source of faces. To draw them from anywhere else, subclass it and define `faces`."""

    def faces(self, label: str, sides: int, count: int) -> tuple[int, ...]:
        """Throw `count` dice, each numbered from 1 to `sides`. The `label` says what for."""
        raise DiceError(f"{type(self).__name__} needs to define faces(label, sides, count)")


class Generator(Protocol):
    def random(self) -> float: ...


class RandomDice(Dice):
    """Random dice. With no arguments they differ every time.

    Args:
        seed: A number or text. It gives the same faces in every process and every release.
        rng: In place of a seed, a generator of your own: anything with a `random()` method.
    """

    def __init__(self, seed: float | str | None = None, *, rng: Generator | None = None) -> None:
        if rng is None:
            rng = random.Random(None if seed is None else _seed_text(seed))
        elif seed is not None:
            raise DiceError("give a seed or an rng, not both")
        elif not callable(getattr(rng, "random", None)):
            raise DiceError(f"rng needs a random() method, as random.Random has; got {quoted(rng)}")
        self._rng = rng

    def faces(self, label: str, sides: int, count: int) -> tuple[int, ...]:
        # random() is the one method whose stream Python promises never to change.
        if count == 1:
            return (int(self._rng.random() * sides) + 1,)
        draw, faces = self._rng.random, []
        for _ in range(count):  # a comprehension is slower, for so few
            faces.append(int(draw() * sides) + 1)
        return tuple(faces)

    def to_dict(self) -> dict[str, Any]:
        """The stream's position, ready for JSON."""
        if type(self._rng) is not random.Random:
            raise DiceError("only a seeded stream has a position; save your own rng yourself")
        words = _TWISTER.pack(*self._rng.getstate()[1])
        return {"format": 1, "twister": b2a_base64(words, newline=False).decode()}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """Dice that go on from the position that `to_dict` has `saved`."""
        if not isinstance(saved, Mapping) or saved.keys() != {"format", "twister"}:
            raise DataError(f"expected a dict from RandomDice.to_dict(), not {quoted(saved)}")
        if saved["format"] != 1:
            raise DataError(f"cannot read dice of format {quoted(saved['format'])}; upgrade")
        rng = random.Random(0)
        try:
            rng.setstate((3, _TWISTER.unpack(a2b_base64(saved["twister"], strict_mode=True)), None))
        except (ValueError, TypeError, struct.error):
            raise DataError("the saved dice are cut short or altered", key="twister") from None
        return cls(rng=rng)


def _seed_text(seed: object) -> bytes:
    """Seed with text, because `random.Random` gives 5 and -5 the same stream."""
    if isinstance(seed, str):
        return f"text {seed}".encode(errors="surrogatepass")
    number = plain_number(seed)
    if number is None:
        hint = "; pass a generator as rng=" if hasattr(seed, "random") else ""
        raise DiceError(f"a seed is a finite number or text, not {quoted(seed)}{hint}")
    ratio = exact(number)
    return f"number {ratio.numerator:x}/{ratio.denominator:x}".encode()


class ScriptedDice(Dice):
    """Dice that show these `faces` in order, as when they were thrown on a table.

    When the faces run out, `NeedDice` says what to throw next.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = _face_list(faces)
        self._used = 0

    @property
    def unused(self) -> tuple[int, ...]:
        """The faces that nothing has asked for yet."""
        return self._faces[self._used :]

    def faces(self, label: str, sides: int, count: int) -> tuple[int, ...]:
        faces = self._faces[self._used : self._used + count]
        _check_faces(faces, label, sides)
        if len(faces) < count:
            raise NeedDice(label, sides, count - len(faces))
        self._used += count
        return faces


_SYSTEM_DICE = RandomDice(rng=random.SystemRandom())  # no state, so threads and forks can share it


def faces_from(dice: Dice | None) -> FaceSource:
    """How to throw the caller's dice, which may be None for unseeded ones."""
    if type(dice) is RandomDice and type(dice._rng) is random.Random:
        return dice.faces
    if dice is None:
        return _SYSTEM_DICE.faces
    if not isinstance(dice, Dice):
        raise DiceError(f"dice are RandomDice(seed) or ScriptedDice(faces), not {quoted(dice)}")
    return partial(_checked_throw, dice)


def _checked_throw(dice: Dice, label: str, sides: int, count: int) -> tuple[int, ...]:
    faces = _face_list(dice.faces(label, sides, count))
    if len(faces) != count:
        wanted = f"{count}d{sides} ({label}) needs {count}"
        raise DiceError(f"{type(dice).__name__} gave the faces {quoted(faces)}, where {wanted}")
    _check_faces(faces, label, sides)
    return faces


def _check_faces(faces: tuple[int, ...], label: str, sides: int) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            tens = face == 0 and sides in (10, 100)
            hint = f"a 0 on a d{sides} is {sides}" if tens else f"it shows 1 to {sides}"
            raise DiceError(f"a d{sides} ({label}) cannot show {quoted(face)}: {hint}")


def _face_list(faces: object) -> tuple[int, ...]:
    if isinstance(faces, Set | Mapping) or not is_list(faces):
        raise DiceError(f"give the faces as a list, such as [3, 6, 3]; got {quoted(faces)}")
    return tuple(map(_whole_face, faces))


def _whole_face(value: object) -> int:
    face = whole_number(value, 0)  # a 0 is refused later, with a hint for its die
    if face is None:
        raise DiceError(f"a face is a whole number from 1 up, not {quoted(value)}")
    return face
