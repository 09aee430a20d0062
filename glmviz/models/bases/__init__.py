"""The basis functions φ(x). A new basis is one file here and one line in BASES."""

from glmviz.models.bases.basis import Basis, Features
from glmviz.models.bases.fourier import Fourier
from glmviz.models.bases.gaussian import Gaussians
from glmviz.models.bases.polynomial import Polynomial
from glmviz.models.bases.sigmoid import Sigmoids

__all__ = ["BASES", "Basis", "Features"]

BASES: dict[str, type[Basis]] = {
    "polynomial": Polynomial,
    "gaussian": Gaussians,
    "sigmoid": Sigmoids,
    "fourier": Fourier,
}
