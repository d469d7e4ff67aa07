import io
from functools import partial

import drawings
import numpy as np
import pytest
from drawings import BOTTOM, LEFT, SIDE, TOP, circular, rotated, square
from PIL import Image, ImageDraw, ImageOps

import gridwalk as gw
from gridwalk.formats.loading import read_map
from gridwalk.formats.map import reading_of

FAR = 2 * SIDE
MAZES = {
    "plain": square,
    "thin-walls": partial(square, wall=1),
    "wide-corridors": partial(square, wall=2, corridor=50),
    "blocks": partial(square, wall=10, corridor=10),
    "fat-walls": partial(square, wall=16, corridor=4),
    "doors-by-corners": partial(square, [(0, 1), (FAR, FAR - 1)]),
    "corners-cut-off": partial(
        square, [(0, 1), (0, 0), (1, 0), (FAR, FAR - 1), (FAR, FAR), (FAR - 1, FAR)]
    ),
    "doors-on-one-side": partial(square, [TOP, (0, 11)]),
    "doors-side-by-side": partial(square, [TOP, (0, 5)]),
    "round": circular,
}


def inked(shape, points):
    def change(image):
        image = image.copy()
        getattr(ImageDraw.Draw(image), shape)(points, 0)
        return image

    return change


BLEMISHES = {
    "none": lambda image: image,
    "soft": drawings.blurred,
    "jpeg": lambda image: Image.open(io.BytesIO(saved(image, "JPEG", quality=30))),
    "caption": drawings.captioned,
    "big-title": partial(drawings.captioned, text="MAZE", at=(30, -5), size=30),
    "specks": lambda image: drawings.specked(rotated(image, 3)),
    "arrow": inked("polygon", [(55, 12), (67, 12), (61, 27)]),
    "ruled-line": inked("rectangle", [5, 8, 999, 11]),
    "scanner-edge": inked("rectangle", [0, 0, 7, 999]),
    "barely-turned": partial(rotated, degrees=0.5),
    "turned": partial(rotated, degrees=-7),
    "on-its-corner": partial(rotated, degrees=45),
    "turned-caption": lambda image: rotated(drawings.captioned(image, at=(30, 8)), 5),
    "scan": lambda image: drawings.scanned(rotated(image, 1.3)),
    "shadow": partial(drawings.scanned, shadow=0.6),
}


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def read(picture, **options):
    data = picture if isinstance(picture, bytes) else saved(picture, compress_level=0)
    return read_map(io.BytesIO(data), "maze", None, **options)


def way_through(found):
    return gw.route(found.grid, found.start, found.goal)


@pytest.mark.parametrize("blemish", BLEMISHES)
@pytest.mark.parametrize("maze", MAZES)
def test_the_way_runs_through_the_maze(maze, blemish):
    drawing = MAZES[maze](seed=1)
    clean = way_through(read(drawing.image))
    way = way_through(read(BLEMISHES[blemish](drawing.image)))
    # Side moves along a slanted corridor take up to √2 times the steps.
    assert 0.85 * clean.steps <= way.steps <= 1.45 * clean.steps
    if drawing.way:
        assert 0.45 * drawing.way <= clean.steps <= 1.05 * drawing.way


@pytest.mark.parametrize("blemish", BLEMISHES)
@pytest.mark.parametrize("doors", [(TOP, BOTTOM), (TOP, (0, 11))])
def test_a_shut_maze_is_never_solved_round_its_outside(doors, blemish):
    assert not way_through(read(BLEMISHES[blemish](square(doors, solvable=False).image)))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("doors", [(TOP, BOTTOM), ((0, 1), (3, 0)), ((1, 0), (1, FAR))])
def test_a_pixel_a_block(doors, seed):
    drawing = square(doors, wall=1, corridor=1, margin=seed % 4, seed=seed)
    found = read(drawing.image)
    assert [found.start, found.goal] == [(row + seed % 4, col + seed % 4) for row, col in doors]
    assert way_through(found).steps == drawing.way


