"""Tells ink from paper in a grey picture."""

import numpy as np
from PIL import Image

from gridwalk.model.arrays import Bytes, Mask

# With less contrast than this, a picture is one shade with noise on it.
_LEAST_CONTRAST = 24
# Lighting is measured in this many patches a side.
_PATCHES = 12
# A sharper change from one patch to the next is the edge of an obstacle.
_STEEPEST_SHADOW = 0.25


def dark_pixels(grey: Bytes) -> Mask:
    """Those below the midpoint of the two classes of Otsu's method (1979)."""
    counts = np.array(Image.fromarray(grey).histogram(), float)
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


def evenly_lit(grey: Bytes) -> Bytes:
    """Each pixel against the brightest paper near it, which takes a shadow off a photograph."""
    brightest = grey
    for axis, side in enumerate(grey.shape):
        brightest = np.maximum.reduceat(brightest, range(0, side, -(-side // _PATCHES)), axis)
    steps = [np.abs(np.diff(np.log(brightest + 1.0), axis=axis)).max(initial=0) for axis in (0, 1)]
    if max(steps) > _STEEPEST_SHADOW:
        return grey
    size = grey.shape[1], grey.shape[0]
    paper = np.asarray(Image.fromarray(brightest).resize(size, Image.Resampling.BILINEAR))
    levelled: Bytes = np.minimum(grey.astype(np.uint16) * 255 // paper.clip(1), 255).astype("u1")
    return levelled
