"""Making a shot's working, which is done only for the shots that someone asks about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from attrs import evolve

from hulldown.core.armoury import Gun, guns_of
from hulldown.core.origin import Origin
from hulldown.core.ratings import at_extremes
from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.dice.roller import Remark
from hulldown.engine.matchup import Matchup, NoShot, Parties
from hulldown.engine.planner import Planner, checked, parties_of
from hulldown.engine.series import loaded_for
from hulldown.engine.wording import FROM_A_HIT
from hulldown.engine.working import Ids, Sheet, Step, Working, steps_looked_up, steps_thrown


def working_of(
    planner: Planner, shot: Shot, prior: UnitState, remarks: Iterable[Remark]
) -> Working:
    parties = parties_of(*loaded_for(planner, shot, prior))
    rules, matchup, sheet = planner.rules, parties.at(shot.range_m), Sheet(parties.conditions)
    no_shot, ignored, notes = None, [], []
    try:
        if prior.destroyed:
            raise NoShot("the target is already destroyed")
        checked(rules.plan, matchup, sheet)
    except NoShot as reason:
        no_shot = str(reason) or "the rules allow none"
    else:
        ignored += [c for c in sorted(shot.conditions) if not rules.data.in_force([c]) & sheet.read]
        ignored += _unread_weapon(planner, shot, matchup)
        if rules.starts_from_hit:
            notes.append(FROM_A_HIT.format(rules.name))
        if (lender := rules._lender) and "to_hit" not in rules.options:
            notes.append(f"{rules.name} borrows the roll to hit of {lender.name}.")
        notes += [*sheet.remarks, *_warnings_on(planner, parties, prior)]
    steps = _with_estimates(
        planner, parties, shot, list(steps_looked_up(sheet.lines, parties.conditions))
    )
    gun, shell = parties.loaded or (None, None)
    return Working(
        rules.name,
        rules.options,
        rules.data.edition,
        shot,
        Ids(parties.firer.id, parties.target.id, gun.id if gun else None, shell and str(shell)),
        str(matchup),
        (*steps, *steps_thrown(remarks)),
        tuple(ignored),
        no_shot,
        tuple(notes),
    )


def _unread_weapon(planner: Planner, shot: Shot, matchup: Matchup) -> Iterator[str]:
    """ "gun" or "ammo", if it was given, the rule never read it, and the default could fire too."""
    for name, gun in (("gun", None), ("ammo", shot.gun)):
        unread = getattr(shot, name) is not None and name not in matchup.read
        if unread and (usual := planner.planned(shot.but(gun=gun, ammo=None))):
            own = planner.planned(shot) if "he" in matchup.read else usual  # HE may have counted
            if own and own.key == usual.key:
                yield name


def _warnings_on(planner: Planner, parties: Parties, prior: UnitState) -> Iterator[str]:
    conditions = planner.rules.data.conditions
    for whom, state in (("firer", parties.firer_state), ("target", prior)):
        moves = (c for c in sorted(parties.conditions) if conditions[c].moves)
        for name in (c for c in moves if state.immobilised and conditions[c].of == whom):
            yield f"The {whom} is immobilised, yet {name} is in force; it is taken as given."
    if isinstance(parties.target, Gun):
        yield "House rule: a gun is shot at as a soft vehicle with no tracks."


def _with_estimates(
    planner: Planner, parties: Parties, shot: Shot, steps: list[Step]
) -> list[Step]:
    """The steps, with `estimate` on each derived one that moves when the estimates do."""
    firer, target, loaded = parties.firer, parties.target, parties.loaded
    firers, targets = at_extremes(firer), at_extremes(target)
    for other_firer, other_target in zip(firers, targets, strict=True):
        if other_firer is firer and other_target is target:
            continue
        guns = {gun.id: gun for gun in guns_of(other_firer)}
        moved = parties._replace(
            firer=other_firer,
            target=other_target,
            loaded=loaded and (guns[loaded[0].id], loaded[1]),
        )
        sheet = Sheet(parties.conditions)
        with suppress(Exception):  # the rule may give no shot, or fail on such figures
            checked(planner.rules.plan, moved.at(shot.range_m), sheet)
        pairs = zip(steps[:], steps_looked_up(sheet.lines, parties.conditions), strict=False)
        for place, (step, other) in enumerate(pairs):
            if step.key != other.key:
                break
            if step.origin is Origin.DERIVED and step.value != other.value:
                steps[place] = evolve(step, origin=Origin.ESTIMATE)
    return steps
