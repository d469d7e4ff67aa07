"""The command line: one module a command, and one place where failures become exit codes."""

import gc
import io
import os
import sys
import warnings
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import click

from gridwalk.cli.code_pages import PLAINLY
from gridwalk.cli.words import as_flag
from gridwalk.model.errors import InputError, InputWarning, worded
from gridwalk.model.remedies import Speller

_COMMANDS = (
    "problems",
    "solve",
    "route",
    "tour",
    "scenarios",
    "generate",
    "check",
    "draft",
    "pack",
    "grade",
    "board",
)
_BAD_INPUT, _INTERRUPTED = 2, 130


class _LazyCommands(click.Group):
    """Imports a command's libraries only when it runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gridwalk", message="gridwalk %(version)s")
def program() -> None:
    """Exact answers about walks on a grid. A cell is ROW,COL, counted from 0.

    Exit 0: answered. Exit 1: no route, no tour, or a check failed. Exit 2: bad input.
    """


def main() -> NoReturn:
    # The imported modules are never garbage, and searching them at exit takes a tenth of `solve`.
    gc.freeze()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PLAINLY)
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    status, spell = 0, partial(as_flag, arguments=arguments)
    try:
        if sys.stdout is None:
            raise InputError("stdout is closed, so there is nowhere to print the answer")
        with warnings.catch_warnings(action="always", category=InputWarning):
            warnings.showwarning = partial(_show_warning, spell)
            status = _invoke(arguments)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        return _BAD_INPUT
    except click.UsageError as error:
        hint = f"\nTry '{error.ctx.command_path} --help'." if error.ctx else ""
        return _refuse(" ".join(error.format_message().split()) + hint)
    except InputError as error:
        return _refuse(worded(error, spell))
    except MemoryError:
        return _refuse("this input needs more memory than is available")
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes stdout once more on its way out, and must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return status
        return _refuse(": ".join(map(str, filter(None, [error.filename, error.strerror or error]))))
    return status


def _invoke(arguments: list[str]) -> int:
    """A command returns its exit code, or None for 0."""
    try:
        with program.make_context("gridwalk", arguments) as context:
            return int(program.invoke(context) or 0)
    except click.exceptions.Exit as request:
        return request.exit_code


def _refuse(cause: str) -> int:
    click.echo(f"gridwalk: {cause}", err=True)
    return _BAD_INPUT


def _show_warning(spell: Speller, message: Warning | str, *_: Any, **__: Any) -> None:
    click.echo(f"gridwalk: warning: {worded(message, spell)}", err=True)
