"""The arguments and options that several commands share."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gridwalk.model.words import quoted

STDIN = Path("-")


class Pair(click.ParamType):  # type: ignore[type-arg]  # It is generic only in recent Clicks.
    def __init__(
        self, form: str, number: Callable[[str], float], separator: str = ",", most: int = 2
    ) -> None:
        self.name, self._number, self._separator, self._most = form, number, separator, most

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[float, ...]:
        try:
            parts = tuple(map(self._number, re.split(self._separator, value.strip("() "))))
        except ValueError:
            parts = ()
        if not 2 <= len(parts) <= self._most:
            self.fail(f"expected {self.name}, not {quoted(value)}", param, ctx)
        return parts


class Amount(click.FloatRange):
    """A finite number. Click's own range lets NaN through."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number", param, ctx)
        return number


CELL = Pair("R,C", int)
# Unchecked, since the readers say better what is wrong with a file.
FILE = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
picture_option = click.option(
    "-o", "--output", "picture", type=FILE, metavar="PIC", help="Save a picture, as .png or .svg."
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="Repeat an earlier run's inputs."
)
