"""Commands that try a system: its audit, and its fit to the ratings that were given."""

from __future__ import annotations

import yaml

import hulldown as hd
from hulldown.cli import flags
from hulldown.cli.flags import Arguments, Commands


def audit_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """where a system does what no designer intends"""
    return hd.audit(flags.rules_of(args, data))


def fit_command(args: Arguments, data: hd.Data) -> hd.Tabular | str:
    """print a pack of the bands that best give a written system's own ratings"""
    found = hd.fit(flags.rules_of(args, data))
    if args.json or args.csv:
        return found
    args.csv = True  # the answer is a file, and so is UTF-8 whatever the console's encoding is
    report = "".join(f"# {line}".rstrip() + "\n" for line in str(found).splitlines())
    pack = yaml.safe_dump(found.pack, default_flow_style=None, sort_keys=False, allow_unicode=True)
    return report + pack.rstrip()


def add_commands(commands: Commands) -> None:
    for run in (audit_command, fit_command):
        flags.add_system(flags.command(commands, run))
