"""The GLM as a chain, at the cursor or the probe: x → θᵀx → η → p(y; η) → h(x)."""

from glmviz.analysis import Job
from glmviz.analysis.probing.chain import Chain, chain_at
from glmviz.analysis.probing.probe import probe_of
from glmviz.plots.blocks import Block
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure
from glmviz.plots.pipeline import SHAPE, pipeline
from glmviz.plots.views.chain import wording
from glmviz.plots.views.chain.nodes import nodes
from glmviz.plots.views.view import Need, View, caption, need_points
from glmviz.text import maths, spoken, tr


class ChainView(View):
    follows_cursor = True
    aspect_ratio = 3.2

    def summary(self, state: RenderState) -> str:
        if state.scene.is_canvas_hidden:
            return tr("Drag a dot to move the input")
        return tr("Point at the canvas, or drag a dot")

    def description(self, state: RenderState, chain: Chain) -> str:
        said = (
            f"{node.name[:1].upper() + node.name[1:]}: {spoken(maths(', '.join(node.values[:4])))}."
            for node in nodes(state, chain)
        )
        return " ".join(said)

    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def request(self, state: RenderState) -> Job:
        probe = probe_of(state.scene, state.cursor)
        return Job(chain_at, state.snapshot.shown, probe, state.scene.shown[0])

    def draw(self, state: RenderState, chain: Chain) -> list[Block]:
        links = nodes(state, chain)
        panel = pipeline(links, main=len(links) - 1 - (len(links) > 3)), SHAPE
        notes = [*map(caption, wording.notes(state, chain))]
        return [
            Figure([panel], wording.warnings(state, chain), notes, wording.sum_of(state, chain))
        ]


VIEW = ChainView()
