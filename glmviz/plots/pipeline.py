"""Pictures and numbers in a row, each joined to the one before by an operator or an arrow."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from glmviz.plots.blocks import Block, Centred, Column, Formula, Paragraph, ResponsiveLayout, Row
from glmviz.plots.chart import Chart
from glmviz.plots.figure import PanelShape
from glmviz.plots.theme import BODY, HEADING, SMALL, TITLE

# In unscaled pixels.
ROW_GAP, LINE_HEIGHT = 12, 27
MIN_CHART = 112, 86
LOW_HEIGHT = 160  # a lower node has its formula and its value on one line
NAMED_HEIGHT, LARGE_WIDTH = 190, 150  # a node this high has its name, and one this wide, large text
LIST_WIDTH, LISTED_CHART_WIDTH = 160, 100  # the least of the nodes as lines, and of their chart
MAX_HEIGHT_OVER_WIDTH = 1.9
SHAPE = PanelShape(12.0, max_stretch=100)  # it takes all the width, and arranges itself


class Node(NamedTuple):
    """One quantity. `operator`, `formula` and `values` are LaTeX."""

    operator: Sequence[str]  # that leads to it, in lines
    name: str
    formula: str
    values: Sequence[str]  # a line each; under a chart, just one
    chart: Chart | None = None
    operator_width: float = 18
    width: float = 84  # without a chart
    shorter: Sequence[str] = ()  # to stand over a low chart, if the formula and value are too long


def pipeline(nodes: Sequence[Node], main: int) -> Block:
    """The nodes in one row or two; or else a line each, beside the `main` one's chart."""
    return ResponsiveLayout(partial(_arranged, nodes, main))


def _chart_width(nodes: Sequence[Node], width: float) -> float:
    taken = sum(node.operator_width + 2 * ROW_GAP for node in nodes if node.operator)
    taken += sum(node.width for node in nodes if not node.chart)
    return (width - taken) / max(sum(bool(node.chart) for node in nodes), 1)


def _arranged(nodes: Sequence[Node], main: int, width: float, height: float) -> list[Block]:
    half, fitting = math.ceil(len(nodes) / 2), []
    for rows in [nodes], [nodes[:half], nodes[half:]]:
        wide, high = min(_chart_width(row, width) for row in rows), (height + 6) / len(rows) - 6
        if wide >= MIN_CHART[0] and high - LINE_HEIGHT >= MIN_CHART[1]:
            fitting.append((min(wide, high - LINE_HEIGHT), rows, wide, high))
    if not fitting:
        return [_listed(nodes, main, width, height)]
    _, rows, wide, high = max(fitting, key=lambda each: each[0])
    spare = max(high - MAX_HEIGHT_OVER_WIDTH * wide, 0.0) / high
    margin = [Column([Centred([])], spare * len(rows) / 2)] * (spare > 0)
    blocks = [_row(row, _chart_width(row, width), high * (1 - spare), wide) for row in rows]
    return [*margin, *(Row(each, 1 - spare) for each in blocks), *margin]


def _row(nodes: Sequence[Node], chart_width: float, height: float, least: float) -> list[Block]:
    is_named, blocks = height >= NAMED_HEIGHT, list[Block]()
    size = HEADING - 1 if is_named and least >= LARGE_WIDTH else BODY + 1
    for node in nodes:
        if node.operator:
            operator = Centred([Formula(each, size=size + 3, align=0.5) for each in node.operator])
            blocks.append(Column([operator], node.operator_width))
        name = [Paragraph(node.name, "muted", SMALL, is_centred=True)] * is_named
        formula = Formula(node.formula, size=size, align=0.5)
        lines = max(int((height - (1 + 1.5 * is_named) * LINE_HEIGHT) // (1.5 * size + 6)), 2)
        values = (
            node.values if len(node.values) <= lines else [*node.values[: lines - 1], r"\cdots"]
        )
        numbers = [Formula(value, size=size, align=0.5) for value in values]
        if node.chart and height < LOW_HEIGHT:
            latex, *shorter = _lines(node)
            line = Formula(latex, size=size, align=0.5, shorter=node.shorter or shorter)
            blocks.append(Column([line, node.chart], chart_width))
        elif node.chart:
            blocks.append(Column([*name, formula, node.chart, *numbers], chart_width))
        else:
            blocks.append(Column([Centred([*name, formula, *numbers])], node.width))
    return blocks


def _listed(nodes: Sequence[Node], main: int, width: float, height: float) -> Block:
    """A line for each node. The chart is under or beside them, if that leaves them their room."""
    size, lines = max(min(TITLE, (height / len(nodes) - 6) / 1.5), SMALL - 2), []
    for node in nodes:
        operator = node.operator[len(node.operator) // 2] if node.operator else ""
        latex, *shorter = (rf"{operator} \; {line}" for line in _lines(node))
        lines.append(Formula(latex, size=size, shorter=shorter))
    chart = nodes[main].chart
    assert chart
    if height > width:
        return Column([*lines, chart])
    if (spare := width - LIST_WIDTH - ROW_GAP - LISTED_CHART_WIDTH) < 0:
        return Centred(lines)
    text = Column([Centred(lines)], LIST_WIDTH + spare / 2)
    return Row([text, Column([chart], LISTED_CHART_WIDTH + spare / 2)])


def _lines(node: Node) -> list[str]:
    """Its formula and values on one line; and then, shorter, the formula's left side alone."""
    values = r",\ ".join([*node.values[:3], *[r"\ldots"] * (len(node.values) > 3)])
    names = dict.fromkeys([node.formula, node.formula.partition(" = ")[0]])
    return [r"{:}\ \ ".join(filter(None, (name, values))) for name in names]
