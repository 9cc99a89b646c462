"""The command line: arguments in, one call to the library, a table out."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

import hulldown as hd
from hulldown.cli.armoury import add_armoury_commands, add_paper_commands
from hulldown.cli.check import add_check_commands
from hulldown.cli.export import add_export_command
from hulldown.cli.fights import add_fight_commands, add_skirmish_commands
from hulldown.cli.shots import add_replay_commands, add_shot_commands
from hulldown.display.table import as_csv
from hulldown.errors import harmless

# argparse takes any start of a flag that fits only one. These did, until a later flag fitted too.
_RELEASED_ABBREVIATIONS = {
    "break-even": {"--b": "--breaks-at"},
    "duel": {"--s": "--system", "--a": "--aspect"},
    "table": {"--a": "--aspect"},
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("hulldown", description=hd.__doc__)
    parser.add_argument("--version", action="version", version=f"hulldown {hd.__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")
    add_shot_commands(commands)
    add_replay_commands(commands)
    add_fight_commands(commands)
    add_skirmish_commands(commands)
    add_armoury_commands(commands)
    add_paper_commands(commands)
    add_check_commands(commands)
    add_export_command(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0; 2 for bad input; or 1 if output cannot be written."""
    parser = _parser()
    args, rest = parser.parse_known_args(_spelt_out(sys.argv[1:] if argv is None else argv))
    # argparse stops gathering a list of names at the first flag.
    if rest and ("listed" not in args or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        setattr(args, args.listed, [*getattr(args, args.listed), *rest])
    answer, problems = None, []
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            data = hd.load(*[hd.HOUSE_RULES] * args.house_rules, *args.data, edition=args.edition)
            answer = rendered(args.run(args, data), args)
        except hd.HulldownError as error:
            problems.append(str(error))
        except KeyboardInterrupt:
            return 130
    for message in dict.fromkeys([*(f"warning: {each.message}" for each in caught), *problems]):
        complain(message)
    if answer is None:
        return 2
    return say(answer, args)


def _spelt_out(argv: Sequence[str]) -> list[str]:
    meanings = {"--h": "--help", **_RELEASED_ABBREVIATIONS.get(argv[0], {})} if argv else {}
    parts = (word.partition("=") for word in argv)
    return [meanings.get(flag, flag) + equals + value for flag, equals, value in parts]


def rendered(answer: hd.Tabular | str, args: Namespace) -> str:
    if isinstance(answer, str) or not (args.json or args.csv):
        return harmless(str(answer))
    if args.csv:
        return as_csv(answer.records()).removesuffix("\n")
    if isinstance(answer, hd.Result):
        return json.dumps(answer.to_dict(), indent=2)
    never = float("inf")  # which JSON cannot hold
    records = [{k: None if v == never else v for k, v in r.items()} for r in answer.records()]
    return json.dumps(records, indent=2)


def say(text: str, args: Namespace) -> int:
    """Write the answer, and give the exit status."""
    try:
        _write_to(text, sys.stdout, as_file=args.csv or getattr(args, "html", False))
    except BrokenPipeError:
        return 0
    except OSError as error:
        complain(f"cannot write the answer: {error.strerror or error}")
        return 1
    return 0


def complain(message: str) -> None:
    with suppress(OSError):
        lines = harmless(message).splitlines()
        _write_to("\n".join(f"hulldown: {line}" for line in lines), sys.stderr)


def _write_to(text: str, stream: TextIO | None, *, as_file: bool = False) -> None:
    """What is meant for a file is UTF-8 and keeps its line ends, whatever the console's are."""
    if stream is None:
        return
    encoding = "utf-8" if as_file else getattr(stream, "encoding", None) or "utf-8"
    encoded = f"{text}\n".encode(encoding, "backslashreplace")
    try:
        if as_file and hasattr(stream, "buffer"):
            stream.flush()
            stream.buffer.write(encoded)
        else:
            stream.write(encoded.decode(encoding))
        stream.flush()
    except OSError:
        if isinstance(stream, io.TextIOWrapper):  # or Python complains again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
