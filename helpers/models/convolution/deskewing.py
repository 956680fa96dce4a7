"""Stand slanted images upright."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from helpers.arrays import Array, in_blocks
from helpers.models.base import check_features
from helpers.models.convolution.image_rows import as_images

STEEPEST = 1.5  # columns per row; a nearly flat stroke would otherwise be sheared out of the frame


def upright(images: Array) -> Array:
    """Slide the rows of each (h, w) image sideways until its ink is centred and does not lean."""
    _, height, width = images.shape
    ink = images.clip(0)
    ink /= ink.sum(axis=(1, 2), keepdims=True).clip(1e-12)  # each pixel's share of the ink
    in_row = ink.sum(axis=2)  # (n, h)
    moment = ink @ (np.arange(width, dtype=ink.dtype) - width // 2)  # (n, h)
    rows = np.arange(height) - (in_row @ np.arange(height))[:, None]  # from the centre of mass
    slant = np.vecdot(moment, rows) / np.vecdot(in_row, rows**2).clip(1e-6)  # covariance / variance
    off_centre = moment.sum(axis=1)
    return slide_rows(images, off_centre[:, None] + slant.clip(-STEEPEST, STEEPEST)[:, None] * rows)


def slide_rows(images: Array, shifts: Array) -> Array:
    """Move each row left by its (n, h) shift, interpolating; paper comes in at the edges."""
    n, height, width = images.shape
    shifts = shifts.clip(-width, width)
    whole = np.floor(shifts).astype(int)
    part = (shifts - whole).astype(images.dtype)[..., None]
    padded = np.pad(images, ((0, 0), (0, 0), (width, width + 1)))
    windows = sliding_window_view(padded, width + 1, axis=2)
    moved = windows[np.arange(n)[:, None], np.arange(height), whole + width]
    return moved[..., :-1] + part * np.diff(moved)


def deskew(X: ArrayLike, image_shape: tuple[int, int] | None = None) -> Array:
    """Return flattened images stood upright. Paper must be 0, and ink positive.

    `image_shape` is (height, width), and may be left out for square images.
    """
    images = as_images(check_features(X), image_shape)
    return in_blocks(upright, images, 256).reshape(len(images), -1)
