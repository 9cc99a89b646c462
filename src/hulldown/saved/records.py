"""The record format, written and read. docs/records.md lists its keys."""

from __future__ import annotations

import copy
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, NoReturn

import attrs

from hulldown.core.armoury import Gun, Vehicle, guns_of
from hulldown.core.mappings import Frozen
from hulldown.core.origin import Origin, origin_of
from hulldown.core.schema import Between
from hulldown.core.shot import Shot
from hulldown.core.state import FRESH, USUAL_FIELDS, Outcome, UnitState, stand_in_class
from hulldown.core.values import frozen_json, known, plain
from hulldown.data import Data
from hulldown.engine.result import Result
from hulldown.engine.working import DITTO, TERM, TOTAL, Ids, Step, Working
from hulldown.errors import DataError, HulldownError, ShotError
from hulldown.numeric import whole_number
from hulldown.packs.reader import Place, Reader
from hulldown.packs.shapes import fields_of
from hulldown.packs.tree import tree_of
from hulldown.registry import system_class
from hulldown.spelling import quoted
from hulldown.version import VERSION

RECORD_FORMAT = 2
ROLES = ("firer", "target", "gun")

_FORMAT_1_KEYS = ("format", "system", "options", "shot", "prior", "rolls", "outcome", "state")
_FORMAT_2_KEYS = (
    *(*_FORMAT_1_KEYS, "version", "edition", "ids", "origins", "title", "steps"),
    *("detail", "reason", "ignored", "notes"),
)
_KEYS = {1: _FORMAT_1_KEYS, 2: _FORMAT_2_KEYS}
_OPTIONAL = {1: ("meta",), 2: ("meta", "fresh", "rounds")}
_SHOT_KEYS = ("firer", "target", "range_m", "aspect", "conditions", "gun", "ammo")
_NO_DATA = Data()


def record_of(result: Result, meta: Any) -> dict[str, Any]:
    working = result._working.value
    shot = working.shot
    record: dict[str, Any] = {
        "format": 1,
        "system": working.system,
        "options": plain(working.options),
        "shot": {
            "firer": plain(shot.firer),
            "target": plain(shot.target),
            "range_m": str(shot.range_m) if isinstance(shot.range_m, Fraction) else shot.range_m,
            "aspect": shot.aspect.value,
            "conditions": sorted(shot.conditions),
            "gun": plain(shot.gun),
            "ammo": shot.ammo,
        },
        "prior": result.prior.to_dict(),
        "rolls": plain(result.rolls),
        "outcome": result.outcome.value,
        "state": result.state.to_dict(),
    }
    if working.ids is None:  # opened from format 1, and its working could not be made again
        return record if meta is None else {**record, "meta": copy.deepcopy(meta)}
    record["shot"]["firer_state"] = shot.firer_state and shot.firer_state.to_dict()
    if fresh := own_fields(type(result.state)):
        record["fresh"] = fresh
    given = {role: getattr(shot, role) for role in ROLES}
    entries = {role: entry for role, entry in given.items() if isinstance(entry, Gun | Vehicle)}
    if entries:  # the first round is the default, and much that handles JSON sorts its keys
        record["rounds"] = {
            role: [list(map(str, gun.ammo)) for gun in guns_of(entry)]
            for role, entry in entries.items()
        }
    return record | {
        "format": RECORD_FORMAT,
        "version": VERSION,
        "edition": working.edition,
        "ids": working.ids._asdict(),
        "origins": {role: _entry_origins(entry) for role, entry in entries.items()},
        "title": working.matchup,
        "steps": [_saved_step(step) for step in working.steps],
        "detail": result.detail,
        "reason": working.no_shot,
        "ignored": list(working.ignored),
        "notes": list(working.notes),
        "meta": {} if meta is None else copy.deepcopy(meta),
    }


def own_fields(cls: type[UnitState]) -> dict[str, Any]:
    """The fields that a system adds to a state, as they are on a fresh unit."""
    return {name: value for name, value in cls().to_dict().items() if name not in USUAL_FIELDS}


def _saved_step(step: Step) -> list[Any]:
    """A list and not a dict, since there may be forty of them."""
    if step.form == DITTO:
        return [step.key, step.value]
    saved = [step.key, step.value, step.origin.value, step.text]
    return saved if step.form == "" else [*saved, step.form]


def _entry_origins(entry: Gun | Vehicle) -> dict[str, str]:
    """The commonest origin in an entry, under "", and by its path each figure that has another."""
    found = dict(_figure_origins(entry, ""))
    counted = Counter(origin for origin in found.values() if origin)
    usual = counted.most_common(1)[0][0] if counted else Origin.USER.value
    # A default 0, such as a slope that was never given, is not an estimate even if the rest are.
    blank = Origin.DERIVED.value if usual == Origin.ESTIMATE else usual
    marks = {path: origin or blank for path, origin in found.items()}
    return {"": usual} | {path: origin for path, origin in marks.items() if origin != usual}


