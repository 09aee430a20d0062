"""Each of the model's sliders at 10,000 points, beside a drag frame under the same model."""

from collections.abc import Iterator

import numpy as np
from benchmarks.driving import dragging, scene_for, sliding, window_on
from benchmarks.measuring import Row, interleaved

SHOWN_BY = {  # a slider, and settings under which it shows
    "degree": {"basis": "polynomial", "degree": 4},
    "centres": {"basis": "gaussian"},
    "width": {"basis": "gaussian"},
    "lam": {"method": "ridge"},
    "q": {"method": "lq"},
    "alpha": {"method": "bayes"},
    "beta": {"method": "bayes"},
}
# The whole-number sliders go one notch either way, so that the model stays about the drag's size.
NOTCHES = {"degree", "centres"}


def measure() -> Iterator[Row]:
    for kind, inputs in (("logistic", 2), ("linear", 1)):
        for name, settings in SHOWN_BY.items():
            scene = scene_for(kind, inputs, 10_000, **settings)
            if name not in scene.model.settings_in_use():
                continue
            with window_on(scene) as plain, window_on(scene) as window:
                slider = window.inspector.controls[name].slider
                shares = np.linspace(0.35, 0.65, 16)
                if name in NOTCHES:
                    notches = slider.value() - slider.minimum() + np.array([-1, 0, 1])
                    shares = notches / (slider.maximum() - slider.minimum())
                frame = sliding(window, slider, shares)
                ours, peer = interleaved(frame, dragging(plain), each=12)
            yield Row(f"Slider for {name}, {kind}, 10,000 points", ours, peer, "a drag", 0.5)
