"""What is laid out for printing, as text and as HTML in black and white."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise, zip_longest
from operator import attrgetter
from textwrap import wrap
from typing import Any, NamedTuple

import attrs
from attrs import field, frozen

from hulldown.core.values import Later
from hulldown.display.table import Table, Tabular, escaped, one_line, width_of
from hulldown.engine.resolver import Rating
from hulldown.engine.wording import LEGEND, shown, unmarked
from hulldown.errors import ShotError
from hulldown.spelling import quoted

WIDTH = 100
NOTHING = "-"  # in a cell: a roll or result that does not arise

# In characters, what fits across a card, a page, and a cell that lists several things.
_CARD, _WHOLE, _CELL = 60, 132, 26
# A card with more rows takes both columns, and a part of a sheet may be split between pages.
_CARD_ROWS, _BLOCK_ROWS = 42, 16
_MARK_IN_TEXT = re.compile(r"((?<=\d)[*^?]|(?<=[a-z])\^)(?!\w)")

# Lines take the colour of the text, so a dark notebook works, and nothing needs a background.
_STYLE = """
& { font: 8.5pt/1.25 Helvetica, Arial, sans-serif; max-width: 186mm; overflow-wrap: anywhere }
& h1 { font-size: 13pt; margin: 0 0 2mm }
& h2 { font-size: 10pt; margin: 0 0 1mm; border-bottom: 1pt solid; break-after: avoid }
& h3 { font-size: 8.5pt; margin: 1.8mm 0 .6mm; border-top: .5pt solid; padding-top: .8mm }
& p { margin: .6mm 0 }
& table { border-collapse: collapse; margin: 1.2mm 0; font: inherit; color: inherit }
& th, & td { border: .5pt solid #888; padding: .2mm 1.2mm; text-align: center }
& th, & td { overflow-wrap: break-word; background: none }
& thead th { border-bottom: 1pt solid; font-weight: bold }
& .stub { text-align: left }
& tbody { border-top: 1pt solid; break-inside: avoid }
& thead, & h3 { break-after: avoid }
& section { margin: 0 0 3.5mm; box-sizing: border-box }
& header { margin-bottom: 3.5mm }
& .short { break-inside: avoid }
& .sheet { display: flex; flex-wrap: wrap; column-gap: 4mm }
& .sheet section { flex: 1 1 auto; max-width: 100% }
& .sheet table { width: 100% }
& .sheet td:not(.stub) { white-space: nowrap }
& .sheet p { width: 0; min-width: 100% }
& .cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 3.5mm }
& .cards section { border: 1pt solid; border-radius: 2mm; padding: 2mm; break-inside: avoid }
& .cards section, & section:last-child { margin: 0 }
& .cards .long { grid-column: 1 / -1; columns: 2; column-gap: 6mm }
& .key { font-size: 6pt; margin: 1.5mm 0 0 }
& .cards table { font-size: 8pt; break-inside: avoid }
& .box { display: inline-block; box-sizing: border-box; min-width: 6.5mm; height: 5mm }
& .box { border: .75pt solid; margin: .3mm; font-size: 6pt; text-align: center }
& .box { vertical-align: middle; white-space: nowrap }
& .boxes { display: inline-block; margin-right: 1.5mm }
& .ticked { font-size: 10pt; font-weight: bold }
""".replace("&", ".hulldown")


class Pen(NamedTuple):
    """Writes a system's numbers, with the marks of their origins or without."""

    marks: bool

    def value(self, value: object) -> str:
        return shown(value) if self.marks else self.text(unmarked(value))

    def mark(self, mark: str) -> str:
        return mark if self.marks else ""

    def text(self, text: str) -> str:
        """A system's own words, in which it has marked its numbers."""
        return text if self.marks else _MARK_IN_TEXT.sub("", text)

    @property
    def legend(self) -> list[str]:
        return [LEGEND] if self.marks else []


Headed = tuple[str, str]  # a column: an upper heading, which its neighbours may share, and its own


