"""The real data sets that come with glmviz. `scripts/export_gallery.py` writes their files."""

from pathlib import Path

import msgspec

from glmviz.resources import ASSETS


class GallerySet(msgspec.Struct, frozen=True):
    """A bundled data set, with the columns and the model that it opens with."""

    title: str
    x: tuple[str, ...]
    y: str
    model: str
    credit: str
    settings: dict[str, str | int | float] = {}  # as `glmviz.fit` names them


def path_of(name: str) -> Path:
    return ASSETS / "gallery" / f"{name}.csv"


GALLERY = msgspec.toml.decode(
    (ASSETS / "gallery" / "gallery.toml").read_bytes(), type=dict[str, GallerySet]
)
