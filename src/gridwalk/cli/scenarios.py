"""`gridwalk scenarios`."""

import time
from functools import cache
from itertools import groupby
from pathlib import Path

import click

from gridwalk.cli import options, output
from gridwalk.cli.progress import progress_bar
from gridwalk.formats.loading import load
from gridwalk.formats.map import Map, reading_of
from gridwalk.formats.moving_ai import Query, find_map, read_scenarios
from gridwalk.maps.journey import ground_at
from gridwalk.model.arguments import as_cell
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.moves import EIGHT
from gridwalk.model.source import naming, source_in
from gridwalk.solvers.batch import routes

# Queries between two moves of the progress bar.
_BATCH = 500


@click.command("scenarios")
@click.argument("file", metavar="FILE.scen", type=options.FILE)
@click.option(
    "--map", "map_file", type=options.FILE, metavar="MAP", help="If it is not beside FILE."
)
@options.json_option
def command(file: Path, map_file: Path | None, as_json: bool) -> int:
    """Run a Moving AI file, and compare every length."""
    queries = read_scenarios(source_in(file))
    map_in = cache(lambda path: load(path, moves=EIGHT))
    differing: list[tuple[Query, float | None]] = []
    seconds = 0.0
    with progress_bar("Routing", len(queries)) as report:
        done = 0
        for _, same_map in groupby(queries, lambda query: query.map_path):
            waiting = list(same_map)
            found = map_in(map_file or find_map(file, waiting[0]))
            for query in waiting:
                _check_fits(found.grid, query, file)
            for first in range(0, len(waiting), _BATCH):
                batch = waiting[first : first + _BATCH]
                began = time.perf_counter()
                costs = _costs(found, batch)
                seconds += time.perf_counter() - began
                pairs = zip(batch, costs, strict=True)
                differing += [(query, cost) for query, cost in pairs if not query.matches(cost)]
                done += len(batch)
                report(done)

    matched = len(queries) - len(differing)
    if as_json:
        listed = [
            {"line": query.line, "expected": query.length, "actual": cost}
            for query, cost in differing
        ]
        totals = {"queries": len(queries), "matched": matched, "seconds": seconds}
        output.print_json({**totals, "differing": listed})
    else:
        for query, cost in differing:
            ours = "there is no route" if cost is None else f"the route is {cost:.8f}"
            print(
                f"line {query.line}: {query.start} to {query.goal} says {query.length}, but {ours}"
            )
        print(f"{matched} of {len(queries)} queries matched, in {seconds:.3f} s")
    return 1 if differing else 0


def _costs(found: Map, queries: list[Query]) -> list[float | None]:
    water = reading_of(found).water
    costs: dict[Query, float] = {}
    for is_wet in (False, True):
        asked = [each for each in queries if (water is not None and water[each.start]) == is_wet]
        if asked:
            ends = [each.start for each in asked], [each.goal for each in asked]
            answers = routes(ground_at(found, asked[0].start), *ends)
            costs |= {query: each.cost for query, each in zip(asked, answers, strict=True) if each}
    return [costs.get(query) for query in queries]


def _check_fits(grid: Grid, query: Query, file: Path) -> None:
    with naming(str(file), query.line):
        if query.shape != grid.shape:
            raise InputError(f"the query's map has the shape {query.shape}, not {grid.shape}")
        as_cell(query.start, grid.shape, "the start")
        as_cell(query.goal, grid.shape, "the goal")
