"""Tells ink from paper in a grey picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import chosen, dilated, pooled, sizes_of
from gridwalk.formats.pictures.measures import Measures
from gridwalk.formats.pictures.pixels import blurred, enlarged, histogram, shrunk
from gridwalk.model.arrays import Bytes, Mask
from gridwalk.model.moves import KING

# With less contrast than this, a picture is one shade with noise on it.
_LEAST_CONTRAST = 24
# A faint line is darker than the paper by this share of its brightness, and by this much noise.
_FAINTEST, _PALEST, _TIMES_THE_NOISE = 0.12, 0.025, 4
# The paper's brightness is measured in blocks, so many to a window's width.
_BLOCKS = 5


class Ink(NamedTuple):
    bold: Mask
    # Lines that are lighter than the bold ones, if there are any.
    faint: Mask | bool = False
    # Those parts of them that are too far from a bold line to be its blur.
    clear_of_bold: Mask | bool = False


def dark_pixels(grey: Bytes) -> Mask:
    """Those below the midpoint of the two classes of Otsu's method (1979)."""
    counts = histogram(grey).astype(float)
    dark, dark_sum = counts.cumsum(), (counts * np.arange(256)).cumsum()
    light, light_sum = dark[-1] - dark, dark_sum[-1] - dark_sum
    dark_mean, light_mean = dark_sum / np.maximum(dark, 1), light_sum / np.maximum(light, 1)
    separation = dark * light * (light_mean - dark_mean) ** 2
    best = separation.argmax()
    # A mask saved with the levels 0 and 1 has two exact shades, however close.
    is_noise = light_mean[best] - dark_mean[best] < _LEAST_CONTRAST and np.count_nonzero(counts) > 2
    if is_noise or not separation[best]:
        return grey < 128
    return grey <= int(dark_mean[best] + light_mean[best]) // 2


def has_two_shades(grey: Bytes) -> bool:
    return bool(((grey == grey.min()) | (grey == grey.max())).all())


def evenly_lit(grey: Bytes, window: int) -> Bytes:
    """Each pixel against the paper near it. A shadow or a table wider than `window` vanishes."""
    block = max(1, window // _BLOCKS)
    averaged = max(1, block // 3)
    small = pooled(shrunk(grey, averaged), block // averaged)
    # Going back one block further than it spread, the paper leaves no rim along a shadow's edge.
    small = ~dilated(~dilated(small, _BLOCKS // 2), _BLOCKS // 2 + 1)
    # A shadow darkens by degrees, so what is far darker than the paper near it is no paper.
    small = np.maximum(small, 1 + dilated(small, _BLOCKS) // 3)
    paper = enlarged(small, block // averaged * averaged)
    paper = paper[: grey.shape[0], : grey.shape[1]]
    shares = np.divide(grey, paper, out=paper)
    shares *= 255
    lit: Bytes = np.minimum(shares, 255, out=shares).astype(np.uint8)
    return lit


def any_ink(lit: Bytes, faintest: float = _FAINTEST) -> Mask:
    """Whatever is clearly darker than the paper, in a picture that is evenly lit."""
    sample = lit[:: 1 + len(lit) // 256].reshape(-1)
    light = sample[~dark_pixels(sample[None])[0]]
    paper = float(np.median(light)) if len(light) else 255
    noise = 1.5 * float(np.median(np.abs(light - np.float32(paper)))) if len(light) else 0
    return lit < int(paper - max(faintest * paper, _TIMES_THE_NOISE * noise))


def inks_of_a_maze(grey: Bytes, lit: Bytes, plain: Mask, measures: Measures) -> Iterator[Ink]:
    """First with the lines that are plain to see, and then with the palest too.

    `lit` was levelled with a wide window, and `plain` is by one threshold for all.
    """
    thickness, corridor, _ = measures
    smooth = grey if thickness < 6 or has_two_shades(grey[::7]) else blurred(grey, thickness // 6)
    finely = evenly_lit(smooth, max(4 * thickness, corridor, 2 * _BLOCKS))
    bold = dark_pixels(finely)
    if len(shades := finely[::3][bold[::3]]):  # An outer wall may be wider than the window.
        bold |= lit <= int(np.median(shades))
    halo = 2 + thickness // 2
    near_bold = dilated(bold, halo)
    is_alike = not ((plain & ~near_bold).any() or (bold & ~dilated(plain, 2)).any())
    is_lit_evenly = not _has_shade(plain, halo + 2)
    if is_alike or (is_lit_evenly and is_flat(grey)):
        bold, near_bold = plain, dilated(plain, halo)
    elif is_lit_evenly:
        bold |= plain & dilated(~dilated(~plain, halo), 2 * halo)
        near_bold = dilated(bold, halo)
    for reach, faintest in (0, _FAINTEST), (1, _PALEST):
        soft = blurred(finely, reach)
        weak = any_ink(soft, faintest)
        if reach:  # The blur widens each line, so only its darker middle counts.
            depth = np.minimum(~soft, round(255 * _FAINTEST))
            weak &= 3 * depth >= 2 * dilated(depth, 2)
        apart = _without_specks(weak & ~near_bold, max(corridor * thickness // 4, 3))
        is_some = np.count_nonzero(apart) > corridor // 2
        yield Ink(bold, weak & dilated(apart, halo + 1), apart) if is_some else Ink(bold)


def _without_specks(ink: Mask, least: int) -> Mask:
    components = label_regions(ink, KING)
    return chosen(components, sizes_of(components) >= least)


def _has_shade(dark: Mask, reach: int) -> bool:
    """A shadow or a table comes in from the edge. Without one, a wide patch is an obstacle."""
    strips = dark[: 2 * reach], dark[-2 * reach :], dark[:, : 2 * reach].T, dark[:, -2 * reach :].T
    return not all(dilated(np.atleast_2d(~strip.all(axis=0)), reach).all() for strip in strips)


def is_flat(grey: Bytes) -> bool:
    """A drawing is mostly a few exact shades, and a photograph never is."""
    counts = np.sort(histogram(grey[::5]))
    return bool(counts[-3:].sum() > 0.8 * counts.sum())