@pytest.mark.parametrize(
    "frame",
    [
        drawings.framed,
        partial(drawings.framed, gap=0, width=25),
        lambda image: drawings.framed(drawings.framed(drawings.captioned(image))),
        lambda image: rotated(drawings.framed(image), 2),
    ],
)
def test_a_page_frame_is_set_aside_with_a_warning(frame):
    with pytest.warns(gw.InputWarning, match="frame"):
        assert way_through(read(frame(square().image)))
        assert not way_through(read(frame(square(solvable=False).image)))


def turned_by_exif(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)


def sixteen_bits(image, dark, light):
    return Image.fromarray(np.where(np.asarray(image), light, dark).astype(np.uint16))


ENCODINGS = {
    "gif": partial(saved, kind="GIF"),
    "bmp": partial(saved, kind="BMP"),
    "pgm": partial(saved, kind="PPM"),
    "1-bit": lambda image: saved(image.convert("1")),
    "palette": lambda image: saved(ImageOps.colorize(image, "navy", "yellow").quantize(2)),
    "16-bit": lambda image: saved(sixteen_bits(image, 9000, 60000)),
    "12-bit-pgm": lambda image: saved(sixteen_bits(image, 300, 4095).convert("I"), "PPM"),
    "levels-0-and-1": lambda image: saved(image.point(lambda level: level // 255)),
    "cmyk": lambda image: saved(image.convert("CMYK"), "JPEG", quality=95),
    "transparent": lambda image: saved(drawings.on_clear_ground(image)),
    "transparent-gif": lambda image: saved(drawings.on_clear_ground(image).convert("RGBA"), "GIF"),
    "exif": turned_by_exif,
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_give_the_same_cells(encoding):
    image = square().image
    found = read(ENCODINGS[encoding](image))
    assert (found.start, found.goal) == ((30, 61), (192, 141))
    assert np.array_equal(found.grid.passable, read(image).grid.passable)


@pytest.mark.parametrize("lighten", [ImageOps.invert, partial(drawings.on_clear_ground, ink=255)])
def test_light_walls_need_invert(lighten):
    image = square().image
    assert reading_of(read(lighten(image))).may_be_inverted
    assert np.array_equal(
        read(lighten(image), invert=True).grid.passable, read(image).grid.passable
    )


@pytest.mark.parametrize(
    ("doors", "said"),
    [
        ([], "no opening"),
        ([TOP], "1 opening in the outer wall, at 30,61"),
        ([TOP, LEFT, BOTTOM], "3 openings in the outer wall, at 30,61 101,30 192,141"),
    ],
)
def test_unclear_ends_are_not_guessed(doors, said):
    found = read(square(doors).image)
    assert (found.start, found.goal) == (None, None)
    assert said in reading_of(found).why_no_ends


@pytest.mark.parametrize(
    "boxes",
    [
        [],
        [(20, 20, 80, 80)],
        [(20, 20, 48, 80), (52, 20, 80, 80)],
        [(left, 10, left + 9, 90) for left in range(10, 85, 15)],
        [(10, 10, 25, 25), (70, 15, 90, 30), (40, 60, 55, 90)],
    ],
)
def test_obstacles_have_no_margin(boxes):
    image = Image.new("L", (100, 100), 255)
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box, 60)
    found = read(image)
    assert found.start is None
    assert np.array_equal(found.grid.passable, np.asarray(image) == 255)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "PPM"])
@pytest.mark.parametrize("kept", [0.02, 0.5])
def test_a_picture_cut_short(kind, kept):
    data = saved(square().image, kind)
    with pytest.raises(gw.InputError, match=r"maze: .*damaged or cut short"):
        read(data[: int(len(data) * kept)])


def test_a_picture_past_the_limit_is_refused_from_its_header():
    with pytest.raises(gw.InputError, match="past the limit"):
        read(b"P5 100000 100000 255\n")
    with pytest.raises(gw.InputError, match="past the limit of 100 cells"):
        read(square().image, most_cells=100)


@pytest.mark.parametrize(
    ("name", "start", "goal", "steps"),
    [
        ("normal", (0, 3), (40, 31), 308),
        ("braid200", (0, 97), (200, 185), 596),
        ("perfect2k", (0, 1009), (2000, 1897), 24_668),
    ],
)
def test_published_pictures(data, name, start, goal, steps):
    found = gw.load(data / "pictures" / f"{name}.png")
    assert (found.start, found.goal, way_through(found).steps) == (start, goal, steps)
