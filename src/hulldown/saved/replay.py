"""Working a record again: under its own edition, or under the rules in hand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import repeat, zip_longest
from typing import Any, get_args

from attrs import evolve

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.shot import Shot
from hulldown.core.state import SavedState
from hulldown.core.values import known, plain
from hulldown.data import Data
from hulldown.dice.sources import Dice
from hulldown.engine.resolver import Resolver
from hulldown.engine.result import Result
from hulldown.engine.returns import own_state
from hulldown.engine.working import Step, Working, labelled
from hulldown.errors import DataError, HulldownError
from hulldown.packs.editions import shipped
from hulldown.packs.entries import edition_number
from hulldown.packs.loading import data_for_replay
from hulldown.packs.systems import system_names
from hulldown.saved.records import read_record
from hulldown.set_up import resolver
from hulldown.spelling import quoted, spelt
from hulldown.version import VERSION

_DATA_CHANGED = "the data now gives another result (or the record was altered)"


def opened(record: Mapping[str, Any]) -> Result:
    """A record as it was played. One of format 1 is played again, for its working."""
    saved = read_record(record)
    working = saved._working.value
    if working.ids is not None:
        return saved
    try:
        return replay(record)
    except DataError as error:
        why = "A format 1 record holds no working, and edition 1 alone cannot give it"
        return evolve(saved, working=known(working._replace(notes=(f"{why}: {error}.",))))


def replay(record: Mapping[str, Any], data: Data | None = None) -> Result:
    """Work a saved shot again from its dice, under the edition that it was played with.

    If it now goes otherwise, a `DataError` says what differs.

    Args:
        record: From `result.to_dict()`.
        data: From `load`, with any packs that the shot was played under.
    """
    saved = read_record(record)
    rules = rules_played_under(data, *set_up_of(saved))
    with _replaying():
        shot = _as_meant(saved._working.value, rules.data)
    return _played_again(rules, shot, saved, exactly=record.get("version") == VERSION)


def set_up_of(result: Result) -> tuple[str, Mapping[str, Any], int]:
    """The system, options and edition that a shot was played under."""
    working = result._working.value
    return working.system, working.options, working.edition


def rules_played_under(
    data: Data | None, system: str, options: Mapping[str, Any], edition: int
) -> Resolver:
    """A record's rules, with the caller's packs over its edition."""
    data = data_for_replay(data, edition_number(edition))
    with _replaying():
        return resolver(system, **{"data": data, **options})


@contextmanager
def _replaying() -> Iterator[None]:
    try:
        yield
    except HulldownError as error:
        raise DataError(f"cannot replay the record with this data: {error}") from None


def shot_played(rules: Resolver, saved: Result) -> Shot:
    """The shot of a result, or a `DataError` if it was not played under these rules."""
    _check_same_rules(rules, working := saved._working.value)
    with _replaying():
        shot = _as_meant(working, rules.data)
    _played_again(rules, shot, saved, exactly=False)
    return shot


def _check_same_rules(rules: Resolver, working: Working) -> None:
    data, alike = rules.data, _options_as_text(working.options) == _options_as_text(rules.options)
    if working.system != rules.name or not alike:
        played = labelled(working.system, working.options)
        raise DataError(f"the record was played under {played}, and these rules are {rules}")
    if working.edition != data.edition:
        hint = f"load(edition={working.edition}) gives the record's"
        raise DataError(f"the record is of edition {working.edition}, not {data.edition}; {hint}")


def verified(rules: Resolver, record: Mapping[str, Any]) -> Result:
    saved, data = read_record(record), rules.data
    _check_same_rules(rules, working := saved._working.value)
    try:
        for role in ("firer", "target"):
            if isinstance(entry := getattr(working.shot, role), Gun | Vehicle):
                _check_embedded(entry, data)
        shot = working.shot if working.ids else _as_meant(working, data)
    except HulldownError as error:
        raise DataError(f"the record is not of this data: {error}") from None
    result = _played_again(rules, shot, saved, exactly=record.get("version") == VERSION)
    if record.get("version") == VERSION:  # within one release, the wording must match too
        for key, value in result.to_dict().items():
            said = plain(record.get(key))
            if key not in ("meta", "options", "shot", "origins", "rounds") and said != value:
                raise DataError(f"altered: {_difference(said, value, key)}", key="record")
    return result


def _options_as_text(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options however they were typed: the command line gives its numbers as text."""

    def text(value: Any) -> Any:
        if isinstance(value, Mapping):
            return _options_as_text(value)
        return list(map(text, value)) if isinstance(value, tuple) else spelt(str(value))

    return {spelt(str(key)): text(value) for key, value in options.items()}


def _check_embedded(entry: Gun | Vehicle, data: Data) -> None:
    if (ours := data.namesake(entry)) is None:
        raise DataError(f"it embeds {quoted(entry.id)}, which the data does not have")
    if (ours := _priced_as(entry, ours, system_names(data))) != entry:
        raise DataError(
            f"in the entry that it embeds, {_difference(plain(entry), plain(ours), entry.id)}"
        )


def _priced_as(entry: Any, ours: Any, systems: list[str]) -> Any:
    """Ours, with the entry's points and its ratings under any but these `systems`.

    Neither bears on the shot, and 0.2.0 left a sheet's points out of its records.
    """
    if isinstance(ours, Vehicle) and len(ours.guns) == len(entry.guns):
        ours = evolve(ours, guns=tuple(map(_priced_as, entry.guns, ours.guns, repeat(systems))))
    others = {name: rated for name, rated in entry.ratings.items() if name not in systems}
    return evolve(ours, points=entry.points, ratings=ours.ratings.over(others))


