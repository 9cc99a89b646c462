"""Guns and vehicles, in millimetres and metres, for every system alike."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from attrs import Factory, evolve, field, frozen

from hulldown.core.geometry import FACE_OF, FACES, Face, aspect_of, distance
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import Origin, derived_from, marked, origin_of
from hulldown.core.schema import Between, Length, Metres, Millimetres, Named, RatingsOf, Tag
from hulldown.core.state import FRESH, UnitState
from hulldown.core.values import opens_old_pickles
from hulldown.display.table import Table, Tabular
from hulldown.errors import DataError, ShotError
from hulldown.numeric import Exact, decimal, exact, nearest
from hulldown.spelling import folded, quoted, spelt, unknown

Shell = Literal["ap", "aphe", "apcr", "apds", "heat", "he"]
Weight = Literal["heavy", "medium", "light", "infantry"]
VehicleKind = Literal[
    "tank",
    "assault gun",
    "tank destroyer",
    "self-propelled gun",
    "armoured car",
    "half-track",
    "carrier",
    "soft",
    "infantry",
]
GunKind = Literal["tank gun", "anti-tank gun", "field gun", "anti-aircraft gun", "infantry weapon"]
Year = Annotated[int, Between(0, 9999)]
MOST_SHOTS = 1000
CAPPED = ("apc", "apbc", "apcbc")  # a capped round may be solid (ap) or have a charge (aphe)
OTHER_SHELL_NAMES: dict[str, Shell] = dict.fromkeys(["hvap", "ap40", "pzgr40"], "apcr")


@opens_old_pickles
@frozen
class Ammo:
    """One kind of round.

    Attributes:
        penetration_mm: By range in metres, the vertical plate that it pierces.
        source, note: Where the figures came from, and any remark.
        year: When it came into service, if later than its gun.
        max_range_m: Past this there is no shot, in any system.
    """

    penetration_mm: Row[Metres, Millimetres]
    source: str = ""
    note: str = ""
    year: Year | None = None
    max_range_m: Metres | None = None

    def at(self, range_m: Exact | float) -> Exact:
        """The mm pierced at `range_m`: in a straight line between figures, level past the ends."""
        if (
            type(range_m) is not bool
            and isinstance(range_m, int)
            and range_m in self.penetration_mm
        ):
            return self.penetration_mm[range_m]  # type: ignore[index]
        range_m = exact(distance(range_m))
        if range_m not in self.penetration_mm:
            for (near, more), (far, less) in pairwise(self.penetration_mm.items()):
                if near < range_m < far:
                    mm = more + (less - more) * Fraction(range_m - near, far - near)
                    return derived_from(mm, more, less)
            mm = self.penetration_mm.reached(range_m)
            return derived_from(marked(mm, Origin.DERIVED), mm)
        return self.penetration_mm.reached(range_m)


@frozen
class Plate:
    """One plate of armour: its thickness in `mm`, and its `slope` in degrees from the vertical."""

    shorthand: ClassVar[tuple[str, ...]] = ("mm",)

    mm: Millimetres
    slope: Annotated[Fraction, Between(0, 89, "deg")] = Fraction(0)
    rounded: bool = False
    spaced: bool = False

    @cached_property
    def effective_mm(self) -> int | Fraction:
        """The thickness that a level shot must pierce, which counts the slope."""
        if not self.slope:
            return self.mm
        # cos 60 is not quite a half in floats, which would tip a tie the wrong way.
        thickness = nearest(round(self.mm / math.cos(math.radians(self.slope)), 9))
        origins = origin_of(self.mm, Origin.USER), origin_of(self.slope, Origin.USER)
        less_certain = max(origins, key=list(Origin).index)
        return derived_from(marked(thickness, less_certain), self.mm, self.slope)

    def __str__(self) -> str:
        slope = f" at {decimal(self.slope)} deg = {self.effective_mm} mm" if self.slope else ""
        kinds = [kind for kind in ("rounded", "spaced") if getattr(self, kind)]
        return ", ".join([f"{decimal(self.mm)} mm{slope}", *kinds])


@frozen
class Plates:
    front: Plate
    side: Plate
    rear: Plate | None = None


@frozen
class Armour:
    hull: Plates
    turret: Plates | None = None


@frozen(kw_only=True, repr=False)
class Entry(Tabular):
    """What guns and vehicles have in common."""

    id: str
    name: str = Factory(lambda self: self.id, takes_self=True)
    aliases: tuple[str, ...] = ()
    nation: str = ""
    kind: str | None = None
    year: Year | None = None
    source: str = ""
    note: str = ""
    points: Annotated[Fraction, Between(0, 1_000_000)] | None = None

    def _figures(self) -> Iterator[tuple[str, str, str]]:
        raise NotImplementedError

    def table(self) -> Table:
        title = ", ".join(
            str(part) for part in (self.name, self.nation, self.kind, self.year) if part
        )
        notes = {"Also called": ", ".join(self.aliases), "Source": self.source, "Note": self.note}
        figures = list(self._figures())
        if self.points is not None:
            figures.append(("points", decimal(self.points), _figure_origin(self.points)))
        return Table(
            f"{self.id}: {title}",
            ("figure", "value", "origin"),
            figures,
            [f"{kind}: {text}" for kind, text in notes.items() if text],
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


def _shells_in_order(ammo: Frozen[Shell, Ammo]) -> object:
    return tuple(ammo.items())  # the first is the default, so order matters


@opens_old_pickles
@frozen(kw_only=True, repr=False, cache_hash=True)
class Gun(Entry):
    """A gun and its ammunition. Get one from `Data.guns`, or add your own with `load`.

    Attributes:
        id, name, aliases: What it is called. `Data.find` takes any of them.
        nation, kind, year: What `Data.select` goes by.
        source, note: Where the figures came from, and any remark.
        points: What it costs in your own lists. None is shipped.
        calibre_mm: The bore.
        ammo: Each round, by its kind, such as "ap". The first is the default.
        fixed: Whether it cannot traverse.
        shots: How many times it can fire in a fight, if that is limited.
        ratings: By system, the ratings that are given outright. The rest are derived.
    """

    kind: GunKind | None = None
    calibre_mm: Annotated[Fraction, Between(1, 2000, "mm")]
    ammo: Annotated[Frozen[Shell, Ammo], Length(1, 6)] = field(eq=_shells_in_order)
    fixed: bool = False
    shots: Annotated[int, Between(1, MOST_SHOTS)] | None = None
    ratings: Annotated[Frozen[str, Any], RatingsOf("gun")] = field(factory=Frozen, hash=False)

    @property
    def shell(self) -> Shell:
        """The default kind of ammunition."""
        return next(iter(self.ammo))

    def shell_named(self, name: object) -> Shell:
        """Which of its rounds `name` means: one of our words, or such as HVAP or APCBC."""
        word = spelt(name) if isinstance(name, str) else ""
        meant = ("ap", "aphe") if word in CAPPED else (OTHER_SHELL_NAMES.get(folded(word), word),)
        for shell in self.ammo:
            if shell in meant:
                return shell
        if word in CAPPED:
            raise ShotError(f"{self.name} has no {word.upper()}, which is our ap or aphe")
        raise ShotError(f"{self.name}: {unknown_shell(name, self.ammo)}")

    def as_of(self, year: int) -> Gun:
        """The gun without the rounds that came after this `year`. It always keeps one."""
        by = max(year, min(ammo.year or 0 for ammo in self.ammo.values()))
        shells = Frozen((s, ammo) for s, ammo in self.ammo.items() if (ammo.year or 0) <= by)
        return self if len(shells) == len(self.ammo) else evolve(self, ammo=shells)

    def as_target(self) -> Vehicle:
        """The gun as it is shot at: a soft vehicle. This is a house rule."""
        bare = Plate(marked(0, Origin.HOUSE))  # type: ignore[arg-type]
        return Vehicle(id=self.id, name=self.name, kind="soft", armour=Armour(Plates(bare, bare)))

    def speed(
        self,
        shell: Shell,
        range_m: Exact,
        slow_shells: tuple[Shell, ...],
        timed_by: tuple[Shell, ...] = (),
    ) -> Exact:
        """A stand-in for the muzzle velocity of a `shell`, and so for its accuracy.

        It is what the gun's first round pierces at `range_m`, or its first of the kinds that it is
        `timed_by`. It is 0 if there is none, and for any of the `slow_shells`.
        """
        timed = [ammo for kind, ammo in self.ammo.items() if kind in (timed_by or self.ammo)]
        return timed[0].at(range_m) if timed and shell not in slow_shells else 0

    def _figures(self) -> Iterator[tuple[str, str, str]]:
        yield "calibre", f"{decimal(self.calibre_mm)} mm{', fixed' if self.fixed else ''}", ""
        if self.shots:
            yield "shots", str(self.shots), _figure_origin(self.shots)
        for shell, ammo in self.ammo.items():
            for range_m, mm in ammo.penetration_mm.items():
                yield f"{shell} at {decimal(range_m)} m", f"{decimal(mm)} mm", _figure_origin(mm)
            if ammo.max_range_m is not None:
                yield (
                    f"{shell} reaches",
                    f"{decimal(ammo.max_range_m)} m",
                    _figure_origin(ammo.max_range_m),
                )
            if ammo.year:
                yield f"{shell} from", str(ammo.year), ""


@opens_old_pickles
@frozen(kw_only=True, repr=False, cache_hash=True)
class Vehicle(Entry):
    """A vehicle, or a generic stand. Get one from `Data.vehicles`, or add your own with `load`.

    Attributes:
        id, name, aliases: What it is called. `Data.find` takes any of them.
        nation, kind, year: What `Data.select` goes by.
        source, note: Where the figures came from, and any remark.
        points: What it costs in your own lists. None is shipped.
        guns: Its guns, the main one first.
        hull_guns: The ids of those that still fire once the turret is disabled.
        armour: The plates of its hull, and of its turret if it has one.
        weak_spots: The aspects from which its hull is easier to pierce.
        stand: For a generic stand, which has no armour figures, its weight.
        big_turret: Whether the turret is large for the hull.
        speed_kph: Its top road speed.
        tags: A pack's own words for it, such as "open-topped". None is shipped.
        ratings: By system, the ratings that are given outright. The rest are derived.
    """

    kind: VehicleKind | None = None
    guns: tuple[Annotated[Gun, Named("gun")], ...] = ()
    hull_guns: tuple[Annotated[str, Named("gun")], ...] = ()
    armour: Armour | None = None
    weak_spots: tuple[Literal["front", "left", "right", "rear"], ...] = ()
    stand: Weight | None = None
    big_turret: bool = False
    speed_kph: Annotated[Fraction, Between(0, 200, "kph")] | None = None
    tags: tuple[Tag, ...] = ()
    ratings: Annotated[Frozen[str, Any], RatingsOf("vehicle")] = field(factory=Frozen, hash=False)

    def __attrs_post_init__(self) -> None:
        if self.armour is None and self.stand is None:
            raise DataError("armour is missing; the least is armour: {hull: {front: 30, side: 15}}")
        if strays := sorted(set(self.hull_guns) - {gun.id for gun in self.guns}):
            raise DataError(
                f"hull_guns has {strays[0]}, which is not among its guns; change either"
            )

    def as_of(self, year: int) -> Vehicle:
        """The vehicle without the rounds that came after this `year`."""
        guns = tuple(gun.as_of(year) for gun in self.guns)
        return self if guns == self.guns else evolve(self, guns=guns)

    def guns_left(self, state: UnitState | None) -> tuple[Gun, ...]:
        """The guns that it can still fire in this `state`, the main one first. None is fresh."""
        if not isinstance(state, UnitState | None):
            raise ShotError(f"state is a UnitState, such as result.state; got {quoted(state)}")
        return tuple([gun for gun in self.guns if still_fires(self, gun, state or FRESH)])

    def traverses(self, gun: Gun | str) -> bool:
        """Whether a `gun`, or its id, is in a turret, and so bears without turning the hull."""
        carried = {spelt(each.id): each for each in self.guns}
        id = gun.id if isinstance(gun, Gun) else gun
        if not (own := isinstance(id, str) and carried.get(spelt(id))):
            has = ", ".join(each.id for each in self.guns) or "no gun"
            raise ShotError(f"{self.name} does not carry {quoted(id)}; it has {has}")
        has_turret = self.armour is not None and self.armour.turret is not None
        return has_turret and not own.fixed and own.id not in self.hull_guns

    def plate(self, face: Face, *, turret: bool = False) -> Plate:
        """The plate that takes a hit.

        Args:
            face: "front", "side" or "rear". With no rear plate, the side serves.
            turret: Whether the hit is on the turret. With no turret, the hull serves.
        """
        if self.armour is None:
            raise ShotError(f"{self.name} is a generic stand, with no armour figures")
        plates = (turret and self.armour.turret) or self.armour.hull
        if type(face) is not str or face not in FACES:
            face = FACE_OF[aspect_of(face)]
        plate: Plate = getattr(plates, face) or plates.side
        return plate

    def protection_mm(self, face: Face) -> Fraction:
        """The mean of hull and turret on this `face`, for systems that give it one number."""
        hull, turret = self.plate(face), self.plate(face, turret=True)
        plates = hull.effective_mm, turret.effective_mm
        return derived_from(Fraction(sum(plates), 2), *plates)

    def punch_mm(self, range_m: Exact) -> Exact:
        """What the main gun's default round pierces at `range_m`; 0 if there is no gun."""
        return self.guns[0].ammo[self.guns[0].shell].at(range_m) if self.guns else 0

    def _figures(self) -> Iterator[tuple[str, str, str]]:
        for gun in self.guns:
            yield "hull gun" if gun.id in self.hull_guns else "gun", f"{gun.name} ({gun.id})", ""
        if self.stand:
            yield "generic stand", self.stand, _figure_origin(self.stand)
        for part in ("hull", "turret"):
            for face in FACES if getattr(self.armour, part, None) else ():
                plate = self.plate(face, turret=part == "turret")
                yield f"{part} {face}", str(plate), _figure_origin(plate.effective_mm)
        for spot in self.weak_spots:
            yield "weak spot", spot, _figure_origin(spot)
        if self.big_turret:
            yield "big turret", "yes", ""
        if self.tags:
            yield "tags", ", ".join(self.tags), ""
        if self.speed_kph is not None:
            yield "speed", f"{decimal(self.speed_kph)} km/h", _figure_origin(self.speed_kph)


