"""Models of the mistakes that people make, one module a problem that has any."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from gridwalk.check.mistakes.mistake import Mistake


def mistakes_of(name: str) -> Sequence[Mistake]:
    module = f"{__name__}.{name.replace('-', '_')}"
    mistakes: Sequence[Mistake] = import_module(module).MISTAKES if find_spec(module) else ()
    return mistakes
