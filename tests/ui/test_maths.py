"""Inline maths: what is parsed, what is painted, and what a screen reader is told."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from glmviz.plots.theme import THEMES
from glmviz.text import Notation, literal, maths, number, spoken
from glmviz.text.latex import UnsupportedLatexError, parse
from glmviz.ui.painting import formula
from glmviz.ui.painting.formula import GlyphFormula, SvgFormula, typeset
from glmviz.ui.painting.notation_layout import FormulaLayout, NotationLayout, Run
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, first_that_fits, text_size
from tests.ui.user import pixels

pytestmark = pytest.mark.usefixtures("qapp")
LIGHT = THEMES["light"]
NAMES = ["$5", "a$b$c", "\\", r"\theta", "a_{b}", "}", "<b>x</b>", "50%", "x\\$", "한국"]


def painted(draw):
    image = QImage(500, 120, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as qt:
        draw(qt)
    return pixels(image)


def picture(text, **options):
    return painted(lambda qt: Painter(qt, LIGHT).draw_text(QPointF(5, 10), text, **options))


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"y(x)=\mathbf{w}^\mathsf{T}\boldsymbol{\phi}(x)", "y(x) = wᵀφ(x)"),
        (r"-0.5-x_1^2", "−0.5 − x₁²"),
        (r"(1, -2, \ldots)", "(1, −2, …)"),
        (r"\tilde{\theta}_{10}'", "θ̃₁₀′"),
        (r"\frac12 \exp(-z)", "(1/2) exp(−z)"),
        (r"\color{step}{\lambda} \leq 1,000", "λ ≤ 1,000"),
        (number(-1.2e-7), "−1.2 × 10⁻⁷"),
    ],
)
def test_a_formula_is_spoken_in_plain_unicode(latex, words):
    assert spoken(maths(latex)) == words


@pytest.mark.parametrize("latex", ["{x", "x}", "x^", r"\frac{1}", r"\nonsense", "a & b"])
def test_malformed_latex_is_refused(latex):
    with pytest.raises(UnsupportedLatexError):
        parse(latex)


@pytest.mark.parametrize("name", NAMES)
def test_a_users_text_stands_for_itself(name):
    assert spoken(name) == name
    assert spoken(Notation(f"$x$ of {literal(name)} is $y$")) == f"x of {name} is y"
    inside = rf"\text{{{literal(name)}}}"
    assert spoken(maths(inside)) == name and isinstance(typeset(inside), GlyphFormula)
    escaped, plain = (text_size(LIGHT, each).width() for each in (Notation(literal(name)), name))
    assert escaped == pytest.approx(plain, abs=1)


def test_only_a_notation_is_typeset():
    assert (
        text_size(LIGHT, Notation(r"$\theta$")).width() < 12 < text_size(LIGHT, r"$\theta$").width()
    )


def test_vectors_are_bolder_and_colours_are_roles():
    for plain, bold in (("w", r"\mathbf{w}"), (r"\theta", r"\boldsymbol{\theta}")):
        light, heavy = ((255 - picture(maths(each), size=30)).sum() for each in (plain, bold))
        assert heavy > 1.15 * light
    blue, _, red = picture(maths(r"\color{wrong}{x}"), size=30).min(axis=(0, 1))
    assert red > blue + 80


def test_scripts_leave_a_line_as_high_as_plain_text():
    line = Notation(r"at $\tilde{\boldsymbol{\theta}}_j^\mathsf{T} \beta_\mathrm{ML}$")
    assert text_size(LIGHT, line).height() == text_size(LIGHT, "at").height()


@pytest.mark.parametrize("wrap", [60, 130, 300])
def test_words_and_long_formulae_wrap_within_the_width(wrap):
    text = Notation("The sum $y = " + " + ".join(f"1.5 x^{n}" for n in range(8)) + "$ ends.")
    ink = (picture(text, wrap=wrap) < 200).any(axis=2)
    assert wrap / 2 < ink.any(axis=0).nonzero()[0].max() <= 5 + wrap
    assert text_size(LIGHT, text, wrap=wrap).height() > 1.5 * text_size(LIGHT, "x").height()


@pytest.mark.parametrize(
    "latex",
    [
        r"0.13 - 25.08 x + 1.5 \times 10^{-3}",
        r"\color{class1}{(0.42, 7.9)} + \frac{1.5}{2.5} + 3.5",
        r"x^{0.5}_{1.5} + 2.5",
        r"\text{group 1.5} = 6.25",
        r"1,234.5 + \mathbf{2.5} + \dfrac{1.25}{3.5}",
    ],
)
def test_a_reused_layout_paints_what_a_fresh_one_does(latex):
    def draw(each):
        return painted(lambda qt: each.draw(qt, QPointF(5, 60), 20.0, LIGHT, "foreground"))

    other = draw(typeset(latex.replace("5", "8")))
    fresh = draw(GlyphFormula(parse(latex)))
    assert (draw(typeset(latex)) == fresh).all() and (other != fresh).any()


@pytest.mark.parametrize("latex", ["x_1 + 2.5", r"\dfrac{a}{b}"])
def test_a_lone_formula_is_placed_as_it_is_among_words(latex):
    quick = FormulaLayout(latex, LIGHT, 15, False)
    plain = NotationLayout([Run(maths(latex))], LIGHT, 15, False, 0, False)
    assert quick.size.height() == plain.size.height()
    assert quick.size.width() == pytest.approx(plain.size.width(), abs=1)
    one, other = (
        painted(lambda qt, e=e: e.draw(qt, QPointF(5, 5), "muted")) for e in (quick, plain)
    )
    assert (one == other).all()


@pytest.mark.parametrize("latex", [r"\begin{pmatrix} a \\ b \end{pmatrix}", r"\color{red}{x}"])
def test_other_latex_is_drawn_by_ziamath(latex):
    assert isinstance(formula.typeset(latex), SvgFormula)
    assert (picture(Notation(f"see ${latex}$")) != picture("see")).any()


def test_text_is_shortened_to_fit():
    text = Notation(r"Ridge with $\lambda = 0.01$ and \$5")
    whole = text_size(LIGHT, text).width()
    assert elided(LIGHT, text, whole) == text
    for width in range(15, int(whole), 7):
        cut = elided(LIGHT, text, width)
        assert text_size(LIGHT, cut).width() <= width and spoken(text).startswith(spoken(cut)[:-1])
    assert first_that_fits(LIGHT, [text, "Ridge", "R"], whole - 1) == "Ridge"


def test_the_window_typesets_without_loading_ziamath():
    script = """if True:
        import sys
        from glmviz.ui import application, display
        display.start()
        window = application.open_window()
        window.settle()
        window.grab()
        print("ziamath" in sys.modules)
    """
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "False"


@pytest.mark.parametrize("kind", [typeset, SvgFormula])
def test_the_vector_theta_is_plainly_bolder_than_a_weight(kind):
    def ink(latex):
        image = painted(lambda qt: kind(latex).draw(qt, QPointF(9, 80), 60, LIGHT, "foreground"))
        return (255 - image).sum()

    assert ink(r"\boldsymbol{\theta}") > 1.5 * ink(r"\theta")
