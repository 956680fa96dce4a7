import numpy as np
import pytest

from helpers.labs.chapters.manifolds import LAB, route, survey
from helpers.labs.session import Session


def text(**values):
    return Session(LAB).answer({"event": "start", "values": values})["text"]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({}, "Isomap recovers"),
        ({"method": "MDS"}, "does not recover"),
        ({"method": "MDS", "bend": 0}, "R² is 1.00"),
        ({"neighbours": 4}, "pieces"),
        ({"neighbours": 120}, "does not recover"),
        ({"height": 1}, "does not recover"),
        ({"height": 1, "bend": 0}, "does not recover"),
        ({"height": 1, "ink": "solid strip"}, "Isomap recovers"),
    ],
)
def test_what_the_chapter_promises(values, words):
    assert words in text(**values)


@pytest.mark.parametrize("neighbours", [12, 24, 120, 239])
def test_the_route_that_is_drawn_is_a_shortest_one(neighbours):
    graph, lengths, _ = survey("solid strip", 3, 100, neighbours)
    stops = route(graph, lengths, 0, 239)
    assert (stops[0], stops[-1]) == (0, 239)
    assert np.isclose(graph[stops[:-1], stops[1:]].sum(), lengths[0, 239], rtol=1e-4)


@pytest.mark.parametrize("signs", [(-1, 1), (1, -1), (-1, -1)])
@pytest.mark.parametrize(
    "values", [{}, {"height": 1}, {"method": "MDS", "height": 1, "ink": "solid strip"}]
)
def test_the_picture_does_not_depend_on_the_signs_that_lapack_picks(values, signs, monkeypatch):
    eigh, svd = np.linalg.eigh, np.linalg.svd

    def flipped_eigh(matrix):
        spread, directions = eigh(matrix)
        return spread, directions * np.resize(signs, len(spread)).astype(directions.dtype)

    def flipped_svd(matrix):
        left, sizes, right = svd(matrix)
        return left * signs, sizes, (right.T * signs).T

    def drawn():
        survey.cache_clear()
        return Session(LAB).answer({"event": "start", "values": values})

    usual = drawn()
    monkeypatch.setattr(np.linalg, "eigh", flipped_eigh)
    monkeypatch.setattr(np.linalg, "svd", flipped_svd)
    assert drawn() == usual
