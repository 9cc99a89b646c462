"""What is laid out for printing, as text and as HTML in black and white."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from attrs import frozen

from hulldown.display.table import Table, Tabular, aligned, escaped, one_line, width_of
from hulldown.rules.wording import LEGEND

WIDTH = 100

# In characters, what fits across a card, a column of a sheet, and a page.
_CARD, _HALF, _WHOLE = 60, 66, 124
_ROWS_A_PAGE = 42  # rows: so many fit down a page. A longer card takes both columns.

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
& .columns { columns: 2; column-gap: 4mm }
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


class Grid(NamedTuple):
    """A small table, whose first `stub` columns say what each row is."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    stub: int = 1

    def widths(self) -> list[int]:
        columns = zip(self.columns, *self.rows, strict=True)
        return [2 + max(map(width_of, column)) for column in columns]

    def fitted(self, width: int) -> Iterator[Grid]:
        """The grid in as many pieces as it takes to fit, each with the stub."""
        widths, stub = self.widths(), self.stub
        pieces: list[list[int]] = [[]]
        for column in range(stub, len(widths)):
            used = sum(widths[:stub]) + sum(widths[n] for n in pieces[-1])
            if pieces[-1] and used + widths[column] > width:
                pieces.append([])
            pieces[-1].append(column)
        for piece in pieces:
            kept = [(*row[:stub], *(row[n] for n in piece)) for row in (self.columns, *self.rows)]
            yield Grid(kept[0], tuple(kept[1:]), stub)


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


@frozen(repr=False)
class Paper(Tabular):
    """Something to print: as text, in a notebook, or as a page from `html()`."""

    title: str
    _opening: tuple[Part, ...]
    _blocks: tuple[Block, ...]
    _flat: Table
    _as_cards: bool

    def table(self) -> Table:
        """All its numbers in one flat table, which is what `records()` gives."""
        return self._flat

    def html(self) -> str:
        """A whole page, for A4 or Letter, that needs no network."""
        return html_page(self.title, self._repr_html_())

    def _repr_html_(self) -> str:
        return html_fragment(self.title, self._opening, self._blocks, as_cards=self._as_cards)

    def __str__(self) -> str:
        lines = [*_wrapped(self.title), "", *_text_lines(self._opening)]
        for title, parts in self._blocks:
            heading = _wrapped(title)
            lines += ["", *heading, "=" * max(map(width_of, heading)), *_text_lines(parts)]
        return "\n".join(lines).replace("\n\n\n", "\n\n")


def _wrapped(text: str) -> list[str]:
    return wrap(one_line(text), WIDTH, subsequent_indent="   ", break_on_hyphens=False) or [""]


def _text_lines(parts: tuple[Part, ...]) -> list[str]:
    lines: list[str] = []
    for part in parts:
        apart = isinstance(part, Grid | Heading) and lines and lines[-1]
        lines += [""] * bool(apart)
        if isinstance(part, Grid):
            for piece in part.fitted(WIDTH):
                lines += [*aligned(Table("", piece.columns, piece.rows)), ""]
        elif isinstance(part, Boxes):
            boxes = (f"[{'x' if n < part.ticked else '_'}]{t}" for n, t in enumerate(part.totals))
            lines += _wrapped(f"{part.label}: {' '.join(boxes)}")
        else:
            lines += _wrapped(part if isinstance(part, str) else ": ".join(part))
    return lines[:-1] if lines and not lines[-1] else lines


def html_page(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"/>'
        f"<title>{escape(one_line(title))}</title><style>@page {{ margin: 12mm }}"
        " @media print { body { margin: 0 } }</style></head>\n"
        f"<body>{body}</body></html>"
    )


def html_fragment(
    title: str, opening: Sequence[Part], blocks: Sequence[Block], *, as_cards: bool
) -> str:
    grids = [part for block in blocks for part in block.parts if isinstance(part, Grid)]
    narrow = all(sum(grid.widths()) <= _HALF for grid in grids)
    layout = "cards" if as_cards else "columns" if narrow else "wide"
    width = _CARD if as_cards else _WHOLE
    ending = f'<p class="key">{LEGEND}</p>' * as_cards  # a card is cut from its page
    header = f"<h1>{escaped(title)}</h1>" + "".join(_part_html(part, _WHOLE) for part in opening)
    sections = "\n".join(_block_html(block, width, ending) for block in blocks)
    return (
        f'<div class="hulldown tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>'
        f'<header>{header}</header>\n<div class="{layout}">{sections}</div></div>'
    )


def _block_html(block: Block, width: int, ending: str) -> str:
    parts = "".join(_part_html(part, width) for part in block.parts)
    rows = sum(map(parts.count, ("</tr>", "</p>", "</h3>")))
    size = "short" if rows <= _ROWS_A_PAGE else "long"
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
        cells = (f"<{tag}{k}>{escaped(cell)}</{tag}>" for cell, k in zip(row, kinds, strict=False))
        return f"<tr>{''.join(cells)}</tr>"

    # A row with no label goes with the one above it, and a page never parts them.
    groups: list[str] = []
    for row in grid.rows:
        groups += [""] * bool((row[0] and grid.stub > 1) or not groups)
        groups[-1] += line("td", row)
    bodies = "".join(f"<tbody>{rows}</tbody>" for rows in groups)
    return f"<table><thead>{line('th', grid.columns)}</thead>{bodies}</table>"