def unknown_shell(name: object, known: Collection[str]) -> str:
    """It never suggests `ap` or `he`, which are spelt like rounds of every other kind."""
    problem = unknown("ammunition", name, [shell for shell in known if len(shell) > 2])
    if problem.endswith("?"):
        return problem
    return f"unknown ammunition {quoted(name)}; choose from {', '.join(known)}"


def _figure_origin(figure: object) -> str:
    return origin_of(figure, Origin.USER).value


def guns_of(entry: Gun | Vehicle) -> tuple[Gun, ...]:
    """A vehicle's guns, or a gun itself."""
    return entry.guns if isinstance(entry, Vehicle) else (entry,)


def still_fires(firer: Gun | Vehicle, gun: Gun | None, state: UnitState) -> bool:
    """Whether a firer in this state has the use of a gun. A generic stand fires with None."""
    if state.out_of_action or not state.can_fire:
        return False
    if not state.turret_disabled:
        return True
    return gun is not None and isinstance(firer, Vehicle) and gun.id in firer.hull_guns


gun_as_target = lru_cache(maxsize=512)(Gun.as_target)  # so that its ratings are cached too


class Ref(NamedTuple):
    """A gun or vehicle, by its kind and id."""

    kind: str
    id: str


GunOrVehicle = Gun | Vehicle
NameOrEntry = str | Gun | Vehicle
