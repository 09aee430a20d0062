"""Points raised part of the way to their third feature."""

import numpy as np
import pytest
from pytest import approx

from glmviz.analysis.snapshot import solve
from glmviz.analysis.three_d.lifting import lift
from glmviz.files import importing
from glmviz.scene.flags import apply_flags


@pytest.mark.parametrize("name", ["xor", "circles"])
@pytest.mark.parametrize("share", [0.05, 0.5, 1.0])
def test_the_plane_parts_the_predictions_at_any_lift_and_the_points_lie_on_the_grid(name, share):
    scene = apply_flags(importing.from_name(name).scene, {"model": "perceptron", "degree": 2})
    result = solve(scene).best
    _, geometry = lift(result, result, (1, 2, 4 if name == "xor" else 3), (0, 1), share)
    x, y, z = geometry.points
    (plane,), (u, v, heights) = (
        geometry.height_fields,
        geometry.curve[:, ~np.isnan(geometry.curve[2])],
    )
    is_above = z > plane.height_at(x, y)
    assert ((is_above == (geometry.normal[2] > 0)) == result.fit.data.y).all()

    def quadratic(u, v):
        return np.column_stack([u**0, u, v, u * u, u * v, v * v])

    assert quadratic(x, y) @ np.linalg.lstsq(quadratic(u, v), heights)[0] == approx(z)
