"""The categorical distribution's formulae. Its η is a vector, so it is not a `Family`."""

from glmviz.models.families.family import AS_EXP, MATCH, DerivationLine
from glmviz.text import tr_noop

ETA, STATISTIC = r"\boldsymbol{\eta}", r"\mathbf{T}(y)"
LOG_PARTITION = r"\ln \sum_j \exp \eta_j"
DERIVATION = (
    DerivationLine(
        "p(y)", r"\prod_j h_j^{1\{y = j\}}", tr_noop("Each class has its own chance h.")
    ),
    DerivationLine("", r"\exp(\sum_j 1\{y = j\} \ln h_j)", AS_EXP),
    DerivationLine(
        "",
        r"\exp(\sum_j 1\{y = j\} (\ln h_j + c) - c)",
        tr_noop("Add any constant, and take it off."),
    ),
    DerivationLine(
        "",
        r"\color{b}{1} \cdot \exp(\sum_j \color{eta}{(\ln h_j + c)} \, \color{T}{1\{y = j\}}"
        r" - \color{A}{c})",
        MATCH,
    ),
    DerivationLine(
        "h_k",
        r"\exp \color{eta}{\eta_k} \, / \sum_j \exp \color{eta}{\eta_j}",
        tr_noop("The chances add up to 1: the softmax."),
    ),
)
