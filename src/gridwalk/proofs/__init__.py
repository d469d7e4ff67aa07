"""Checkers in plain NumPy. They share no code with the solvers, and raise `WrongAnswer`."""

from gridwalk.model.errors import WrongAnswer


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise WrongAnswer(otherwise)
