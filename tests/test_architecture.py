"""The layout that docs/architecture.md describes."""

import ast
import inspect
import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT, SYSTEMS

import hulldown as hd
from hulldown import authoring, skirmish, testing

PACKAGE = ROOT / "src/hulldown"
LAYERS = [
    *("version", "errors", "spelling", "numeric", "progress", "dice", "display", "core", "names"),
    *("data", "engine", "authoring", "systems", "registry", "packs", "set_up", "saved", "analysis"),
    *("fights", "paper", "__init__", "skirmish", "testing", "cli", "__main__", "__pyinstaller"),
]
# `Resolver.from_dict` and the like need every system, and every system is a `Resolver`.
WHEN_CALLED = {
    "hulldown.engine.resolver": {
        *("hulldown.saved.replay", "hulldown.saved.rules", "hulldown.packs.editions"),
        "hulldown.set_up",
    },
    "hulldown.engine.result": {"hulldown.saved.records", "hulldown.saved.replay"},
}
PUBLIC = [hd, authoring, skirmish, testing]


def dotted(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


SOURCES = {dotted(path): path.read_text("utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
TREES = {module: ast.parse(source) for module, source in SOURCES.items()}


def imports(tree):
    """Our modules that this one imports: at the top, in functions, or for type checking."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {name.name for name in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            inside = (f"{node.module}.{name.name}" for name in node.names)
            found |= {each if each in SOURCES else node.module for each in inside}
    return found & SOURCES.keys()


IMPORTS = {module: imports(tree) - WHEN_CALLED.get(module, set()) for module, tree in TREES.items()}
IMPORTS["hulldown.registry"] |= {f"hulldown.systems.{s.replace('-', '_')}" for s in SYSTEMS}


def layer(module):
    return [*module.split("."), "__init__"][1]


def within(*layers):
    return [module for module in SOURCES if layer(module) in layers]


def test_every_kind_of_import_is_counted():
    code = """
import hulldown.data
if TYPE_CHECKING:
    from hulldown.display import plots
def later():
    from hulldown import Shot
"""
    assert imports(ast.parse(code)) == {"hulldown.data", "hulldown.display.plots", "hulldown"}


def test_imports_point_up_the_list_of_layers():
    pairs = [(module, other) for module, others in IMPORTS.items() for other in others]
    assert [p for p in pairs if LAYERS.index(layer(p[1])) > LAYERS.index(layer(p[0]))] == []


def test_there_is_no_import_circle_inside_a_layer_either():
    assert set(TopologicalSorter(IMPORTS).static_order()) == SOURCES.keys()


@pytest.mark.parametrize("module", WHEN_CALLED)
def test_the_few_imports_that_point_down_wait_until_they_are_called(module):
    later = ast.ClassDef | ast.FunctionDef
    at_the_top = [node for node in TREES[module].body if not isinstance(node, later)]
    assert imports(TREES[module]) - imports(ast.Module(at_the_top, [])) == WHEN_CALLED[module]


def test_only_the_registry_and_the_package_import_by_name():
    by_name = {module for module, source in SOURCES.items() if "import_module" in source}
    assert by_name == {"hulldown", "hulldown.registry"}


def test_the_architecture_page_lists_the_layers_in_order():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("\n## ")[1]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert re.findall(r"`(\w+)", first_cells) == LAYERS[:-2]


def test_only_the_engine_touches_a_resolvers_caches():
    touching = {layer(module) for module, source in SOURCES.items() if "_planner" in source}
    assert touching == {"engine"}


def test_a_system_is_named_only_where_it_must_be():
    naming = {m for m, text in SOURCES.items() if re.search("|".join(SYSTEMS[:-1]), text, re.I)}
    allowed = {f"hulldown.{m}" for m in ("registry", "set_up", "engine.borrowing")}
    assert naming - set(within("systems", "skirmish")) == allowed


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_seven_open_with_their_rule_and_use_authoring_alone(system):
    module, cls = f"hulldown.systems.{system.replace('-', '_')}", type(hd.resolver(system))
    source = SOURCES[module]
    assert IMPORTS[module] == {"hulldown.authoring"}
    assert set(re.findall(r"\bhd\.(\w+)", source)) <= set(authoring.__all__)
    assert set(re.findall(r"\.(_[a-z]\w+)", source)) <= set(re.findall(r"def (_\w+)", source))
    first_class, first_method = re.findall(r"^ *(?:class|def) (\w+)", source, re.MULTILINE)[:2]
    assert (first_class, first_method) == (cls.__name__, "firer_line")
    order = ["firer_line", "target_line", "plan_from_lines", "aim"]
    order += ["throw", "hits", "recover", "derive_gun", "derive_vehicle"]
    methods = [name for name in vars(cls) if name in order]
    assert methods == sorted(methods, key=order.index)


@pytest.mark.parametrize("name", ["look_ups", "player"])
def test_the_class_that_plays_a_written_system_needs_only_authoring_and_its_table(name):
    module = f"hulldown.systems.written.{name}"
    outside = {each for each in IMPORTS[module] if ".written." not in each}
    assert outside <= {"hulldown.authoring", "hulldown.dice.exact"}  # to see if a roll can hit
    assert set(re.findall(r"\bhd\.(\w+)", SOURCES[module])) <= set(authoring.__all__)


def test_the_skirmish_uses_public_names_only():
    source = "".join(SOURCES[module] for module in within("skirmish"))
    assert set(re.findall(r"\bhd\.(\w+)", source)) <= set(hd.__all__)
    outside = {other for module in within("skirmish") for other in IMPORTS[module]}
    helpers = {"hulldown", "hulldown.dice.runs", "hulldown.display.table"}
    assert outside - set(within("skirmish")) == helpers


def test_the_reference_covers_every_public_name():
    reference = (ROOT / "docs/api.md").read_text()
    names = [name for module in PUBLIC for name in module.__all__]
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def public_callables():
    """Each public function and class, what those return, and the public methods of the classes."""
    rules, shot = hd.resolver("ap-ratio"), hd.Shot("kv-1", "kv-1", 500)
    table, units = hd.kill_table(rules, "kv-1", "kv-1"), (["kv-1"], ["t-26"])
    gun = hd.load().guns["uk-2pdr"]
    returned = [
        *(hd.compare(shot), hd.shots_to_kill(rules, shot), hd.duel(rules, shot, shot), table),
        *(*table.values(), hd.by_range(shot, [1]), hd.changes(rules, rules, *units)),
        *(hd.fight(rules, *units), hd.compare_fights(*units, resolvers=rules)),
        *(hd.break_even_table(rules, *units), hd.cards(rules, "kv-1")),
        *(matters := hd.what_matters(rules, *units), next(iter(matters.values()))),
        *(luck := hd.luck(rules, []), luck["all"], hd.between_turns(rules, hd.UnitState())),
        next(iter(hd.changes(rules, hd.resolver("tanks"), *units).values())),
        *(gun.ammo["ap"], hd.load().vehicles["kv-1"].plate("front")),
    ]
    results = {*map(type, returned), hd.Balance, hd.Audit, hd.Fit}
    named = [getattr(module, name) for module in PUBLIC for name in module.__all__]
    for thing in dict.fromkeys([*filter(callable, named), *map(type, returned)]):
        if inspect.isfunction(thing) or inspect.isclass(thing):
            yield thing, thing not in results  # nobody builds a result by hand
        for name in dir(thing) if inspect.isclass(thing) else ():
            method = inspect.getattr_static(thing, name)
            method = getattr(method, "fget", None) or getattr(method, "__func__", method)
            if name[0] != "_" and str(getattr(method, "__module__", "")).startswith("hulldown"):
                yield from [(method, True)] * inspect.isfunction(method)
    zones = hd.resolver("zone-damage")
    yield from ((m.__func__, True) for m in (rules.kill_scores, zones.morale, zones.morale_test))


def test_every_public_name_has_a_docstring_that_names_each_argument():
    lacking = {}
    for thing, is_called in public_callables():
        text = thing.__doc__ if inspect.isclass(thing) else inspect.getdoc(thing)
        made_by = thing
        if inspect.isclass(thing):
            own = [inspect.getattr_static(thing, name) for name in ("__init__", "__new__")]
            is_ours = [callable(f) and "hulldown" in str(getattr(f, "__module__", "")) for f in own]
            made_by = thing if any(is_ours) or hasattr(thing, "_fields") else None
        arguments = inspect.signature(made_by).parameters if made_by and is_called else ()
        unsaid = [a for a in arguments if a not in ("self", "cls")]
        unsaid = [a for a in unsaid if not re.search(rf"`\**{a}`|\b{a}(, \w+)*:", text or "")]
        if not text or unsaid:
            lacking[thing.__qualname__] = unsaid
    assert lacking == {}, lacking