class Grid(NamedTuple):
    """A small table, whose first `stub` columns say what each row is."""

    columns: tuple[Headed, ...]
    rows: tuple[tuple[str, ...], ...]
    stub: int = 1

    @classmethod
    def of(cls, headings: Iterable[str], rows: Iterable[Iterable[str]], stub: int = 1) -> Grid:
        return cls(tuple(("", heading) for heading in headings), tuple(map(tuple, rows)), stub)

    def spans(self) -> list[tuple[str, list[int]]]:
        """Each upper heading, with the places of the columns under it."""
        spans: list[tuple[str, list[int]]] = []
        for place, (over, _) in enumerate(self.columns):
            if not (over and spans and spans[-1][0] == over):
                spans.append((over, []))
            spans[-1][1].append(place)
        return spans

    def widths(self) -> list[int]:
        columns = zip([under for _, under in self.columns], *self.rows, strict=True)
        widths = [
            2 + max(width_of(n) for c in column for n in _cell_lines(c)) for column in columns
        ]
        for over, places in self.spans():
            widths[places[-1]] += max(0, 2 + width_of(over) - sum(widths[n] for n in places))
        return widths

    def only(self, places: list[int], blank: str = "") -> Grid:
        """These columns, and the rows that have more in them than the `blank`."""
        rows = (tuple(row[n] for n in places) for row in self.rows)
        kept = tuple(row for row in rows if set(row[self.stub :] or row) - {"", blank})
        return Grid(tuple(self.columns[n] for n in places), kept, self.stub)

    def printed_rows(self) -> Iterator[tuple[str, ...]]:
        """The rows, with each label but the last given only where it changes."""
        for above, row in pairwise([(), *self.rows]):
            same = sum(row[: n + 1] == above[: n + 1] for n in range(self.stub - 1))
            yield *[""] * same, *row[same:]

    def fitted(self, width: int) -> list[Grid]:
        """The grid in as many pieces as it takes to fit, each with the stub.

        The columns under one heading stay together if they can.
        """

        def fits(places: list[int]) -> bool:
            return sum(self.only([*stub, *places]).widths()) <= width + 2

        stub, pieces = range(self.stub), [list[int]()]
        if fits(list(range(self.stub, len(self.columns)))):
            return [self]
        for _, span in self.spans():
            places = [n for n in span if n >= self.stub]
            for together in [places] if fits(places) else [[n] for n in places]:
                if together and pieces[-1] and not fits(pieces[-1] + together):
                    pieces.append([])
                pieces[-1] += together
        return [self.only([*stub, *piece], NOTHING if n else "") for n, piece in enumerate(pieces)]


def _cell_lines(cell: str) -> list[str]:
    """A cell as lines. A long list is broken after its semicolons."""
    lines: list[str] = []
    for item in re.split("(?<=;) ", one_line(cell)):
        if lines and len(lines[-1]) + len(item) < _CELL:
            lines[-1] += f" {item}"
        else:
            lines.append(item)
    return lines


class Boxes(NamedTuple):
    """Boxes to tick, each for the harm written in it, and how many are ticked already."""

    label: str
    totals: tuple[str, ...]
    ticked: int


class Heading(NamedTuple):
    text: str


class Fact(NamedTuple):
    label: str
    value: str


Part = Grid | Boxes | Heading | Fact | str


class Block(NamedTuple):
    """A card, or one part of a sheet."""

    title: str
    parts: tuple[Part, ...]


def numbers_in(value: Any) -> Mapping[Any, Any] | None:
    """A rating that has several numbers, by their headings."""
    if attrs.has(type(value)) and "__str__" not in vars(type(value)):
        return attrs.asdict(value, recurse=False)
    return value if isinstance(value, Mapping) and value else None


def heading_of(key: object) -> str:
    return unmarked(key).replace("_", " ")


def columns_of(ratings: Iterable[Rating], pen: Pen) -> dict[Headed, str]:
    """Ratings as columns. One that has several numbers has a column for each."""

    def cells(label: str, under: str, value: object) -> Iterator[tuple[Headed, str]]:
        if entries := numbers_in(value):
            for key, item in entries.items():
                yield from cells(label, f"{under} {heading_of(key)}".strip(), item)
        elif value is not None:
            yield (label, under) if under else ("", label), pen.value(value)

    return dict(cell for label, value in ratings for cell in cells(pen.text(label), "", value))


def rating_grid(corner: str, rows: Mapping[Any, Any], pen: Pen) -> Grid:
    """A rating or a chart, whose rows are mappings. The `corner` heads their keys."""
    cells = {
        heading_of(key): columns_of(((heading_of(k), item) for k, item in row.items()), pen)
        for key, row in rows.items()
    }
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    lines = tuple((key, *(row.get(c, NOTHING) for c in columns)) for key, row in cells.items())
    return Grid((("", corner), *columns), lines)


@frozen(repr=False)
class Paper(Tabular):
    """Something to print: as text, in a notebook, or as a page from `html()`."""

    title: str
    _opening: tuple[Part, ...]
    _blocks: tuple[Block, ...]
    _flat: Later[Table] = field(eq=attrgetter("value"))  # seldom asked for
    _as_cards: bool
    _key: tuple[str, ...] = ()  # for the foot of each card, since a card is cut from its page

    def table(self) -> Table:
        """All its numbers in one flat table, which is what `records()` gives."""
        return self._flat.value

    def html(self) -> str:
        """A whole page, for A4 or Letter, that needs no network."""
        return html_page(self.title, self._repr_html_())

    def _repr_html_(self) -> str:
        layout = "cards" if self._as_cards else "sheet"
        room = (_CARD, _CARD_ROWS) if self._as_cards else (_WHOLE, _BLOCK_ROWS)
        ending = "".join(f'<p class="key">{line}</p>' for line in self._key)
        opening = "".join(_part_html(part, _WHOLE) for part in self._opening)
        sections = "\n".join(_block_html(block, *room, ending) for block in self._blocks)
        return (
            f'<div class="hulldown tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>'
            f"<header><h1>{escaped(self.title)}</h1>{opening}</header>\n"
            f'<div class="{layout}">{sections}</div></div>'
        )

    def __str__(self) -> str:
        lines = [*_wrapped(self.title), "", *_text_lines(self._opening)]
        for title, parts in self._blocks:
            heading = _wrapped(title)
            lines += ["", *heading, "=" * max(map(width_of, heading)), *_text_lines(parts)]
        return "\n".join(lines).replace("\n\n\n", "\n\n")


