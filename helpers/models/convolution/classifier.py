"""Classify small grey images with fixed filters, pooling and one ridge solve."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels, chunks, in_blocks
from helpers.models.base import (
    Classifier,
    check_count,
    check_number,
    check_square_fits,
    choose,
)
from helpers.models.convolution.deskewing import upright
from helpers.models.convolution.filter_banks import FILTER_BANKS, FilterBank
from helpers.models.convolution.image_rows import as_images
from helpers.models.convolution.layers import GRID, conv_features
from helpers.models.least_squares import StreamingRidge

CHUNK_ROWS = 2048
BLOCK_PIXELS = 16 * 28 * 28  # the maps of this many pixels stay in the processor's cache
SAMPLE_IMAGES = 2000


@dataclass(eq=False, repr=False)
class ConvFeatureClassifier(Classifier):
    """One convolutional layer that is never trained, read by ridge regression.

    X holds flattened grey images. Beyond X as floats and the labels, fitting takes the same
    memory however many images there are: about 50 MB with 64 filters, growing as their square.

    Args:
        n_filters: each gives 25 features.
        deskew: stand each image upright and centre it sideways first. This helps with handwriting
            on a background of 0, and harms a task in which slant or position tells classes apart.
        filters: "k-means", "random", or a function (images, count, size, rng) -> filters.
        filter_size: in pixels; by default a quarter of the shorter side, from 3 to 9.
        alpha: the ridge penalty.
        image_shape: (height, width); square images need none.
        random_state: seeds the filters.

    Attributes:
        filters_: of shape (n_filters, size, size).
        weights_, intercept_: the class scores are `transform(X) @ weights_ + intercept_`.
    """

    n_filters: int = 64
    deskew: bool = False
    filters: str | FilterBank = "k-means"
    filter_size: int | None = None
    alpha: float = 0.1
    image_shape: tuple[int, int] | None = None
    random_state: int | None = 0

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Make the filters from a sample of the images, then read all the images once."""
        images, alpha = as_images(X, self.image_shape), check_number("alpha", self.alpha)
        filters, ridge = self._make_filters(images), StreamingRidge()
        for rows in chunks(len(X), CHUNK_ROWS):
            one_hot = y[rows, None] == np.arange(len(classes))
            ridge.add(self._features(images[rows], filters), one_hot)
        self.weights_, self.intercept_ = ridge.solve(alpha)
        self.filters_ = filters

    def transform(self, X: ArrayLike) -> Array:
        """Return the pooled features, a row for each image."""
        return self._features(self._fitted_images(X), self.filters_)

    def fit_transform(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Fit, and return the pooled features of the same images."""
        return self.fit(X, y).transform(X)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        features = TransformerTags(preserves_dtype=["float32"])
        return replace(super().__sklearn_tags__(), transformer_tags=features)

    def decision_function(self, X: ArrayLike) -> Array:
        """Return a score for each class, (n, classes); with two, the second's lead, (n,)."""
        scores = in_blocks(self._scores, self._fitted_images(X), CHUNK_ROWS)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the highest score."""
        images = self._fitted_images(X)
        return self.classes_[in_blocks(lambda B: self._scores(B).argmax(1), images, CHUNK_ROWS)]

    def _make_filters(self, images: Array) -> Array:
        count, side = check_count("n_filters", self.n_filters), min(images.shape[1:])
        check_square_fits(GRID**2 * count, bytes_per_entry=16, advice="Use fewer filters.")
        size = min(max(side // 4, 3), 9) if self.filter_size is None else self.filter_size
        if check_count("filter_size", size, least=2) > side:
            raise ValueError(
                f"A filter of {size} pixels does not fit images of {images.shape[1:]}."
            )
        bank = choose("filters", self.filters, FILTER_BANKS)
        rng = np.random.default_rng(self.random_state)
        sample = images[rng.choice(len(images), min(len(images), SAMPLE_IMAGES), replace=False)]
        filters = np.asarray(bank(self._prepared(sample), count, size, rng), dtype=np.float32)
        if filters.shape != (count, size, size):
            raise ValueError(f"The filters need shape {(count, size, size)}, not {filters.shape}.")
        # Images on another scale, such as 0..255, then give the same features.
        return filters / (float(np.abs(sample).max()) or 1.0)

    def _fitted_images(self, X: ArrayLike) -> Array:
        return as_images(self._check_fitted_input(X), self.image_shape)

    def _prepared(self, images: Array) -> Array:
        images = images.astype(np.float32, copy=False)
        return in_blocks(upright, images, 256) if self.deskew else images

    def _features(self, images: Array, filters: Array) -> Array:
        block = max(1, BLOCK_PIXELS // images[0].size)
        return in_blocks(lambda B: conv_features(B, filters), self._prepared(images), block)

    def _scores(self, images: Array) -> Array:
        return self._features(images, self.filters_) @ self.weights_ + self.intercept_
