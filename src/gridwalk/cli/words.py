"""The flag for each option that an error, a warning or a reason may advise."""

from gridwalk.model.remedies import Option

_RENAMED = {
    "start": "from",
    "goal": "to",
    "start_xy": "from-xy",
    "goal_xy": "to-xy",
    "breaks": "break",
}


def as_flag(option: Option) -> str:
    flag = "--" + _RENAMED.get(option.name, option.name.replace("_", "-"))
    return f"{flag} {option.value}" if isinstance(option.value, str) else flag
