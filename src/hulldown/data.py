"""`Data`: all that the packs declare. `DATA` and `HOUSE_RULES`: where the shipped ones are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast, get_args

import yaml
from attrs import Factory, evolve, field, fields, frozen

from hulldown.core.armoury import Gun, GunKind, Vehicle, VehicleKind
from hulldown.core.flat import gun_records, vehicle_records
from hulldown.core.mappings import Frozen
from hulldown.core.schema import ConditionId
from hulldown.core.shot import several
from hulldown.core.values import opens_old_pickles, word_of
from hulldown.display.table import Record
from hulldown.errors import ShotError
from hulldown.names.index import Names, OlderNames
from hulldown.numeric import whole_number
from hulldown.spelling import quoted, spelt, unknown
from hulldown.version import EDITION


@opens_old_pickles
@frozen
class Condition:
    """A circumstance of a shot, such as `hull-down`.

    Attributes:
        implies, excludes: The conditions that hold with it, and those that cannot.
        once: Whether it lapses after the first shot of a series.
        of: Whether it describes the firer or the target.
        moves: Whether it says that this unit moved.
    """

    description: str = ""
    implies: tuple[ConditionId, ...] = ()
    excludes: tuple[ConditionId, ...] = ()
    once: bool = False
    of: Literal["firer", "target"] = "firer"
    moves: bool = False


class Defaults(NamedTuple):
    """What an edition's shots do unasked. Its defaults.yaml says what each key means."""

    chooses_round: bool = False
    rounds_in_service: bool = False
    first_gun_left: bool = False
    ratings_yield: bool = False
    rates_by_round: bool = False
    lender: str | None = None
    stopped_by_cover: Mapping[str, int] | None = None


class Sources(NamedTuple):
    """What some data was made from, so that it can be made again on another edition."""

    root: Data | None = None  # None is the shipped data
    loads: tuple[tuple[Any, ...], ...] = ()  # the packs of each, as they were read


