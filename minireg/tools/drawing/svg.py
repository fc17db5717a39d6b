"""Lines, dots and bands on a pair of axes, as SVG.

A chart has its own white ground, so it suits any page.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate, product

from ...rounding import Number
from .axis import LONGEST, Axis

# Okabe and Ito's colours, which stay apart for colour-blind readers. Shapes and dashes differ too.
BLUE, ORANGE, GREEN, BLACK, GREY = "#0072b2", "#d55e00", "#009e73", "#222", "#aaa"
WIDTH, HEIGHT = 400, 310  # of a whole chart, in pixels: about a phone's width
LEFT, TOP, PLOT_WIDTH, PLOT_HEIGHT = 68, 48, 312, 216  # the area within the axes
FEW_DOTS = 60  # which have room to be larger
MOST_DOTS = 1000  # more would hide one another, so they are drawn as shaded squares
SIDE, SHADES = 4, 8  # the side of such a square, and how many shades it can have
FEW_ROWS = 8  # a lone cluster of no more is too faint to notice, and so is ringed
NARROWEST, WIDEST = 2.5, 18  # of the dots that show weights or counts
ROOM_FOR_A_COUNT = 10  # the width of a dot that a figure can be read in
KEY_WIDTH, LETTER_WIDTH = 36, 6  # in the legend: a symbol with its gaps, and each letter after it

# Shapes, as steps from their centre. A line of no length is drawn as its cap: round, or square.
DOT = "h0"
RING = "m-4,0a4,4 0 0 0 8,0a4,4 0 0 0 -8,0"
CROSS = "m-3,-3l6,6m0,-6l-6,6"

Square = tuple[float, float]  # its column and its row
Points = Iterable[Sequence[Number]]


class Chart:
    """`line` and `dots` return marks, and `svg` puts marks on the axes."""

    def __init__(self, title: str, x: Axis, y: Axis) -> None:
        self.title, self.x, self.y = title, x, y
        self.legend: dict[str, str] = {}
        self.counts = ""  # the figures in the dots, which go on top of every other mark

    def _places(self, points: Points) -> list[str]:
        shares = ((self.x.share(x), 1 - self.y.share(y)) for x, y in points)
        return [f"{PLOT_WIDTH * x:.1f},{PLOT_HEIGHT * y:.1f}" for x, y in shares]

    def line(
        self, points: Points, colour: str = BLACK, name: str = "", dash: str = "0", width: float = 2
    ) -> str:
        style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dash}"'
        self.legend[name] = f'<path d="M-9,0H9" {style}/>'
        return f'<path d="M{" ".join(self._places(points))}" {style} stroke-linejoin="round"/>'

    def dots(
        self, points: Points, colour: str = BLUE, name: str = "", weights: Sequence[float] = ()
    ) -> str:
        """Rows at one point share a dot, whose size shows their weight or else their number.

        Too many rows to tell apart become shaded squares.
        """
        points = list(points)
        if len(points) > MOST_DOTS:
            return self._density(points, colour, weights)
        held = defaultdict[tuple[Number, ...], float](int)
        for point, weight in zip(points, weights or [1] * len(points)):
            held[tuple(point)] += weight
        places, amounts = self._places(held), list(held.values())
        width = 7 if len(points) < FEW_DOTS else 4
        sizes, meaning = [float(width)] * len(places), ""
        if weights:
            sizes, by_area = _dot_widths(amounts, 1.7 * width)
            meaning = "area ∝ weight" if by_area else "bigger is heavier"
        elif max(amounts) > 1:
            sizes, _ = _dot_widths(amounts, min(width * math.sqrt(max(amounts)), WIDEST))
            meaning = "bigger is more rows"
            self.counts += _counts(places, amounts, sizes, colour)
        style = f'stroke="{colour}" stroke-linecap="round"'
        key = ", ".join(filter(None, [name, meaning]))
        self.legend[key] = f'<path d="M0,0{DOT}" {style} stroke-width="{width}"/>'
        paths = defaultdict[float, str](str)  # one for each size
        for place, size in zip(places, sizes):
            paths[size] += f"M{place}{DOT}"
        return "".join(f'<path d="{d}" {style} stroke-width="{w:g}"/>' for w, d in paths.items())

    def crosses(self, points: Points, colour: str, name: str) -> str:
        style = f'stroke="{colour}" stroke-linecap="round" stroke-width="1.4"'
        self.legend[name] = f'<path d="M0,0{CROSS}" {style}/>'
        path = "".join(f"M{place}{CROSS}" for place in self._places(points))
        return f'<path d="{path}" {style}/>'

    def _density(self, points: Points, colour: str, weights: Sequence[float]) -> str:
        """Squares, each shaded by the weight of the rows in it or else by their number."""
        squares = [self._square(x, y) for x, y in points]
        counts, held = Counter(squares), defaultdict[Square, float](float)
        for square, weight in zip(squares, weights or [1] * len(squares)):
            held[square] += weight
        darkest = _darkest_from(held.values())
        if not weights:
            darkest = max(darkest, SHADES)  # so that each shade is at least one row
        paths, rings = [""] * SHADES, ""
        for (x, y), amount in held.items():
            middle = f"M{x * SIDE + SIDE / 2:g},{y * SIDE + SIDE / 2:g}"
            shade = min(math.ceil(SHADES * amount / darkest) or 1, SHADES)
            paths[shade - 1] += middle + DOT
            if _is_alone((x, y), counts):
                rings += middle + RING

        style = f'stroke="{colour}" stroke-width="{SIDE}" stroke-linecap="square" opacity='
        styles = [f'{style}"{0.22 + 0.78 * k / (SHADES - 1):.2f}"' for k in range(SHADES)]
        palest_key, darkest_key = ("light", "heavy") if weights else _rows_in_shades(darkest)
        self.legend[palest_key] = f'<path d="M4,0{DOT}" {styles[0]}/>'
        self.legend[darkest_key] = f'<path d="M4,0{DOT}" {styles[-1]}/>'
        marks = [f'<path d="{d}" {style}/>' for d, style in zip(paths, styles)]
        if rings:
            self.legend["alone"] = f'<path d="M4,0{RING}" fill="none" stroke="{colour}"/>'
            marks.append(f'<path class="alone" d="{rings}" fill="none" stroke="{colour}"/>')
        return "".join(marks)

    def _square(self, x: Number, y: Number) -> Square:
        return PLOT_WIDTH * self.x.share(x) // SIDE, PLOT_HEIGHT * (1 - self.y.share(y)) // SIDE

    def bars(self, points: Points, sizes: Sequence[float], name: str) -> str:
        ends = self._places((x, y + d) for (x, y), s in zip(points, sizes) for d in (-s, s))
        self.legend[name] = f'<path d="M4,-6v12" stroke="{BLUE}"/>'
        path = "".join(f"M{low} {high}" for low, high in zip(ends[::2], ends[1::2]))
        return f'<path class="bars" d="{path}" stroke="{BLUE}"/>'

    def band(self, low: Points, high: Points, opacity: float, name: str) -> str:
        style = f'fill="{GREEN}" fill-opacity="{opacity}" stroke="{GREEN}" stroke-width="0.5"'
        self.legend[name] = f'<path d="M-9,-5h18v10h-18z" {style}/>'
        outline = self._places(low) + self._places(high)[::-1]
        return f'<path class="band" d="M{" ".join(outline)}z" {style}/>'

    def svg(self, *marks: str) -> str:
        parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>']
        parts.append(_text(WIDTH / 2, 19, self.title, 'font-weight="bold"'))
        for value, label in self.x.ticks.items():
            x = LEFT + PLOT_WIDTH * self.x.share(value)
            parts.append(f'<path d="M{x:.1f},{TOP}v{PLOT_HEIGHT + 4}" stroke="#e4e4e4"/>')
            parts.append(_text(x, TOP + PLOT_HEIGHT + 17, label, 'font-size="11"'))
        for value, label in self.y.ticks.items():
            y = TOP + PLOT_HEIGHT * (1 - self.y.share(value))
            parts.append(f'<path d="M{LEFT - 4},{y:.1f}h{PLOT_WIDTH + 4}" stroke="#e4e4e4"/>')
            parts.append(_text(LEFT - 6, y + 4, label, 'font-size="11" text-anchor="end"'))
        parts.append(
            _text(LEFT + PLOT_WIDTH / 2, HEIGHT - 10, self.x.label, _font_to_fit(self.x.label))
        )
        upright = 'transform="rotate(-90)" ' + _font_to_fit(self.y.label)
        parts.append(_text(-TOP - PLOT_HEIGHT / 2, 14, self.y.label, upright))
        parts += self._legend()
        area = f'x="{LEFT}" y="{TOP}" width="{PLOT_WIDTH}" height="{PLOT_HEIGHT}"'
        parts += [f'<rect {area} fill="none" stroke="#777"/>', f"<svg {area}>"]
        parts += [*marks, self.counts + "</svg>"]
        return _svg(WIDTH, HEIGHT, parts, f'role="img" aria-label="{escape(self.title)}"')

    def _legend(self) -> list[str]:
        """A row of keys above the plot. A long one starts further left, and then shrinks."""
        widths = {name: KEY_WIDTH + LETTER_WIDTH * len(name) for name in self.legend if name}
        needed = sum(widths.values())
        scale = min(1, WIDTH / (needed or 1))
        left = min(LEFT, WIDTH + 4 - needed * scale)  # the last key's gap may hang over the edge
        place = f"translate({left:g},{TOP - 11}) scale({scale:.3g})"
        parts, x = [f'<g class="legend" transform="{place}">'], 9  # the middle of a symbol
        for name, width in widths.items():
            parts.append(f'<g transform="translate({x},0)">{self.legend[name]}</g>')
            parts.append(_text(x + 13, 4, name, 'font-size="12" text-anchor="start"'))
            x += width
        return [*parts, "</g>"]


def _darkest_from(amounts: Iterable[float]) -> float:
    """The amount from which a square is darkest. Such squares hold half of the total."""
    ranked = sorted(amounts)
    half = sum(ranked) / 2
    return next(amount for amount, total in zip(ranked, accumulate(ranked)) if total >= half)


def _rows_in_shades(darkest: float) -> tuple[str, str]:
    """How many rows the palest shade stands for, and the darkest."""
    few, many = int(darkest / SHADES), int(darkest * (SHADES - 1) / SHADES) + 1
    return f"1–{few} rows" if few > 1 else "1 row", f"{many}+"


def _is_alone(square: Square, counts: Counter[Square]) -> bool:
    """Whether its rows are a pair at most, or a small cluster with an empty margin round it."""

    def rows_within(reach: int) -> int:
        steps = product(range(-reach, reach + 1), repeat=2)
        return sum(counts[square[0] + i, square[1] + j] for i, j in steps)

    cluster, around = rows_within(1), rows_within(3)  # in 3 by 3 squares, and in 7 by 7
    return around <= 2 or cluster == around <= FEW_ROWS


def _dot_widths(amounts: Sequence[float], largest: float) -> tuple[list[float], bool]:
    """Each dot's width, and whether its area goes with its amount.

    The largest grows, if it must, for the least to be seen. If that is not enough, the sizes are
    squeezed together.
    """
    smallest = min(amounts)
    span = math.log(max(amounts)) - math.log(smallest)
    # A width goes as amount ** power, and areas are true if the power is a half.
    power = min(0.5, math.log(WIDEST / NARROWEST) / (span or 1))
    narrowest = max(NARROWEST, largest / math.exp(power * span))
    widths = [round(narrowest * amount**power / smallest**power, 1) for amount in amounts]
    return widths, power == 0.5


def _counts(
    places: Sequence[str], counts: Sequence[float], sizes: Sequence[float], colour: str
) -> str:
    """The number of rows, written in each dot that has room for it."""
    style = 'class="count" y="3" font-size="9" fill="#fff"'
    style += f' stroke="{colour}" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke"'
    return "".join(
        f'<text transform="translate({place})" {style}>{count}</text>'
        for place, count, size in zip(places, counts, sizes)
        if size >= ROOM_FOR_A_COUNT
    )


def _font_to_fit(label: str) -> str:
    return "" if len(label) <= LONGEST else f'font-size="{13 * LONGEST / len(label):.1f}"'


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(text)}</text>'


def _svg(width: int, height: int, parts: Sequence[str], extra: str = "") -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    font = f'font-family="sans-serif" font-size="13" text-anchor="middle" fill="{BLACK}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} {extra}>'
    return "\n".join([start, *parts, "</svg>"])


def panels(charts: Sequence[str]) -> str:
    """Charts two abreast, as one picture."""
    parts = [
        f'<g transform="translate({k % 2 * WIDTH},{k // 2 * HEIGHT})">{chart}</g>'
        for k, chart in enumerate(charts)
    ]
    return _svg(min(len(charts), 2) * WIDTH, (len(charts) + 1) // 2 * HEIGHT, parts)
