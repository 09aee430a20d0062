"""The one exception that is the user's to mend."""


class InputError(ValueError):
    """A file, array or setting that cannot be used. Its message names the cause in plain words."""
