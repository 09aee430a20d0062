"""Each recipe in docs/architecture.md, followed on a copy of the package."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

from glmviz.files.importing import from_name

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## Add a (\w+)\n(.*?)(?=^## )", PAGE, re.M | re.S))


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", RECIPES[name], re.S)[1]


def python(folder, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def follow(tmp_path):
    """Adds a recipe's file and its registry lines, and runs its command."""

    def followed(name, *more_flags):
        for part in ("glmviz", "assets", "tests"):
            shutil.copytree(ROOT / part, tmp_path / part)
        shutil.copy(ROOT / "pyproject.toml", tmp_path)
        source = block(name, "python")
        (tmp_path / source.split()[1]).write_text(source, encoding="utf-8")
        heading, *lines = block(name, "diff").splitlines()
        registry = tmp_path / heading.split()[1]
        text = registry.read_text(encoding="utf-8")
        for old, new in zip(lines[::2], lines[1::2], strict=True):
            assert text.count(old[1:]) == 1
            text = text.replace(old[1:], f"{old[1:]}\n{new[1:]}")
        registry.write_text(text, encoding="utf-8")
        return python(tmp_path, "-m", *shlex.split(block(name, "sh")), *more_flags)

    return followed


def run_tests(folder, keyword, *files):
    """The number of tests that pass in the copy. None may fail."""
    printed = python(folder, "-m", "pytest", "-q", "-k", keyword, *files)
    return int(re.search(r"(\d+) passed", printed)[1])


def test_every_recipe_has_a_test():
    assert set(RECIPES) == {"model", "basis", "view"}


def test_add_a_model(follow, tmp_path):
    report, points = json.loads(follow("model", "--json")), from_name("challenger").scene.points
    family = sm.families.Binomial(sm.families.links.Probit())
    oracle = sm.GLM(points.y, sm.add_constant(points.x), family).fit(tol=1e-12)
    assert report["status"] == "ok"
    np.testing.assert_allclose(report["weights"], oracle.params, rtol=1e-4)
    np.testing.assert_allclose(report["standard_errors"], oracle.bse, rtol=1e-4)
    files = "tests/models/test_every_model.py", "tests/analysis/test_exports.py"
    assert run_tests(tmp_path, "probit", *files) > 100
    some_views = "every_model and (family or residuals or weights)"
    assert run_tests(tmp_path, some_views, "tests/ui/test_window.py") == 3


def test_add_a_basis(follow, tmp_path):
    follow("basis")
    assert (tmp_path / "hinges.png").stat().st_size > 10_000
    assert run_tests(tmp_path, "hinge", "tests/models/test_every_model.py") > 100


def test_add_a_view(follow, tmp_path):
    follow("view")
    assert (tmp_path / "leverage.png").stat().st_size > 10_000
    assert run_tests(tmp_path, "leverage", "tests/test_render.py") > 0


@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("*.md")), ids=lambda page: page.name)
def test_the_source_files_that_a_page_names_exist(page):
    names = re.findall(r"`(\w[\w/]*/\w+\.py)\b", page.read_text(encoding="utf-8"))
    assert [n for n in names if not ((ROOT / n).exists() or (ROOT / "glmviz" / n).exists())] == []
