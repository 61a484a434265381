"""The one error that users are meant to read."""


class InputError(ValueError):
    """Something is wrong with what the user gave. The message names the cause and, if it can, the way out."""
