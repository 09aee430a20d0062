"""The real data sets that come with glmviz. `scripts/export_gallery.py` writes their files."""

from dataclasses import dataclass, field
from pathlib import Path

from glmviz.resources import ASSETS


@dataclass(frozen=True)
class GallerySet:
    """A bundled data set, with the columns and the model that it opens with."""

    title: str
    file: str  # its name in assets/gallery
    x: tuple[str, ...]
    y: str
    model: str
    credit: str
    # As `glmviz.fit` names them.
    settings: dict[str, str | int | float] = field(default_factory=dict)

    @property
    def path(self) -> Path:
        return ASSETS / "gallery" / self.file


GALLERY = {
    "cars": GallerySet(
        "Stopping distances of cars", "cars.csv", ("speed",), "distance", "linear", "Ezekiel (1930)"
    ),
    "motorcycle": GallerySet(
        "Motorcycle crash helmet",
        "motorcycle.csv",
        ("time",),
        "acceleration",
        "linear",
        "Silverman (1985)",
        {"basis": "gaussian", "centres": 12},
    ),
    "quakes": GallerySet(
        "Stations reporting an earthquake",
        "quakes.csv",
        ("magnitude",),
        "stations",
        "poisson",
        "Harvard PRIM-H project, from John Woodhouse",
    ),
    "discoveries": GallerySet(
        "Great discoveries a year",
        "discoveries.csv",
        ("year",),
        "discoveries",
        "poisson",
        "The World Almanac (1975)",
        {"degree": 2},
    ),
    "leukaemia": GallerySet(
        "Leukaemia survival times",
        "leukaemia.csv",
        ("log10 white cell count",),
        "survival",
        "gamma",
        "Feigl and Zelen (1965)",
    ),
    "faithful": GallerySet(
        "Waiting for Old Faithful",
        "faithful.csv",
        ("eruption",),
        "waiting",
        "gamma",
        "Härdle (1991)",
    ),
    "challenger": GallerySet(
        "Challenger's O-rings",
        "challenger.csv",
        ("temperature",),
        "O-rings",
        "logistic",
        "Dalal, Fowlkes and Hoadley (1989)",
    ),
    "breast-cancer": GallerySet(
        "Breast tumours",
        "breast-cancer.csv",
        ("mean radius", "mean texture"),
        "diagnosis",
        "logistic",
        "Wolberg, Street and Mangasarian (1995)",
    ),
    "iris": GallerySet(
        "Iris flowers",
        "iris.csv",
        ("petal length", "petal width"),
        "species",
        "softmax",
        "Fisher (1936)",
    ),
    "penguins": GallerySet(
        "Palmer penguins",
        "penguins.csv",
        ("bill length", "flipper length"),
        "species",
        "softmax",
        "Gorman, Williams and Fraser (2014)",
    ),
    "two-irises": GallerySet(
        "Two irises that a line separates",
        "two-irises.csv",
        ("sepal length", "petal length"),
        "species",
        "perceptron",
        "Fisher (1936)",
    ),
}
