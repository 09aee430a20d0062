"""Times glmviz beside its peers, in one run. Usage: python scripts/bench.py [GROUP ...]

Run it with the Python that has the dev extra, on a quiet machine. Rows come out worst first.
"""

import argparse
import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from benchmarks.measuring import Row

FOLDER = Path(__file__).with_name("benchmarks")
TOOLS = ("measuring", "driving", "baselines")
GROUPS = [found.name for found in pkgutil.iter_modules([str(FOLDER)]) if found.name not in TOOLS]


def shown(values: list[float] | None, unit: str, percentile: int = 50) -> str:
    if not values:
        return ""
    value = float(np.percentile(values, percentile))
    if unit == "s":
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def share_of_goal(row: Row) -> float:
    return row.ratio / row.goal if row.ratio and row.goal else np.inf


def line(row: Row) -> str:
    cells = [
        row.name,
        shown(row.ours, row.unit),
        shown(row.ours, row.unit, 99),
        row.peer_name,
        shown(row.peer, row.unit),
        f"{row.ratio:.3g}" if row.ratio else "",
        f"{row.goal:.3g}{' (missed)' if share_of_goal(row) < 1 else ''}" if row.goal else "",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}")
    groups = parser.parse_args().groups or GROUPS
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    rows = []
    with tempfile.TemporaryDirectory() as home:  # the user's own preferences stay out of it
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = home
        for group in groups:
            for row in importlib.import_module(f"benchmarks.{group}").measure():
                print(line(row), file=sys.stderr)
                rows.append(row)
    print("| What | Median | 99th percentile | Beside | Its median | Ratio | Goal |")
    print("|---|--:|--:|---|--:|--:|--:|")
    print("\n".join(map(line, sorted(rows, key=share_of_goal))))


if __name__ == "__main__":
    main()
