"""A pack's `systems`: new rules and named variants, and what a system's name means in some data."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

from attrs import evolve, field, frozen

from hulldown.core.mappings import Frozen
from hulldown.core.origin import Origin
from hulldown.core.values import frozen_json
from hulldown.data import Data
from hulldown.engine.borrowing import check_lending, check_starts_from_hit
from hulldown.engine.resolver import Naming, Resolver, named
from hulldown.errors import HulldownError
from hulldown.packs.editions import table_and_data
from hulldown.packs.entries import Edit, is_as_typed, section
from hulldown.packs.files import only_sections
from hulldown.packs.reader import OpenMapping, Place, Reader, Refused, TagAsked
from hulldown.packs.scalars import is_no
from hulldown.packs.shapes import fields_of, spelt_key
from hulldown.packs.tree import Node, node_at, plain_yaml, tree_of
from hulldown.registry import resolver_names, system_class, written_class
from hulldown.spelling import spelt

MOST_SYSTEMS = 100
_VARIANT_KEYS = {"based-on": "based_on", "options": "options", "description": "description"}


@frozen
class NamedVariant:
    """Another system under a name of its own, with the `options` of each pack laid on in turn."""

    based_on: str
    at: Node = field(eq=False)
    description: str = ""
    options: tuple[Any, ...] = ()
    # The same options with their lines, keys and origins, which play no part in equality.
    typed: tuple[tuple[Node, str, Origin], ...] = field(default=(), eq=False)

    def layers(self) -> tuple[Any, ...]:
        """The arguments of `variant_from`, which name no file."""
        typed = zip(self.options, self.typed, strict=True)
        return self.based_on, self.description, [(o, key, origin) for o, (_, key, origin) in typed]

    def __reduce__(self) -> tuple[Any, ...]:
        return variant_from, self.layers()


def variant_from(based_on: str, description: str, layers: list[Any]) -> NamedVariant:
    options = tuple(frozen_json(each) for each, _, _ in layers)
    typed = tuple((tree_of(each), key, Origin(origin)) for each, key, origin in layers)
    return NamedVariant(str(based_on), Node(based_on), description, options, typed)


def system_names(data: Data) -> list[str]:
    """The seven, any plug-ins, and then the data's own."""
    return list(dict.fromkeys([*resolver_names(), *data.systems]))


def system_named(
    name: str | type[Resolver],
    data: Data,
    seen: tuple[str, ...] = (),
    loading: Reader | None = None,
) -> Resolver:
    """One of the data's own systems, or else of the registry's, with no options from a caller.

    Args:
        seen: The variants that led here.
        loading: The load in hand, which has yet to check the tags that options ask for.
    """
    key = spelt(name) if isinstance(name, str) else ""
    if (own := data.systems.get(key)) is None:
        system = system_class(name, also=data.systems)
        return system(*table_and_data(system, data), Frozen())
    if not isinstance(own, NamedVariant):
        return named(written_class()(own, data, Frozen()), Naming(key, key))
    where = f"systems.{key}.based_on"
    if key in seen:
        circle = sorted(seen[seen.index(key) :])
        raise own.at.fault(f"goes round in a circle, through {', '.join(circle)}", where)
    seen += (key,)
    try:
        base = system_named(own.based_on, data, seen)
    except HulldownError as error:
        raise error if getattr(error, "key", None) else own.at.fault(str(error), where) from None
    reader, table = Reader(base.data), base.table
    naming = (base._from_pack or Naming(key, base.name))._replace(name=key)
    for node, at, origin in own.typed:
        place = Place(reader, at, origin)
        naming = _with_choices(naming, node, place, base, seen)
        keys = only_sections(node, "ratings", "to-hit", others=True)
        table = reader.attempt(read_table, base.table_class, keys, place, table)
        reader.finish()
    if loading:
        loading.tags_asked += reader.tags_asked
    return named(type(base)(table, base.data, Frozen()), naming)


