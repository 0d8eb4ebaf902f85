"""What the figures plot, read back from matplotlib and checked without hahmo's formulas."""

from itertools import pairwise
from math import comb, dist, exp, fsum, log, pi, sqrt
from statistics import NormalDist, fmean

import pytest
from pytest import approx

from hahmo.companion.figures import FIGURES
from hahmo.companion.figures.sheet import drawn

pytest.importorskip("matplotlib")


def frames(id):
    """Yield the axes of each frame."""
    for scene in FIGURES[id].scenes():
        with drawn(scene.drawing) as sheet:
            axes = sheet.axes
        yield axes


def points(line):
    return [tuple(x) for x in line.get_xydata().tolist()]


def named(axes, label):
    [line] = [line for line in axes.lines if line.get_label() == label]
    return points(line)


def marks(axes, marker, large=False):
    lines = [line for line in axes.lines if line.get_marker() == marker]
    return [x for line in lines if (line.get_markersize() > 10) == large for x in points(line)]


def binomial(k, d, q):
    return comb(d, k) * q**k * (1 - q) ** (d - k)


def test_the_boundary_of_4_2_follows_the_prior():
    assert list(FIGURES["fig-4.2"].scenes())[FIGURES["fig-4.2"].start].label.endswith("= 0.6")
    for tenths, (top, bottom) in zip(range(1, 10), frames("fig-4.2"), strict=True):
        boundary = 0.5 + log(tenths / (10 - tenths))
        for axes in top, bottom:
            assert [x for x, _ in named(axes, "boundary")] == approx([boundary] * 2)
        for x, posterior in points(bottom.lines[0]):
            assert posterior == approx(1 / (1 + exp(x - boundary)))
        for x, density in points(top.lines[1]):
            assert density == approx(NormalDist(1, 1).pdf(x))


@pytest.mark.parametrize(("id", "a", "b", "c"), [("fig-4.3", 1, 0, 1), ("fig-4.4", 2, 0.9, 1)])
def test_regions_and_ellipses_follow_the_mahalanobis_distance(id, a, b, c):
    def distance(x, mean):
        u, v = x[0] - mean[0], x[1] - mean[1]
        return (c * u * u - 2 * b * u * v + a * v * v) / (a * c - b * b)

    [[axes]] = frames(id)
    means = [(-2, -1), (2, -1), (0, 2)]
    assert_tiled(axes, means, distance)
    for mean, ellipse in zip(means, axes.lines[1:6:2], strict=True):
        assert [distance(x, mean) for x in points(ellipse)] == approx([1] * 145)


def assert_tiled(axes, sites, distance):
    """Each polygon is nearest to its own site, and together they have the area of the box."""
    area = 0
    for site, polygon in zip(sites, axes.patches, strict=True):
        corners = polygon.get_xy().tolist()
        for x in corners:
            assert distance(x, site) == approx(min(distance(x, other) for other in sites))
        area += fsum(p[0] * q[1] - p[1] * q[0] for p, q in pairwise(corners)) / 2
    assert area == approx(axes.viewLim.width * axes.viewLim.height)


def test_the_cells_of_5_3_are_voronoi_cells():
    [[axes]] = frames("fig-5.3")
    assert_tiled(axes, marks(axes, "o") + marks(axes, "^"), dist)


def test_the_curve_of_4_6_is_the_overlap_of_two_binomial_laws():
    [[axes]] = frames("fig-4.6")
    curve = points(axes.lines[-1])
    assert [d for d, _ in curve] == list(range(1, 301))
    for d, (_, error) in enumerate(curve, 1):
        overlap = fsum(min(binomial(k, d, 0.3), binomial(k, d, 0.2)) for k in range(d + 1))
        assert error == approx(overlap / 2)


def test_the_half_threshold_is_best_at_three_features():
    [[axes]] = frames("fig-binomial-errors")
    errors = [error for _, error in named(axes, "threshold at half of d")]
    for d, error in enumerate(errors, 1):
        wrong = [binomial(k, d, 0.2 if 2 * k > d else 0.3) for k in range(d + 1)]
        assert error == approx(fsum(wrong) / 2)
    assert min(errors) == errors[2] == approx(111 / 250)


def test_the_bars_of_5_1_count_the_samples():
    [[axes]] = frames("fig-5.1")
    samples = [x for x, _ in named(axes, "samples")]
    counts = [sum(0 <= x - bar.get_x() < 1 for x in samples) for bar in axes.patches]
    assert sum(counts) == 80
    assert [80 * bar.get_height() for bar in axes.patches] == approx(counts)


