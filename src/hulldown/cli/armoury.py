"""Commands that show the armoury, on the screen or on paper."""

from __future__ import annotations

from textwrap import wrap

import hulldown as hd
from hulldown.analysis.comparison import resolvers_and_data
from hulldown.cli import flags
from hulldown.cli.flags import FORCE_HELP, Arguments, Commands, units_of
from hulldown.fights.forces import SIDES, errors_about
from hulldown.packs.systems import system_names
from hulldown.paper.page import Paper


def list_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """the vehicles and guns, the systems or the conditions"""
    if args.what == "systems":
        if not data.systems:
            return hd.Table("Systems", ["system"], [[name] for name in hd.resolver_names()])
        about = {name: system.description for name, system in data.systems.items()}
        named = [(name, about.get(name)) for name in system_names(data)]
        return hd.Table("Systems", ["system", "description"], named)
    if args.what == "conditions":
        conditions = resolvers_and_data(None, data)[1].conditions
        meanings = [(id, each.description, each.of) for id, each in conditions.items()]
        return hd.Table("Conditions", ["condition", "meaning", "of"], meanings)
    chosen = flags.selection_of(args, data)
    by_kind = {"vehicles": chosen.vehicles.values(), "guns": chosen.guns.values()}
    rows = [
        (section[:-1], e.id, e.name, e.nation, e.year and int(e.year), ", ".join(e.aliases))
        for section, entries in by_kind.items()
        if args.what in (section, None)
        for e in entries
    ]
    return hd.Table("The armoury", ("kind", "id", "name", "nation", "year", "aliases"), rows)


def show_command(args: Arguments, data: hd.Data) -> hd.Tabular | str:
    """an entry's figures, and its ratings in every system or its card under one"""
    if args.option and not args.system:
        raise hd.ShotError("an option is for one system's rules; name it with -s")
    figures = data.find(args.id)
    if args.system:
        card = hd.cards(flags.rules_of(args, data), [figures])
        return (
            card if args.json or args.csv else f"{_with_notes_wrapped(figures.table())}\n\n{card}"
        )
    ratings = hd.ratings(args.id, data)
    if args.json or args.csv:
        rows = [(None, *row) for row in figures.table().rows]
        return hd.Table("", ratings.columns, [*rows, *ratings.rows])
    return f"{figures}\n\n{ratings}"


def _with_notes_wrapped(table: hd.Table) -> hd.Table:
    """The table with its notes, which may be long, broken into lines."""
    notes = [line for note in table.notes for line in wrap(note, 100, subsequent_indent="  ")]
    return hd.Table(table.title, table.columns, table.rows, notes)


def cards_command(args: Arguments, data: hd.Data) -> hd.Tabular | str:
    """a card for each unit, under one system"""
    rules, force = flags.rules_of(args, data), _force_to_print(args.units, args, data)
    paper = hd.cards(rules, force, title=args.title, marks=args.marks, by_kind=args.by_kind)
    return _printed(paper, args)


def sheet_command(args: Arguments, data: hd.Data) -> hd.Tabular | str:
    """the rolls that two forces need to fire at each other"""
    forces = []
    for side in SIDES:
        with errors_about(f"the {side} force"):
            forces.append(_force_to_print([getattr(args, side)], args, data))
    rules = flags.rules_of(args, data)
    return _printed(hd.play_sheet(rules, *forces, title=args.title, marks=args.marks), args)


def _force_to_print(texts: list[str], args: Arguments, data: hd.Data) -> hd.Force:
    units = [data.target(name) for text in texts for name, _ in units_of(text, data)]
    return hd.Force([unit if args.year is None else unit.as_of(args.year) for unit in units])


def _printed(paper: Paper, args: Arguments) -> Paper | str:
    if args.html and (args.json or args.csv):
        raise hd.ShotError("give only one of --html, --json and --csv")
    return paper.html() if args.html else paper


def add_commands(commands: Commands) -> None:
    listing, show = (flags.command(commands, run) for run in (list_command, show_command))
    listing.add_argument("what", nargs="?", choices=["vehicles", "guns", "systems", "conditions"])
    flags.add_selection(listing)
    show.add_argument("id", help="a vehicle or gun, by id or name")
    flags.add_system(show, required=False)

    cards, sheet = (flags.command(commands, run) for run in (cards_command, sheet_command))
    cards.set_defaults(listed="units")
    cards.add_argument("units", nargs="+", help=FORCE_HELP)
    cards.add_argument("--by-kind", action="store_true", help="like units share one card")
    sheet.add_argument("first", help=FORCE_HELP)
    sheet.add_argument("second", help="likewise")
    for parser in (cards, sheet):
        flags.add_system(parser)
        parser.add_argument("--year", type=int, help="leave out the rounds that came later")
        parser.add_argument("--html", action="store_true", help="print a page for a browser")
        parser.add_argument("--title", help="the heading of the page")
        parser.add_argument(
            "--no-marks", dest="marks", action="store_false", help="leave out the origin marks"
        )