def read_table(cls: type, node: Node, place: Place, base: Any) -> Any:
    """A table with this laid over it. Any new tags that it asks about are noted, to be checked."""
    table = fields_of(cls).read(node, place, base)
    for key, word in getattr(table, "tags_asked", {}).items():
        if not (base and key in base.tags_asked):
            at = node_at(node, key), place.within(key).key
            place.reader.tags_asked.append(TagAsked(word, *at, table.own_tests))
    return table


def _with_choices(
    naming: Naming, options: Node, place: Place, base: Resolver, seen: tuple[str, ...]
) -> Naming:
    """The two options that are not keys of a table."""
    for key, node in place.mapping(only_sections(options, "ratings", "to-hit"), spelt_key).items():
        at = place.within(key)
        if key == "ratings":
            derives = node.value is not None and at.choice("ratings", node, {"derived": True})
            naming = naming._replace(derives=derives)
            continue
        lender: Any = None if node.value is None else spelt(at.text(node))
        lender = lender and not is_no(lender) and lender
        try:
            if lender is False:
                check_starts_from_hit(base)
            elif lender:
                check_lending(base, system_named(lender, base.data, seen))
        except HulldownError as error:
            raise node.fault(str(error), at.key) from None
        naming = naming._replace(to_hit=lender)
    return naming


def read_systems(reader: Reader, packs: list[OpenMapping[str]]) -> Iterator[Edit]:
    """Put each system in `reader.systems`. It may be changed under `tables`, as ours are."""
    systems, early = reader.systems, []
    for pack, key in product(packs, ("systems", "tables")):
        for name, node, place in section([pack], key, spelt_key):
            before = systems.get(name)
            if key == "systems":
                after = reader.attempt(_defined, name, node, place, before)
            elif before:
                after = reader.attempt(_with_options, before, node, place)
            else:
                fault = node.fault("a later pack defines it; put that first", place.key)
                early.append((name, fault))
                continue
            if after is not Refused:
                systems[name] = after
                yield Edit("system", name, node, before, after, as_typed=is_as_typed(pack))
    reader.faults += [fault for name, fault in early if name in systems]


def _defined(name: str, node: Node, place: Place, before: Any) -> Any:
    is_variant = bool(only_sections(node, "based-on", "options").value)
    if before is None:
        _check_new_name(name, node, place)
    elif is_variant and not isinstance(before, NamedVariant):
        raise node.fault("the name is taken, by a written system; choose another", place.key)
    if not (is_variant or isinstance(before, NamedVariant)):
        return _with_options(before, node, place)
    keys = place.mapping(node, lambda key, at: at.choice("key", key, _VARIANT_KEYS))
    if not keys.sound:
        raise Refused
    if base := keys.get("based_on"):
        said = {"based_on": spelt_key(base, place.within("based_on")), "at": base}
        before = evolve(before, **said) if before else NamedVariant(**said)  # type: ignore[arg-type]
    elif before is None:
        raise node.fault("needs based_on, the system that these are options of", place.key)
    if "description" in keys:
        before = evolve(before, description=place.within("description").text(keys["description"]))
    if "options" in keys:
        return _with_options(before, keys["options"], keys.place.within("options"))
    return before


def _with_options(system: Any, node: Node, place: Place) -> Any:
    if not isinstance(system, NamedVariant):
        return read_table(written_class().table_class, node, place, system)
    if not isinstance(node.value, tuple):
        raise place.expected("a mapping of options", node)
    options = (*system.options, frozen_json(plain_yaml(node)))
    return evolve(system, options=options, typed=(*system.typed, (node, place.key, place.origin)))


def _check_new_name(name: str, node: Node, place: Place) -> None:
    if not (name and name.isprintable() and len(name) <= 60 and not set(name) & set(",()")):
        problem = "a system's name is up to 60 characters, with no comma or bracket"
        raise node.fault(problem, place.key)
    if name in resolver_names():
        fix = f"choose another, with based_on: {name}; or change that one under tables"
        raise node.fault(f"the name is taken; {fix}", place.key)
    if len(place.reader.systems) >= MOST_SYSTEMS:
        raise node.fault(f"over {MOST_SYSTEMS} systems; load fewer at once", place.key)