def test_each_width_gives_the_average_of_its_windows():
    id = "fig-parzen-width"
    for scene, [axes] in zip(FIGURES[id].scenes(), frames(id), strict=True):
        h = float(scene.label.removeprefix("h = "))
        windows = [NormalDist(x, h) for x, _ in named(axes, "samples")]
        for x, p in named(axes, "estimate")[::10]:
            assert p == approx(fmean(window.pdf(x) for window in windows))
            assert p < axes.get_ylim()[1]


def test_the_dots_are_the_nearest_neighbour_errors_of_normal_classes_and_lie_in_the_band():
    [[axes]] = frames("fig-cover-hart")
    for bayes, bound in named(axes, "upper bound"):
        assert bound == approx(2 * bayes * (1 - bayes))
    dots = named(axes, "two normal classes")
    assert len(dots) == 12
    for bayes, nearest in dots:
        first, second = NormalDist(), NormalDist(-2 * NormalDist().inv_cdf(bayes))
        densities = [(first.pdf(k / 20), second.pdf(k / 20)) for k in range(-200, 340)]
        assert nearest == approx(fsum(p * q / (p + q) for p, q in densities) / 20, abs=1e-6)
        assert bayes - 1e-6 <= nearest <= 2 * bayes * (1 - bayes) + 1e-6


def test_the_lines_of_6_3_are_those_of_the_notes():
    [[axes]] = frames("fig-6.3")
    perceptron, squares = named(axes, "perceptron"), named(axes, "least squares")
    assert [-x + 7 * y for x, y in perceptron] == approx([1, 1])
    assert [x + 9 * y for x, y in squares] == approx([0, 0])
    for line in perceptron, squares:
        assert sorted(x for x, _ in line) == list(axes.get_xlim())


def test_the_perceptron_takes_the_steps_of_the_notes():
    steps = [((1, 1, 1), [(1, -1), (1, -2), (2, -2)]), ((-2, -3, 6), [(2, 1)]), ((-1, -1, 7), [])]
    for ((w0, w1, w2), wrong), [axes] in zip(steps, frames("fig-perceptron-steps"), strict=True):
        assert named(axes, "wrong") == wrong
        assert [w0 + w1 * x + w2 * y for x, y in points(axes.lines[2])] == approx([0, 0])


def test_the_marks_of_8_1_are_the_two_minima():
    [[line, axes]] = frames("fig-8.1")
    xs, J = [x for x, _ in points(line.lines[0])], dict(points(axes.lines[0]))
    for m in range(1, 60):
        assert J[m] == approx(fsum((x - fmean(D)) ** 2 for D in (xs[:m], xs[m:]) for x in D))
    assert [m for m in range(2, 59) if J[m - 1] > J[m] < J[m + 1]] == [20, 40]
    assert (marks(axes, "^"), marks(axes, "o")) == ([(20, J[20])], [(40, min(J.values()))])


def test_k_means_alternates_its_two_moves_until_nothing_changes():
    seen = []
    for step, [axes] in enumerate(frames("fig-k-means-steps")):
        clusters = [marks(axes, marker) for marker in "o^s"]
        centres = [marks(axes, marker, large=True)[0] for marker in "o^s"]
        for cluster, centre in zip(clusters, centres, strict=True):
            if step % 2:
                assert centre == approx(tuple(map(fmean, zip(*cluster, strict=True))))
            else:
                assert all(min(centres, key=lambda c: dist(c, x)) == centre for x in cluster)
        seen.append(clusters)
    assert seen[-1] == seen[-2] != seen[0]


def test_k_means_misses_the_classes_of_8_2():
    [grid] = frames("fig-8.2")
    for truth, found in grid[:2], grid[2:]:
        assert len(set(marks(truth, "^")) ^ set(marks(found, "^"))) > 25
        assert all(truth.viewLim.contains(*x) for x in marks(truth, "o") + marks(truth, "^"))


def test_em_climbs_from_the_likelihood_of_its_start_to_the_true_means():
    (first, _), *_, (final, progress) = frames("fig-em-steps")
    samples = [x for marker in "o^x" for x in marks(first, marker)]
    means = [marks(first, marker, large=True)[0] for marker in "o^"]
    heights = [height for _, height in points(progress.lines[0])]
    densities = [fmean(exp(-(dist(x, m) ** 2) / 2) / (2 * pi) for m in means) for x in samples]
    assert heights[0] == approx(fsum(map(log, densities)))
    assert heights == sorted(heights)
    for marker, mean in ("o", (-1, -1)), ("^", (2, 1)):
        assert dist(marks(final, marker, large=True)[0], mean) < 3 * 1.5 / sqrt(50)
