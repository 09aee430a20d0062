"""Pure functions from a scene to the numbers that a picture shows.

Start at `snapshot.solve`, which fits a scene. `assessment` and `report` say how well it did.

The canvas: curves, regions, slices, arrows, truth, contours.
Weight space and learning: weight_space, loss_slice, constraint, bowl, loss_curves, progress,
worked_step.
Sweeps of a setting: sweeps, path, bias_variance, model_sizes, leave_one_out.
One fit, taken apart: terms, residuals, confusion; and at one place: pointing, family, scores.
Words: wording, brevity, notes, figures, units, equation, exports.
"""
