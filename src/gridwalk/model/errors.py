"""The exceptions and the warning that gridwalk raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and the place where there is one."""


class InputWarning(UserWarning):
    """Input that is odd but readable."""


class WrongAnswer(Exception):
    """An answer that `verify` found to be wrong."""
