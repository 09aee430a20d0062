"""The definition of u, for a view that shows basis functions but not weights."""

from collections.abc import Iterable

from glmviz.analysis.notation.terms import Naming
from glmviz.analysis.notation.units import basis_inputs
from glmviz.models.bases import Basis
from glmviz.models.bases.basis import CentredBasis
from glmviz.plots.blocks import Block
from glmviz.plots.views.view import caption
from glmviz.text import Notation, maths, tr


def input_units(basis: Basis, naming: Naming, inputs: Iterable[int]) -> list[Block]:
    """A note that defines each of these inputs that the basis maps, if there is one."""
    if isinstance(basis, CentredBasis):  # its functions are the same in any units
        return []
    definitions = list(basis_inputs(basis, naming).values())
    used = [naming.filled(definitions[n]) for n in sorted(set(inputs)) if definitions[n]]
    return (
        [
            caption(
                Notation(tr("Frame units: {definitions}.", definitions=", ".join(map(maths, used))))
            )
        ]
        if used
        else []
    )
