"""The picture that an answer shows in a notebook."""

from gridwalk.model.errors import InputError
from gridwalk.render.painter import paint
from gridwalk.render.png import PngPen
from gridwalk.render.scenes import scene_of
from gridwalk.solvers.answer import Answer


def png_of(answer: Answer) -> bytes | None:
    try:
        return paint(scene_of(answer), PngPen, with_notes=True)
    except InputError:  # Too large to draw, so the notebook shows the repr.
        return None
