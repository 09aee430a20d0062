"""A wheel holds the assets, and works away from the checkout."""

import email
import json
import os
import shutil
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


def test_the_metadata_names_the_licence_of_every_asset(wheel):
    with zipfile.ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        metadata = email.message_from_bytes(archive.read(name))
    rows = (ROOT / "assets/gallery/CREDITS.md").read_text(encoding="utf-8").splitlines()
    of_data = {row.split("|")[-2].split()[0] for row in rows if row.startswith("| `")}
    assert "GPL-3" in of_data
    for licence in (*of_data, "MIT", "OFL"):
        assert licence in metadata["License-Expression"]
    files = metadata.get_all("License-File")
    for licence in of_data:
        assert any(file.startswith(f"assets/gallery/LICENSE-{licence}") for file in files)
    assert {"LICENSE", "assets/fonts/LICENSE", "assets/icons/LICENSE"} <= set(files)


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
    answer = json.loads(
        run(shutil.which("glmviz", path=site / "bin"), "fit", "--data", "iris", "--json")
    )
    assert (answer["n"], answer["classes"]) == (150, ["setosa", "versicolor", "virginica"])