def titled(title: object, usual: str) -> tuple[str, list[str]]:
    """The title, and under a caller's own a line with the usual one, which names the system."""
    if title is not None and not isinstance(title, str):
        raise ShotError(f"a title is text, not {quoted(title)}")
    return (title, [f"{usual}."]) if title else (usual, [])


def _wrapped(text: str) -> list[str]:
    return wrap(one_line(text), WIDTH, subsequent_indent="   ", break_on_hyphens=False) or [""]


def _text_lines(parts: tuple[Part, ...]) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if isinstance(part, Grid | Heading) and lines and lines[-1]:
            lines.append("")
        if isinstance(part, Grid):
            for piece in part.fitted(WIDTH):
                lines += [*_grid_lines(piece), ""]
        elif isinstance(part, Boxes):
            boxes = (f"[{'x' if n < part.ticked else '_'}]{t}" for n, t in enumerate(part.totals))
            lines += _wrapped(f"{part.label}: {' '.join(boxes)}")
        else:
            lines += _wrapped(part if isinstance(part, str) else ": ".join(part))
    return lines[:-1] if lines and not lines[-1] else lines


def _grid_lines(grid: Grid) -> Iterator[str]:
    def line(cells: Iterable[str], widths: Iterable[int]) -> str:
        padded = (cell + " " * (n - width_of(cell)) for cell, n in zip(cells, widths, strict=True))
        return "".join(padded).rstrip()

    widths, spans = grid.widths(), grid.spans()
    if any(over for over, _ in spans):
        across = (sum(widths[n] for n in places) for _, places in spans)
        yield line((one_line(over) for over, _ in spans), across)
    headings, rule = [under for _, under in grid.columns], ["-" * (n - 2) for n in widths]
    for row in (headings, rule, *grid.printed_rows()):
        yield from (
            line(cells, widths) for cells in zip_longest(*map(_cell_lines, row), fillvalue="")
        )


def html_page(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"/>'
        f"<title>{escape(one_line(title))}</title><style>@page {{ margin: 12mm }}"
        " @media print { body { margin: 0 } }</style></head>\n"
        f"<body>{body}</body></html>"
    )


def _block_html(block: Block, width: int, most_rows: int, ending: str) -> str:
    parts = "".join(_part_html(part, width) for part in block.parts)
    rows = sum(map(parts.count, ("</tr>", "</p>", "</h3>")))
    size = "short" if rows <= most_rows else "long"
    return f'<section class="{size}"><h2>{escaped(block.title)}</h2>{parts}{ending}</section>'


def _part_html(part: Part, width: int) -> str:
    if isinstance(part, Grid):
        return "".join(map(_grid_html, part.fitted(width)))
    if isinstance(part, Heading):
        return f"<h3>{escaped(part.text)}</h3>"
    if isinstance(part, Fact):
        return f"<p>{escaped(part.label)}: <b>{escaped(part.value)}</b></p>"
    if isinstance(part, Boxes):
        boxes = [f'<span class="box">{total}</span>' for total in part.totals]
        boxes[: part.ticked] = ['<span class="box ticked">X</span>'] * part.ticked
        return f'<p class="boxes">{escaped(part.label)} {"".join(boxes)}</p>'
    return f"<p>{escaped(part)}</p>"


def _grid_html(grid: Grid) -> str:
    def line(tag: str, row: Sequence[str]) -> str:
        kinds = [' class="stub"'] * grid.stub + [""] * len(row)
        texts = (" <br/>".join(map(escaped, _cell_lines(cell))) for cell in row)
        cells = (f"<{tag}{k}>{text}</{tag}>" for text, k in zip(texts, kinds, strict=False))
        return f"<tr>{''.join(cells)}</tr>"

    # A row with no label goes with the one above it, and a page never parts them.
    groups: list[str] = []
    for row in grid.printed_rows():
        if (row[0] and grid.stub > 1) or not groups:
            groups.append("")
        groups[-1] += line("td", row)
    bodies = "".join(f"<tbody>{rows}</tbody>" for rows in groups)
    head = line("th", [under for _, under in grid.columns])
    if any(over for over, _ in grid.columns):
        spans = (f'<th colspan="{len(under)}">{escaped(over)}</th>' for over, under in grid.spans())
        head = f"<tr>{''.join(spans)}</tr>{head}"
    return f"<table><thead>{head}</thead>{bodies}</table>"