def _figure_origins(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """The path and origin of each figure. A 0 that stands by default has none."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, Mapping | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _figure_origins(item, f"{path}/{plain(key)}")
    elif hasattr(value, "origin") or (type(value) in (int, Fraction) and value):
        yield path, origin_of(value, Origin.USER).value
    elif type(value) in (int, Fraction):
        yield path, ""


@attrs.frozen
class _SavedRoll:
    label: str
    sides: int
    faces: tuple[int, ...]


@attrs.frozen
class _Scalars:
    """The keys that the loader can check. Format 1 has the first three."""

    system: str
    rolls: tuple[_SavedRoll, ...]
    outcome: Outcome
    version: str = ""
    edition: Annotated[int, Between(1, 10**6)] = 1
    title: str = ""
    detail: str = ""
    reason: str | None = None
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def read_record(record: Any) -> Result:
    """Just what a record says. One of format 1 has no ids and no steps."""
    given = record.get("format", 1) if isinstance(record, Mapping) else 1
    number = whole_number(given, 1)
    if number is None:
        _refuse("format", "1 or 2", given)
    if number > RECORD_FORMAT:
        raise DataError(f"a newer release wrote this record, in format {quoted(given)}; upgrade")
    _check_keys(record, _KEYS[number], "record", _OPTIONAL[number])
    said = _read_as(
        _Scalars, {k: record[k] for k in fields_of(_Scalars).keys if k in record}, "record"
    )
    options = record["options"]
    if not isinstance(options, Mapping) or not all(isinstance(key, str) for key in options):
        _refuse("options", "a dict", options)
    cls = _state_class(record, said.system)
    shot, ids = _read_shot(record, cls), _read_ids(record["ids"]) if number > 1 else None
    steps = _read_steps(record.get("steps", []), len(said.rolls))
    prior, state = (_read_state(record[key], cls, key) for key in ("prior", "state"))
    for roll in said.rolls:
        if not all(1 <= face <= roll.sides for face in roll.faces):
            raise DataError(
                f"altered: a d{roll.sides} shows {list(roll.faces)}", key="record.rolls"
            )
    working = Working(
        said.system,
        frozen_json(options),
        int(said.edition),
        shot,
        ids,
        said.title or _format_1_title(shot),
        steps,
        said.ignored,
        said.reason,
        said.notes,
    )
    thrown = tuple((r.label, int(r.sides), tuple(map(int, r.faces))) for r in said.rolls)
    detail, meta = said.detail or said.outcome.value, copy.deepcopy(record.get("meta"))
    return Result(said.outcome, detail, state, thrown, prior, known(working), meta)


def _format_1_title(shot: Shot) -> str:
    firer, target = (getattr(each, "name", each) for each in (shot.firer, shot.target))
    where = [shot.aspect, f"{float(shot.range_m):g} m", *sorted(shot.conditions)]
    return ", ".join([f"{firer} at {target}", *where])


def _refuse(key: str, wanted: str, found: object) -> NoReturn:
    raise DataError(f"altered: expected {wanted}, not {quoted(found)}", key=f"record.{key}")


def _check_keys(
    value: object, keys: tuple[str, ...], key: str, optional: tuple[str, ...] = ()
) -> None:
    if not isinstance(value, Mapping):
        raise DataError(f"expected a dict from Result.to_dict(), not {quoted(value)}", key=key)
    if missing := [f"{name} is missing" for name in keys if name not in value]:
        raise DataError(f"truncated: {', and '.join(missing)}", key=key)
    if extra := [quoted(name) for name in value if name not in keys + optional]:
        raise DataError(f"altered: {extra[0]} does not belong; your own keys go in meta", key=key)


def _read_as(cls: type, value: object, key: str) -> Any:
    reader = Reader(_NO_DATA, from_saved=True)
    read = reader.attempt(fields_of(cls).read, tree_of(value), Place(reader, key))
    reader.finish()
    return read


def _read_ids(saved: Any) -> Ids:
    _check_keys(saved, Ids._fields, "record.ids")
    for role, id in saved.items():
        if not isinstance(id, str) and (id is not None or role in ("firer", "target")):
            _refuse(f"ids.{role}", "an id", id)
    return Ids(**saved)


def _read_steps(saved: object, rolls: int) -> tuple[Step, ...]:
    steps: list[Step] = []
    if not isinstance(saved, list | tuple):
        _refuse("steps", "a list", saved)
    for place, step in enumerate(saved, 1):
        match step:
            case [str(key), str() | int() | float() | None as value] if steps:
                steps.append(Step(key, value, steps[-1].origin, steps[-1].text, DITTO))
            case [str(key), str() | int() | float() | None as value, origin, str(text), *form] if (
                origin in list(Origin)
                and form in ([], [TERM], [TOTAL], *([n] for n in range(rolls + 1)))
            ):
                steps.append(Step(key, value, Origin(origin), text, *form))
            case _:
                _refuse(f"steps.{place}", "a step of this shot and its rolls", step)
    return tuple(steps)


def _read_shot(record: Mapping[str, Any], cls: type[UnitState]) -> Shot:
    keys = (*_SHOT_KEYS, "firer_state") if "ids" in record else _SHOT_KEYS
    _check_keys(record["shot"], keys, "record.shot")
    fields, origins = dict(record["shot"]), record.get("origins", {})
    if not isinstance(origins, Mapping) or not all(
        isinstance(o, Mapping) for o in origins.values()
    ):
        _refuse("origins", "a dict of dicts", origins)
    for role in ROLES:
        if isinstance(entry := fields[role], Mapping):
            marks = origins.get(role, {})
            entry = {**_with_saved_origins(entry, "", marks), "origin": marks.get("", "user")}
            kind = Gun if "calibre_mm" in entry else Vehicle
            fields[role] = _read_as(kind, entry, f"record.shot.{role}")
            if "rounds" in record:
                fields[role] = _with_shell_order(fields[role], record["rounds"], role)
    if fields.get("firer_state") is not None:
        fields["firer_state"] = _read_state(fields["firer_state"], cls, "shot.firer_state")
    if isinstance(fields["range_m"], str):  # a Fraction is saved as text
        try:
            fields["range_m"] = Fraction(*map(int, fields["range_m"].split("/", 1)))
        except (ValueError, ZeroDivisionError):
            _refuse("shot.range_m", "a number, or a fraction such as '1/3'", fields["range_m"])
    try:
        return Shot(**fields)
    except ShotError:
        for key, value in fields.items():  # to name the key that is at fault
            try:
                Shot("", "", 0).but(**{key: value})
            except ShotError as error:
                raise DataError(str(error), key=f"record.shot.{key}") from None
        raise


def _with_shell_order(entry: Gun | Vehicle, rounds: Any, role: str) -> Gun | Vehicle:
    """An entry with each gun's rounds in the order that they were saved in."""
    guns = []
    try:
        for gun, shells in zip(guns_of(entry), rounds[role], strict=True):
            ammo = Frozen((shell, gun.ammo[shell]) for shell in sorted(gun.ammo, key=shells.index))
            guns.append(attrs.evolve(gun, ammo=ammo))
    except (LookupError, TypeError, ValueError, AttributeError):
        _refuse("rounds", f"the rounds of each gun of the {role}", rounds)
    return attrs.evolve(entry, guns=tuple(guns)) if isinstance(entry, Vehicle) else guns[0]


def _with_saved_origins(value: Any, path: str, origins: Mapping[str, object]) -> Any:
    """An entry's figures, each with its origin, as a pack would give them."""
    if path.count("/") > 32 or value is None:
        return value
    if isinstance(value, Mapping):
        return {
            key: _with_saved_origins(item, f"{path}/{key}", origins) for key, item in value.items()
        }
    if isinstance(value, list):
        return [
            _with_saved_origins(item, f"{path}/{place}", origins)
            for place, item in enumerate(value)
        ]
    return f"{value} ({origins[path]})" if path in origins else value


def _state_class(record: Mapping[str, Any], system: str) -> type[UnitState]:
    """The system's own class or, where that is not installed or has changed, one like it."""
    fresh = record.get("fresh", {})
    if fresh == {}:
        return UnitState
    with suppress(HulldownError):
        if own_fields(cls := system_class(system).state_class) == fresh:
            return cls
    try:
        return stand_in_class(json.dumps(fresh))
    except (ValueError, TypeError, SyntaxError, RecursionError):
        _refuse("fresh", "the fields that a system adds to a state", fresh)


def _read_state(saved: Any, cls: type[UnitState], key: str) -> UnitState:
    if not isinstance(saved, Mapping):
        _refuse(key, "a dict", saved)
    wanted = FRESH if key == "shot.firer_state" else cls()  # a shot keeps the state as it was given
    if missing := [name for name in wanted.to_dict() if name not in saved]:
        raise DataError(f"truncated: {missing[0]} is missing", key=f"record.{key}")
    try:
        return (UnitState if saved.keys() == FRESH.to_dict().keys() else cls).from_dict(saved)
    except DataError as error:
        raise DataError(f"altered: {error}", key=f"record.{key}") from None
