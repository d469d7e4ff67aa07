"""The page's names for the options that an error or a reason may advise."""

from gridwalk.model.remedies import Option

_CONTROLS = {
    "wall": "the Maze tab’s “More wall characters”",
    "invert": "“Light walls on a dark ground”",
    "breaks": "“Walls that may be broken”",
}


def as_control(option: Option) -> str:
    control = _CONTROLS.get(option.name, option.name)
    return f"{option.value} in {control}" if isinstance(option.value, str) else control
