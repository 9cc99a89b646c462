"""The command line: arguments in, one call to the library, a table out."""

from __future__ import annotations

import argparse
import json
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

import hulldown as hd
from hulldown.cli import armoury, bench, fights, files, shots
from hulldown.display.table import as_csv
from hulldown.errors import harmless


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("hulldown", description=hd.__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hulldown {hd.__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")
    for family in (shots, fights, bench, armoury, files):
        family.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0; 2 for bad input; or 1 if output cannot be written."""
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    # argparse stops gathering a list of names at the first flag.
    if rest and ("listed" not in args or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        setattr(args, args.listed, [*getattr(args, args.listed), *rest])
    answer, problems = None, []
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            packs = [hd.HOUSE_RULES, *args.data] if args.house_rules else args.data
            data = hd.load(*packs, edition=args.edition)
            answer = rendered(args.run(args, data), args)
        except hd.HulldownError as error:
            problems.append(str(error))
        except KeyboardInterrupt:
            return 130
    for message in dict.fromkeys([*(f"warning: {each.message}" for each in caught), *problems]):
        _complain(message)
    if answer is None:
        return 2
    return _say(answer, as_file=args.csv or getattr(args, "html", False))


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


def _say(text: str, *, as_file: bool) -> int:
    """Write the answer, and give the exit status. A file is UTF-8, whatever the console is."""
    if sys.stdout is None:  # as in a windowed program
        return 0
    encoding = "utf-8" if as_file else getattr(sys.stdout, "encoding", None) or "utf-8"
    encoded = f"{text}\n".encode(encoding, "backslashreplace")
    try:
        if as_file and hasattr(sys.stdout, "buffer"):  # a notebook's takes only text
            sys.stdout.flush()
            sys.stdout.buffer.write(encoded)
        else:
            sys.stdout.write(encoded.decode(encoding))
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries again as it exits
        if not isinstance(error, BrokenPipeError):
            _complain(f"cannot write the answer: {error.strerror or error}")
            return 1
    return 0


def _complain(message: str) -> None:
    with suppress(OSError, AttributeError):  # a windowed program has no stderr
        sys.stderr.writelines(f"hulldown: {line}\n" for line in harmless(message).splitlines())
