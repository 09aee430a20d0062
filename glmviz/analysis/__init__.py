"""Pure functions from a scene to the numbers that a picture shows.

Start at `snapshot.solve`, which fits a scene.
"""

from glmviz.analysis.assessment import Assessment
from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import Result, Snapshot

__all__ = ["Assessment", "Job", "Result", "Snapshot"]
