"""The page's names for the options that an error or a reason may advise."""

from gridwalk.model.remedies import Option

_CONTROLS = {
    "wall": "the Maze tab’s “More wall characters”",
    "floor": "`gridwalk board FILE --floor`",
    "start": "`gridwalk board FILE --start`",
    "goal": "`gridwalk board FILE --goal`",
    "whole": "`gridwalk board FILE --whole`",
    "invert": "“Light walls on a dark ground”",
    "breaks": "“Walls that may be broken”",
    "moves": "“Moves”",
}
# The entries of the “Moves” menu, by the library's names.
_MOVES = {
    "four": "Four sides",
    "eight": "Eight",
    "king": "King",
    "knight": "Knight",
    "right-down": "Right and down",
}


def as_control(option: Option) -> str:
    """A noun phrase: a control, an entry of a menu, or what to type into a box."""
    if option.parts:
        return " and ".join(map(as_control, option.parts))
    control = _CONTROLS.get(option.name, option.name)
    if not isinstance(option.value, str):
        return control
    if option.name == "moves":
        return f"“{_MOVES.get(option.value, option.value)}” moves"
    return f"“{option.value}” in {control}"
