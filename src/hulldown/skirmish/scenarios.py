"""A scenario: the table, the two forces, the two charts and the house rules."""

from collections.abc import Mapping
from os import PathLike
from typing import Annotated, Any, ClassVar, Literal

from attrs import asdict, frozen

import hulldown as hd

ScenarioSource = str | PathLike[str] | Mapping[str, Any]
WholeInches = Annotated[int, hd.Between(0, 1000, "in")]
Move = Annotated[int, hd.Between(-1000, 1000, "in")]
Count = Annotated[int, hd.Between(0, 100)]
TEN = hd.Length(10, 10)

_SCENARIO_FOLDER = hd.DATA / "scenarios"
_DEFAULT_SCENARIO = _SCENARIO_FOLDER / "hold-the-line.yaml"


@frozen
class Stand:
    """A unit as it is deployed. With no `at`, it takes its place in its side's line."""

    shorthand: ClassVar[tuple[str, ...]] = ("vehicle",)

    vehicle: Annotated[hd.Vehicle, hd.Named("vehicle")]
    name: str = ""
    at: tuple[WholeInches, WholeInches] | None = None


@frozen
class Side:
    name: str
    units: Annotated[tuple[Stand, ...], hd.Length(1, 100)]
    line: WholeInches
    falls_back: WholeInches
    breaks_at: Annotated[int, hd.Between(1, 100, "%")]


@frozen
class Order:
    """So many units of each arm move. Negative inches are back, and left."""

    tanks: Count = 0
    infantry: Count = 0
    any: Count = 0
    forward: Move = 0
    right: Move = 0


@frozen
class MovementResult:
    says: str
    orders: tuple[Order, ...]


@frozen
class FireResult:
    says: str
    tanks: Count = 0
    infantry: Count = 0


@frozen
class Assault:
    reach: WholeInches
    aspect: hd.Aspect
    defenders_first: bool


@frozen
class _ScenarioSection:
    name: str
    width: WholeInches
    depth: WholeInches
    attacker: Side
    defender: Side
    movement: Annotated[tuple[MovementResult, ...], TEN]
    fire: Annotated[tuple[FireResult, ...], TEN]
    target: Literal["nearest", "most-damaged"]
    assault: Assault
    turns: Annotated[int, hd.Between(1, 1000)]

    def __attrs_post_init__(self) -> None:
        if self.attacker.name == self.defender.name:
            raise hd.DataError(f"both sides are named {self.attacker.name}; rename one")
        for force in (self.attacker, self.defender):
            for stand in force.units:
                x, y = stand.at or (0, force.line)
                if x > self.width or y > self.depth:
                    where = f"at: [{x}, {y}]" if stand.at else f"line: {y}"
                    table = f"the {self.width} by {self.depth} inch table"
                    raise hd.DataError(
                        f"{where} puts {stand.vehicle.id} of the {force.name} off {table}"
                    )


@frozen(repr=False)
class Scenario(_ScenarioSection):
    """A battle ready to play. Get one from `scenario`.

    Attributes:
        name: Its title.
        width, depth: The table, in inches.
        attacker, defender: The two sides.
        movement, fire: The two charts, each with ten results for a d10.
        target: Whether units fire at the "nearest" or the "most-damaged" enemy.
        assault: The rules of close assault.
        turns: After so many, the defender wins.
        data: What its vehicles and tables come from.
    """

    data: hd.Data

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"


def scenario(source: ScenarioSource, data: hd.Data | None = None) -> Scenario:
    """Read a scenario. It is merged over hold-the-line, so it need give only what differs.

    Args:
        source: The name of a shipped one, or your own file or dict.
        data: The vehicles and tables to use, from `load`. By default, the shipped data.
    """
    shipped = {path.name.removesuffix(".yaml"): path for path in _SCENARIO_FOLDER.iterdir()}
    if isinstance(source, str):
        source = shipped.get(source.strip().lower().replace("_", "-").replace(" ", "-"), source)
    try:
        data = hd.load(source, data=data)
    except hd.DataError as error:
        if isinstance(source, str) and error.line is None and "." not in source:
            hint = f"{error.problem}; the shipped scenarios are {', '.join(shipped)}"
            raise hd.DataError(hint, error.file) from None
        raise
    layout = hd.read(_ScenarioSection, "scenario", _DEFAULT_SCENARIO, source, data=data)
    return Scenario(**asdict(layout, recurse=False), data=data)


def as_scenario(given: Scenario | ScenarioSource, data: hd.Data | None) -> Scenario:
    if not isinstance(given, Scenario):
        return scenario(given, data)
    if data is not None:
        raise hd.DataError("a scenario holds its data; pass data= to scenario() instead")
    return given
