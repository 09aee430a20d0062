"""A wheel holds the assets, and works away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_wheel_holds_the_assets_and_runs_elsewhere(wheel, tmp_path):
    files = (path for path in (ROOT / "assets").rglob("[!.]*") if path.is_file())
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assert {f"glmviz/{path.relative_to(ROOT).as_posix()}" for path in files} <= packed

    # The libraries come from this environment; glmviz itself must come from the wheel.
    site = tmp_path / "site"
    pip("install", "--no-deps", "--no-index", "--target", site, wheel)

    def run(*command):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assets = run(sys.executable, "-c", "from glmviz.resources import ASSETS; print(ASSETS)")
    assert Path(assets.strip()) == site / "glmviz" / "assets"
    answer = json.loads(run(site / "bin" / "glmviz", "fit", "--data", "iris", "--json"))
    assert (answer["n"], answer["classes"]) == (150, ["setosa", "versicolor", "virginica"])
