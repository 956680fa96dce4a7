"""nbval ignores pictures, so the data that the charts draw is tested here."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from helpers import plots
from helpers.palette import FAMILY


@pytest.fixture
def ax():
    return plots.figure("A title")[1]


def test_curves_draw_the_mean_and_the_range_in_the_family_colour(ax):
    plots.curves(ax, [0, 1], {"net": [[1, 2], [3, 8]]}, ["network"])
    assert list(ax.lines[0].get_ydata()) == [2, 5]
    assert ax.lines[0].get_color() == FAMILY["network"]
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {1, 2, 3, 8}


def test_dots_show_every_seed_and_the_mean(ax):
    plots.dots(ax, {"a": [1, 2, 6]})
    assert list(ax.collections[0].get_offsets()[:, 0]) == [1, 2, 6]
    assert ax.collections[1].get_segments()[0][0, 0] == 3


def test_confusion_counts_agree_with_scikit_learn(ax):
    truth, guess = np.random.default_rng(0).integers(3, size=(2, 200))
    plots.confusion(ax, truth, guess)
    assert [int(t.get_text()) for t in ax.texts] == list(confusion_matrix(truth, guess).flat)


def test_images_keep_their_order_and_orientation():
    images = np.random.default_rng(0).random((3, 16))
    axes = plots.image_grid("A title", {"row": images}, [list("abc")]).axes
    assert np.array_equal(axes[2].images[0].get_array(), images[2].reshape(4, 4))
    assert axes[2].get_title() == "c"


def test_the_boundary_has_row_zero_lowest_and_classes_differ_in_marker(ax):
    plots.boundary(ax, np.eye(2), (0, 1, 0, 1))
    plots.scatter_classes(ax, np.eye(2), np.array([0, 1]))
    first, second = (points.get_paths()[0].vertices for points in ax.collections)
    assert ax.images[0].origin == "lower" and len(first) != len(second)


def test_a_log_axis_has_plain_labels_and_a_reference_line_lies_at_its_value(ax):
    plots.log_axis(ax, "y", [0.5, 20, 10_000])
    plots.reference_line(ax, "y", 3, "floor")
    plots.reference_line(ax, "x", 7)
    assert (ax.get_xscale(), ax.get_yscale()) == ("linear", "log")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["0.5", "20", "10,000"]
    assert (ax.lines[0].get_ydata()[0], ax.lines[1].get_xdata()[0]) == (3, 7)
    assert (ax.texts[0].get_text(), ax.texts[0].xy[1]) == ("floor", 3)
