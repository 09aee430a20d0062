"""The LaTeX commands that the inline typesetter knows, and the Unicode for them."""


def _commands(names: str, characters: str) -> dict[str, str]:
    return {f"\\{name}": each for name, each in zip(names.split(), characters, strict=True)}


SYMBOLS = {
    "-": "−",
    "*": "∗",
    **_commands("alpha beta gamma delta epsilon varepsilon zeta eta theta kappa", "αβγδϵεζηθκ"),
    **_commands("lambda mu nu xi pi rho sigma tau phi chi psi omega ell", "λμνξπρστφχψωℓ"),
    **_commands("Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega", "ΓΔΘΛΠΣΦΨΩ"),
    **_commands("cdot times pm mp div circ sum prod int nabla partial infty", "⋅×±∓÷∘∑∏∫∇∂∞"),
    **_commands("leq le geq ge neq ne approx sim propto in equiv ll gg mid", "≤≤≥≥≠≠≈∼∝∈≡≪≫∣"),
    **_commands("leftarrow gets rightarrow to Rightarrow cdots ldots dots top", "←←→→⇒⋯……T"),
    **_commands("{ } | % $ _ lVert rVert lvert rvert langle rangle", "{}‖%$_‖‖||⟨⟩"),
}
KINDS = {
    character: kind
    for kind, characters in {
        "op": "∑∏∫",
        "bin": "+−±∓×÷⋅·∗∘",
        "rel": "=<>≤≥≠≈∼∝∈≡≪≫∣←→⇒",
        "open": "([{⟨",
        "close": ")]}⟩!",
        "punct": ",;",
    }.items()
    for character in characters
}
FUNCTIONS = {"exp", "ln", "log", "sin", "cos", "tanh", "max", "min", "arg", "det"}
STYLES = {
    "mathrm": "upright",
    "operatorname": "upright",
    "mathbf": "bold",
    "boldsymbol": "bold italic",
    "mathsf": "sans-serif",
    "mathcal": "script",
}
ACCENTS = {"tilde": "\u0303", "hat": "\u0302", "bar": "\u0304"}
SPACES = {  # in ems
    r"\,": 3 / 18,
    r"\:": 4 / 18,
    r"\;": 5 / 18,
    r"\!": -3 / 18,
    "\\ ": 0.25,
    "~": 0.25,
    r"\quad": 1.0,
    r"\qquad": 2.0,
}
