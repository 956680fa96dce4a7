"""Images stored as rows."""

from math import isqrt

import numpy as np

from helpers.arrays import Array
from helpers.models.base import check_count


def as_images(X: Array, image_shape: tuple[int, int] | None) -> Array:
    """View (n, d) rows as (n, height, width) images, which are square unless a shape is given."""
    shape = (isqrt(X.shape[1]),) * 2 if image_shape is None else image_shape
    if np.shape(shape) != (2,):
        raise ValueError(f"image_shape must be (height, width) of a grey image, not {shape!r}.")
    height, width = (check_count("Each side in image_shape", side) for side in shape)
    if height * width != X.shape[1]:
        raise ValueError(
            f"Rows of {X.shape[1]} pixels are not {height} × {width} images. "
            "Give their image_shape=(height, width)."
        )
    return X.reshape(len(X), height, width)
