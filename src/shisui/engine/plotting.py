"""The frame of a chart: an SVG the size of a phone's screen, which a larger screen scales up."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

# Neither red nor green, which mean up and down, or alarm. The dashes tell lines apart without colour.
STROKES = (("#1f5fa8", "none"), ("#b9770a", "6 3"), ("#7b3fa0", "2 3"), ("#20261f", "9 3 2 3"))
_WIDTH, _HEIGHT, _TOP, _RIGHT, _BOTTOM = 330, 210, 10, 28, 28
_MOST_DOTS = 32
_LONG_DECIMALS = re.compile(r'(?<=\d\.\d)\d+(?=[ "])')

Point = tuple[int, float]


@dataclass(frozen=True)
class _Scale:
    """Leather's own scale pads its range out to round numbers, which wastes a third of a small chart."""

    least: float
    most: float

    def project(self, value: float, start: float, end: float) -> float:
        return start + (float(value) - self.least) / (self.most - self.least) * (end - start)


def value_labels(least: float, most: float) -> dict[float, str]:
    """Round values that enclose `least` and `most`, which must differ. Leather's own fail on very large numbers."""
    power = 10.0 ** math.floor(math.log10((most - least) / 4))
    step = next(power * times for times in (1, 2, 5, 10) if (most - least) / (power * times) <= 5)
    ticks = (number * step for number in range(math.floor(least / step), math.ceil(most / step) + 1))
    return {tick: f"{tick:.8g}" for tick in ticks}


class Plot:
    def __init__(
        self,
        across: tuple[int, int],
        x_labels: Mapping[int, str],
        y_labels: Mapping[float, str],
        label_length: int = 0,
    ) -> None:
        """Plots with the same `label_length` have the same left edge, so they can be stacked."""
        import leather

        self._x, self._y = _Scale(*across), _Scale(min(y_labels), max(y_labels))
        left = 10 + 8 * max(label_length, *map(len, y_labels.values()))
        self._size = (_WIDTH - left - _RIGHT, _HEIGHT - _TOP - _BOTTOM)
        self._svg = ElementTree.Element("svg", viewBox=f"0 0 {_WIDTH} {_HEIGHT}")
        self._area = ElementTree.SubElement(self._svg, "g", transform=f"translate({left} {_TOP})")
        self._area.append(leather.Axis([*x_labels], lambda x, *_: x_labels[x]).to_svg(*self._size, self._x, "bottom"))
        self._area.append(leather.Axis([*y_labels], lambda y, *_: y_labels[y]).to_svg(*self._size, self._y, "left"))

    def line(self, stretches: Sequence[Sequence[Point]], colour: str, dashes: str) -> None:
        """Broken between stretches. A point that stands alone gets a dot, as do the last and those of a short line."""
        import leather

        points = [point for part in stretches for point in part]
        broken = leather.Series([point for part in stretches for point in (*part, (part[-1][0], None))])
        self._area.append(leather.Line(colour, 1.6, dashes).to_svg(*self._size, self._x, self._y, broken, None))
        alone = [part[0] for part in stretches if len(part) == 1]
        self.dots(points if len(points) <= _MOST_DOTS else alone + points[-1:], colour, 2)

    def dots(self, points: Sequence[Point], colour: str, radius: float) -> None:
        import leather

        if points:
            dots = leather.Dots(colour, radius)
            self._area.append(dots.to_svg(*self._size, self._x, self._y, leather.Series(points), None))

    def band(self, lows: Sequence[Point], highs: Sequence[Point], colour: str) -> None:
        """Outlined, so that a single extreme shows even where the band has no width."""
        outline = " ".join("{:.1f} {:.1f}".format(*self._place(point)) for point in (*highs, *reversed(lows)))
        ElementTree.SubElement(
            self._area, "path", {"class": "band"}, d=f"M {outline} Z", fill=colour, stroke=colour, opacity="0.3"
        )

    def level(self, value: float, colour: str) -> None:
        """A dashed rule with its value, in the right margin."""
        end, y = self._place((int(self._x.most), value))
        right = end + min(_RIGHT, 4 + 7 * len(f"{value:g}"))
        group = ElementTree.SubElement(self._area, "g", {"class": "level"})
        ElementTree.SubElement(group, "path", {"stroke-dasharray": "4 3"}, d=f"M 0 {y} H {end}", stroke=colour)
        label = ElementTree.SubElement(group, "text", {"text-anchor": "end"}, x=str(right), y=str(y + 3))
        label.text = f"{value:g}"

    def svg(self) -> str:
        return _LONG_DECIMALS.sub("", ElementTree.tostring(self._svg, encoding="unicode"))

    def _place(self, point: Point) -> tuple[float, float]:
        width, height = self._size
        return self._x.project(point[0], 0, width), self._y.project(point[1], height, 0)
