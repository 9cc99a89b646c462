"""The armoury as flat rows of numbers, for a notebook."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import Any

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import FACES
from hulldown.core.values import plain
from hulldown.display.table import Record, Table

_ABOUT = "id", "name", "nation", "kind", "year", "points"
_RANGES_M = 100, 500, 1000, 1500, 2000
_PLATES = list(product(("hull", "turret"), FACES))


def vehicle_records(vehicles: Iterable[Vehicle]) -> list[Record]:
    def row(vehicle: Vehicle) -> list[Any]:
        gun = vehicle.guns[0] if vehicle.guns else None
        plates = (
            getattr(vehicle.armour, part, None) and vehicle.plate(face, turret=part == "turret")
            for part, face in _PLATES
        )
        figures = gun and gun.id, gun and gun.calibre_mm, vehicle.speed_kph
        return [*_about(vehicle), *figures, *(plate and plate.effective_mm for plate in plates)]

    plates = [f"{part}_{face}_mm" for part, face in _PLATES]
    return _records(["gun", "calibre_mm", "speed_kph", *plates], map(row, vehicles))


def gun_records(guns: Iterable[Gun]) -> list[Record]:
    def row(gun: Gun, shell: Any) -> list[Any]:
        ammo = gun.ammo[shell]
        reach = ammo.max_range_m
        pierces = [ammo.at(m) if reach is None or m <= reach else None for m in _RANGES_M]
        return [*_about(gun), gun.calibre_mm, shell, ammo.year or gun.year, reach, *pierces]

    columns = ["calibre_mm", "ammo", "ammo_year", "max_range_m"]
    columns += [f"mm_at_{range_m}_m" for range_m in _RANGES_M]
    return _records(columns, (row(gun, shell) for gun in guns for shell in gun.ammo))


def _about(entry: Gun | Vehicle) -> list[Any]:
    return [getattr(entry, key) for key in _ABOUT]


def _records(columns: list[str], rows: Iterable[list[Any]]) -> list[Record]:
    return Table("", [*_ABOUT, *columns], list(map(plain, rows))).records()
