"""Works out the equations that glmviz prints, as a reader with a calculator would."""

import re

import numpy as np

PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉−\u00a0", "0123456789-0123456789- ")
NAME = r"exp|sin|cos|[a-zA-Zπφ][₀-₉]*"
TOKEN = re.compile(rf"[0-9.]+|{NAME}|[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+|\S")
FUNCTIONS = {"exp": np.exp, "sin": np.sin, "cos": np.cos}


def as_python(text):
    python, follows_value = "", False
    for token in TOKEN.findall(text):
        plain = token.translate(PLAIN).replace("×", "*")
        if token[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹⁻":
            python += f"**{plain}"
            continue
        python += "*" * (follows_value and (plain[0].isalnum() or plain == "(")) + plain
        follows_value = (plain[0].isalnum() or plain == ")") and plain not in (*FUNCTIONS, "g")
    return python


def value(text, **known):
    return eval(as_python(text), {"π": np.pi, **FUNCTIONS, **known})


def worked_out(lines, where, X):
    """Each line's right side at the inputs `X`, a row a point."""
    x = X.T
    known = {"x": x[0], "x1": x[0], "x2": x[-1]}
    where = sorted(where, key=lambda line: line.startswith("φ"))  # they use the others
    for left, _, right in (line.replace("\u00a0", " ").partition(" = ") for line in where):
        if left == "g(d)":
            known["g"] = lambda d, right=right: value(right, d=d, **known)
        elif right:
            known[left.translate(PLAIN)] = value(right, **known)
    return np.array([value(line.rpartition("=")[2], **known) + 0 * x[0] for line in lines])