@frozen(repr=False)
class Data:
    """All that some packs declare. Get one from `load`.

    Attributes:
        guns, vehicles, conditions: Read-only mappings by id.
        tables: By system, each table that a pack has changed.
        edition: The edition of the shipped data that lies beneath.
        systems: By name, each system or variant that a pack has defined.
        year: The year that was selected, if any. No later round is fired unless it is named.
        older_names: For the loader: the names that a pack gave before a later edition shipped them.
    """

    guns: Frozen[str, Gun] = Factory(Frozen)
    vehicles: Frozen[str, Vehicle] = Factory(Frozen)
    conditions: Frozen[str, Condition] = Factory(Frozen)
    tables: Frozen[str, Any] = Factory(Frozen)
    edition: int = EDITION
    systems: Frozen[str, Any] = field(factory=Frozen, kw_only=True)
    year: int | None = field(default=None, kw_only=True)
    older_names: OlderNames = field(factory=Frozen, eq=False, kw_only=True)
    sources: Sources | None = field(default=None, init=False, eq=False)  # None if built by hand

    def with_sources(self, sources: Sources | None) -> Data:
        """Note the `sources` that this new data was loaded from, and hand it back."""
        object.__setattr__(self, "sources", sources)
        return self

    def sources_with(self, *loads: tuple[Any, ...]) -> Sources:
        """The sources of what is made from this data by some more `loads`."""
        root, earlier = self.sources or Sources(self)
        return Sources(root, earlier + loads)

    def __reduce__(self) -> tuple[Any, ...]:
        # The sources stay behind, since they hold all the text of the user's files.
        own = {each.name: getattr(self, each.name) for each in fields(Data) if each.init}
        return partial(Data, **own), ()

    def __repr__(self) -> str:
        return f"<Data: {len(self.guns)} guns, {len(self.vehicles)} vehicles>"

    def find(self, name: str | Gun | Vehicle) -> Gun | Vehicle:
        """The vehicle or gun that `name` means: an id, a name, an alias, or near enough.

        An entry is handed back as it is. A name that fits none, or several, is a `ShotError`.
        """
        return name if isinstance(name, Gun | Vehicle) else self.names.find(name, target=False)

    def target(self, name: str | Gun | Vehicle) -> Gun | Vehicle:
        """As `find`, but a `name` that fits both a gun and a vehicle means the vehicle."""
        return name if isinstance(name, Gun | Vehicle) else self.names.find(name, target=True)

    def vehicle(self, name: str | Gun | Vehicle) -> Vehicle:
        """As `find`, but a `name` that means a gun is refused."""
        entry = self.target(name)
        if isinstance(entry, Gun):
            raise ShotError(f"{entry.id} is a gun, where a vehicle is needed")
        return entry

    def select(
        self,
        nation: str | Iterable[str] | None = None,
        year: int | None = None,
        kind: str | Iterable[str] | None = None,
    ) -> Data:
        """The same data with only some of its guns and vehicles.

        Args:
            nation: One nation, or several.
            year: Only what was in service by then, and only the rounds that it had by then.
            kind: One kind, such as "tank" or "anti-tank gun", or several.
        """
        entries = [*self.guns.values(), *self.vehicles.values()]
        nations = _words_to_select(
            "nation", nation, sorted({entry.nation for entry in entries} - {""})
        )
        kinds = _words_to_select("kind", kind, [*get_args(VehicleKind), *get_args(GunKind)])
        dated = self if year is None else self.in_year(year)
        by = None if year is None else dated.year

        def chosen(catalogue: Frozen[str, Any]) -> Frozen[str, Any]:
            return Frozen(
                (id, entry if by is None else entry.as_of(by))
                for id, entry in catalogue.items()
                if (nations is None or spelt(entry.nation) in nations)
                and (kinds is None or spelt(entry.kind or "") in kinds)
                and (by is None or (entry.year is not None and entry.year <= by))
            )

        selection = evolve(dated, guns=chosen(self.guns), vehicles=chosen(self.vehicles))
        return selection.with_sources(self.sources_with())

    def records(self, what: Literal["vehicles", "guns"] = "vehicles") -> list[Record]:
        """Flat dicts of numbers, for `pandas.DataFrame`.

        Args:
            what: "vehicles", with each plate's effective thickness; or "guns", one dict a round.
        """
        if word_of("section", what, Literal["vehicles", "guns"]) == "guns":
            return gun_records(self.guns.values())
        return vehicle_records(self.vehicles.values())

    def namesake(self, entry: Gun | Vehicle) -> Any:
        """This data's own gun or vehicle with the id of an `entry`, or None."""
        return (self.guns if isinstance(entry, Gun) else self.vehicles).get(entry.id)

    def in_year(self, year: int) -> Data:
        """The same entries, which fire no round that came after this `year` unless it is named."""
        if (number := whole_number(year, 0, 9999)) is None:
            raise ShotError(f"a year is a whole number such as 1942, not {quoted(year)}")
        return evolve(self, year=number).with_sources(self.sources_with())

    def gun(self, name: str | Gun | Vehicle, carried: Iterable[Gun]) -> Gun:
        """Which of the guns that a firer has `carried` is meant by `name`."""
        guns = Frozen((gun.id, gun) for gun in carried)
        for gun in guns.values():
            if name in (gun, gun.id):
                return gun
        if isinstance(name, str):
            names = Names({"gun": guns}, Frozen())
            fits = names.called(name)[:1]
            if not fits and name not in self.guns:  # another gun's id is not a loose name for one
                fits = names.loose.fitting(name)
            if len(fits) == 1:
                return guns[fits[0].id]
        typed = quoted(name if isinstance(name, str) else name.id)
        raise ShotError(f"the firer does not carry {typed}; it has {', '.join(guns) or 'no gun'}")

    def in_force(self, given: Iterable[str]) -> frozenset[str]:
        """The ids of the `given` conditions and of all that they imply. A clash is refused."""
        waiting, found = sorted(given), {}
        for name in waiting:
            if spelt(name) not in self.spellings["condition"]:
                raise ShotError(unknown("condition", name, self.conditions))
            if (id := self.spellings["condition"][spelt(name)]) not in found:
                found[id] = self.conditions[id]
                waiting += found[id].implies
        for id, condition in found.items():
            for other in condition.excludes:
                if other in found:
                    raise ShotError(f"{id} and {other} cannot both hold; drop one")
        return frozenset(found)

    def lasting(self, held: frozenset[str]) -> frozenset[str]:
        """Of the conditions `held`, those that still hold after the first shot of a series."""
        kept = {name for name in held if not self.conditions[name].once}
        # One that implies a lapsed condition would bring it back, so it lapses too.
        return frozenset(name for name in kept if self.in_force([name]) <= kept)

    def declaring(self, conditions: Mapping[str, Condition]) -> Data:
        """The same data, with any of these `conditions` that it lacks."""
        known = self.spellings["condition"]
        new = {id: each for id, each in conditions.items() if spelt(id) not in known}
        if not new:
            return self
        key = Frozen(new)
        if key not in self.variants:
            more = evolve(self, conditions=self.conditions.over(new))
            self.variants[key] = more.with_sources(self.sources_with(({"conditions": key},)))
        return self.variants[key]

    @cached_property
    def defaults(self) -> Defaults:
        """What a shot does unasked, under this data's edition."""
        return _defaults_of(self.edition)

    @cached_property
    def variants(self) -> dict[object, Data]:
        """A cache of this data with more conditions declared, or over another edition."""
        return {}

    @cached_property
    def spellings(self) -> dict[str, dict[str, str]]:
        """By kind of entry, each id by our spelling of it."""
        by_kind: dict[str, Iterable[str]]
        by_kind = {"gun": self.guns, "vehicle": self.vehicles, "condition": self.conditions}
        return {kind: {spelt(id): id for id in catalogue} for kind, catalogue in by_kind.items()}

    @cached_property
    def names(self) -> Names:
        """The index by which `find` looks names up."""
        return Names({"vehicle": self.vehicles, "gun": self.guns}, self.older_names)


def _words_to_select(
    what: str, given: str | Iterable[str] | None, known: list[str]
) -> list[str] | None:
    if given is None:
        return None
    words = several(given, f"{what}s")
    for word in words:
        if not isinstance(word, str) or spelt(word) not in map(spelt, known):
            raise ShotError(unknown(what, word, known))
    return list(map(spelt, words))


def _data_folder() -> Path:
    """A wheel holds data/ inside the package, and a checkout holds it beside src/."""
    here = Path(__file__).parent
    if not here.is_dir():  # as in a zipapp
        from importlib.resources import files  # slow

        return cast(Path, files("hulldown") / "data")
    return here / "data" if (here / "data").is_dir() else here.parents[1] / "data"


def folder_of(edition: int) -> Path:
    return DATA if edition == EDITION else DATA / f"editions/{edition}"


@cache
def _defaults_of(edition: int) -> Defaults:
    file = folder_of(edition) / "defaults.yaml"
    return Defaults(**yaml.safe_load(file.read_bytes()) if file.is_file() else {})


DATA = _data_folder()
HOUSE_RULES = DATA / "house-rules.yaml"
