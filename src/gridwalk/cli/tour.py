"""`gridwalk tour`."""

from pathlib import Path

import click

from gridwalk.cli import options, output
from gridwalk.model.arguments import Cell, Shape
from gridwalk.render.facts import facts_of
from gridwalk.render.scenes import scene_of
from gridwalk.solvers.knight import knight_tour


@click.command("tour")
@click.argument("shape", metavar="ROWSxCOLS", type=options.Pair("ROWSxCOLS", int, "[xX×]"))
@click.option("--from", "start", type=options.CELL, default="0,0", help="The first square.")
@click.option("--closed", is_flag=True, help="End one move from the start.")
@options.json_option
@options.picture_option
def command(shape: Shape, start: Cell, closed: bool, as_json: bool, picture: Path | None) -> int:
    """Find a knight's tour, or say why there is none."""
    output.check_picture(picture)
    tour = knight_tour(shape, start, closed=closed)
    scene = scene_of(tour)
    output.save_picture(picture, scene, with_notes=True)
    if as_json:
        output.print_json(facts_of(tour))
    else:
        output.show(scene)
    return 0 if tour else 1