def _difference(then: Any, now: Any, path: str) -> str:
    pairs: Iterator[tuple[object, Any, Any]] = iter(())
    if isinstance(then, Mapping) and isinstance(now, Mapping):
        keys = sorted({**then, **now}, key=lambda key: key in ("name", "note", "source"))
        pairs = ((key, then.get(key), now.get(key)) for key in keys)
    elif isinstance(then, list) and isinstance(now, list):
        pairs = ((place, *pair) for place, pair in enumerate(zip_longest(then, now), 1))
    for key, one, other in pairs:
        if one != other:
            return _difference(one, other, f"{path}.{key}")
    return f"{path} is {quoted(then)}, where it should be {quoted(now)}"


def _as_meant(working: Working, data: Data) -> Shot:
    """The shot with entries in place of its names, whatever those names mean now."""
    shot, ids = working.shot, working.ids
    found: dict[str, Any] = {}
    for role in ("firer", "target"):
        name = getattr(shot, role)
        if not isinstance(name, str):  # format 1 saves no origins, so use our own if equal
            ours = None if ids else data.namesake(name)
            found[role] = ours if ours == name else name
        elif ids is None:
            found[role] = data.names.as_released(name, target=role == "target")
        else:
            found[role] = _entry_played(getattr(ids, role), name, data)
    if ids is None:
        return shot.but(**found)
    if shot.ammo not in (None, ids.ammo) and shot.ammo in get_args(Shell):
        raise DataError(f"altered: it fires {shot.ammo}, but was played with {ids.ammo}")
    return shot.but(**found, gun=ids.gun, ammo=ids.ammo)


def _entry_played(id: str, name: str, data: Data) -> Gun | Vehicle:
    edition = shipped(data.edition)
    is_id = [name in each.vehicles or name in each.guns for each in (edition, data)]
    # A shipped id always means its own entry, unless an older pack used it as a name first.
    if name != id and all(is_id) and data.find(name).id != id:
        raise DataError(f"altered: it names {name}, but was played with {id}")
    if id in data.vehicles and id in data.guns:
        return data.target(name)
    if entry := data.vehicles.get(id) or data.guns.get(id):
        return entry
    raise DataError(f"it has no {quoted(id)}; pass data= with the pack that does")


class _SavedFaces(Dice):
    """A record's faces. If the rules now ask for others they get ones, and the shot goes on.

    Its steps then show what has changed, which an error about the dice would not.
    """

    def __init__(self, saved: Result) -> None:
        self._rolls = list(reversed(saved.rolls))

    def faces(self, label: str, sides: int, count: int) -> tuple[int, ...]:
        roll = self._rolls.pop() if self._rolls else None
        fits = roll and (roll.sides, len(roll.faces)) == (sides, count)
        return roll.faces if roll and fits else (1,) * count


def _played_again(rules: Resolver, shot: Shot, saved: Result, *, exactly: bool) -> Result:
    """The shot under these rules, or a DataError if it does not go as saved.

    Unless it must match `exactly`, steps that a later release has added are allowed.
    """
    with _replaying():
        result = rules.resolve(shot, _SavedFaces(saved), saved.prior)
        ended = saved.outcome, saved.detail, own_state(rules, saved.state)
    then, now = saved._working.value, result._working.value
    faults = []
    if then.ids:
        if then.ids != now.ids:
            faults.append(_difference(then.ids._asdict(), now.ids and now.ids._asdict(), "ids"))
        keys = {step.key for step in (then.steps + now.steps if exactly else then.steps)}
        steps = [[s for s in each.steps if s.key in keys - {"remark"}] for each in (then, now)]
        pairs = zip_longest(*steps)
        faults += [
            _step_difference(*pair)
            for pair in pairs
            if _key_and_value(pair[0]) != _key_and_value(pair[1])
        ][:1]
    if _dice_thrown(saved) != _dice_thrown(result):
        ran_out = len(result.rolls) > len(saved.rolls)
        dice = [
            ", ".join(roll.dice for roll in each.rolls) or "no dice" for each in (saved, result)
        ]
        faults.append(
            f"the dice ran out after {dice[0]}" if ran_out else "it threw {}, not {}".format(*dice)
        )
    elif ended != (result.outcome, result.detail, result.state):
        faults.append(f"it was {_ending_in_words(saved)}, and is now {_ending_in_words(result)}")
    if faults:
        raise DataError(f"{_DATA_CHANGED}: {'; '.join(faults)}")
    ignored = tuple(name for name in now.ignored if getattr(then.shot, name, True) is not None)
    given = then.shot
    if isinstance(given.firer_state, SavedState):
        given = given.but(firer_state=own_state(rules, given.firer_state))
    shown = now._replace(shot=given, ignored=ignored)
    return evolve(result, working=known(shown), meta=saved.meta)


def _key_and_value(step: Step | None) -> object:
    return step and (step.key, step.value)


def _step_difference(then: Step | None, now: Step | None) -> str:
    if then and now and then.key == now.key:
        return f"the step {then.key} ({then.text}) was {then.value}, and is now {now.value}"
    old, new = (f"{step.key} {step.value}" if step else "nothing" for step in (then, now))
    return f"its steps had {old} where they now have {new}"


def _dice_thrown(result: Result) -> list[object]:
    return [(roll.sides, roll.faces) for roll in result.rolls]  # labels are wording, not rules


def _ending_in_words(result: Result) -> str:
    own = f" as {result.detail}" if result.detail != result.outcome else ""
    return f"{result.outcome}{own} ({result.state})"
