"""Why the evidence prefers one α, or one model, to another. PRML 3.4 and 3.5."""
