"""The exceptions for bad input."""


class InputError(ValueError):
    """A file, array or setting that cannot be used. Its message names the cause in plain words."""


class AmbiguousInputError(InputError):
    """Input that can be read in two ways. On the command line, `flags` choose between them."""

    def __init__(self, message: str, flags: str = "") -> None:
        super().__init__(message)
        self.flags = flags
