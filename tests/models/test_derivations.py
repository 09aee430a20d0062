"""Every line of every derivation is worked out in numbers, and compared with SciPy."""

import math
import re

import numpy as np
import pytest
from scipy import special, stats

from glmviz.fitting.registry import families
from glmviz.models.families import categorical
from glmviz.text.latex import parse

K = 2.5
LAWS = {
    "gaussian": lambda y, h: stats.norm(h).pdf(y),
    "bernoulli": lambda y, h: stats.bernoulli(h).pmf(y),
    "poisson": lambda y, h: stats.poisson(h).pmf(y),
    "gamma": lambda y, h: stats.expon(scale=h).pdf(y),
    "negative binomial": lambda y, h: stats.nbinom(K, K / (K + h)).pmf(y),
}
FUNCTIONS = {"exp": math.exp, "ln": math.log, "Γ": math.gamma}


def as_python(atoms):
    """Side by side is a product, and a function without brackets takes the next atom."""
    python, follows_value = "", False
    for atom in (each for each in atoms if each.kind != "space"):
        parts = [as_python(part) for part in atom.parts]
        text = {"−": "-", "⋅": "*"}.get(atom.text, atom.text)
        if parts:
            text = {"fraction": "(({})/({}))", "root": "({})**0.5"}.get(atom.kind, "({})")
            text = text.format(*parts)
        text += f"**({as_python(atom.sup)})" if atom.sup else ""
        is_start = text[0].isalnum() or text[0] == "("
        is_bare = python.endswith(tuple(FUNCTIONS)) and text != "("
        python += "*" * (follows_value and is_start) + (f"({text})" if is_bare else text)
        follows_value = text not in FUNCTIONS and (text[-1].isalnum() or text[-1] in ")!")
    return python.replace("y!", "Γ(y+1)")


def value(latex, **known):
    return eval(as_python(parse(latex)), {"π": math.pi, "k": K, **FUNCTIONS, **known})


def term(atoms, colour):
    """What is marked as this term."""

    def colours(atom):
        inner = [c for part in atom.parts for each in part for c in colours(each)]
        return inner or [atom.colour]

    return [atom for atom in atoms if set(colours(atom)) - {""} == {colour}]


@pytest.mark.parametrize("name", families())
@pytest.mark.parametrize("h", [0.2, 0.9])
def test_each_line_is_the_density_and_each_colour_is_its_term(name, h):
    family = families()[name].with_shape(K)
    *steps, solved = family.derivation
    eta = float(family.natural_parameter(np.array(h)))
    A = float(family.log_partition(np.array(eta)))
    for y in (0, 1) if family.is_binary else (1, 3):
        for line in steps:
            assert value(line.right, y=y, h=h) == pytest.approx(LAWS[name](y, h)), line
        b = math.exp(family.log_base(np.array([float(y)]))[0])
        known = {"π": math.pi, "k": K, "y": y, "h": h, **FUNCTIONS}
        for colour, expected in {"b": b, "eta": eta, "T": y, "A": A}.items():
            marked = as_python(term(parse(steps[-1].right), colour))
            assert eval(marked, known) == pytest.approx(expected), colour
        assert value(family.base_latex, y=y) == pytest.approx(b)
    of_mean, of_eta = re.split(r"\\quad \\Rightarrow \\quad h =", solved.right)
    assert (value(of_mean, h=h), value(of_eta, η=eta)) == pytest.approx((eta, h))
    assert value(family.log_partition_latex, η=eta) == pytest.approx(A)


def summed(latex, each, **known):
    """The formula's value, with Σⱼ or Πⱼ written out. It covers the term that follows it."""
    match = re.search(r"\\(sum|prod)_j (.*?)(?= - c\)$| - \\color\{A\}|\)$|$)", latex)
    terms = [match[2] for _ in each]
    for j, replacements in enumerate(each):
        for old, new in replacements.items():
            terms[j] = terms[j].replace(old, f"{{({new})}}")
    whole = (" + " if match[1] == "sum" else " ").join(terms)
    return value(f"{latex[: match.start()]}({whole}){latex[match.end() :]}", **known)


def test_the_categoricals_lines_are_a_classs_probability():
    etas = np.array([0.3, 1.2, 2.0])
    h, c = special.softmax(etas), special.logsumexp(etas)
    *steps, solved = categorical.DERIVATION
    for y in range(3):
        each = [{"h_j": h[j], r"1\{y = j\}": int(y == j), r"\eta_j": etas[j]} for j in range(3)]
        assert [summed(line.right, each, c=c) for line in steps] == pytest.approx([h[y]] * 4)
        assert summed(solved.right.replace(r"\eta_k", r"\eta"), each, η=etas[y]) == pytest.approx(
            h[y]
        )
    assert summed(categorical.LOG_PARTITION, each) == pytest.approx(c)
