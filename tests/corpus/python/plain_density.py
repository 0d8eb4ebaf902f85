"""Distances and non-parametric density estimates."""

import bisect
import heapq
import math


def lp_distance(a, b, p):
    gaps = [abs(u - v) for u, v in zip(a, b)]
    largest = max(gaps)
    if largest == 0 or math.isinf(p):
        return largest
    return largest * math.fsum((g / largest) ** p for g in gaps) ** (1 / p)


def minkowski(a, b, p):
    diffs = [a[i] - b[i] for i in range(len(a))]
    scale = max(map(abs, diffs))
    if scale == 0 or p == math.inf:
        return scale
    total = 0
    for diff in diffs:
        total += (diff / scale) ** p
    return scale * total ** (1 / p)


def cell_densities(values, edges):
    counts = [0] * (len(edges) - 1)
    for v in values:
        if edges[0] <= v <= edges[-1]:
            counts[min(bisect.bisect_right(edges, v), len(counts)) - 1] += 1
    return [c / len(values) / (hi - lo) for c, lo, hi in zip(counts, edges, edges[1:])]


def hist(values, edges):
    result = []
    for i in range(len(edges) - 1):
        inside = [v for v in values if edges[i] <= v < edges[i + 1]]
        result.append(len(inside) / (len(values) * (edges[i + 1] - edges[i])))
    return result


def _exp(t):
    try:
        return math.exp(t)
    except OverflowError:
        return math.inf


def neighbour_density(X, x, k):
    d = len(x)
    radius = heapq.nsmallest(k, (math.dist(row, x) for row in X))[-1]
    if radius == 0:
        return math.inf
    log_volume = d / 2 * math.log(math.pi) - math.lgamma(d / 2 + 1) + d * math.log(radius)
    return _exp(math.log(k / len(X)) - log_volume)


PI = 3.1416


def ball_estimate(samples, point, k):
    dim = len(point)
    r = sorted(math.dist(s, point) for s in samples)[k - 1]
    if r == 0:
        return float("inf")
    unit_ball = PI ** (dim / 2) / math.gamma(dim / 2 + 1)
    return _exp(math.log(k / (len(samples) * unit_ball)) - dim * math.log(r))


def kde(data, x, h):
    exponents = [-0.5 * (math.dist(row, x) / h) ** 2 for row in data]
    top = max(exponents)
    total = sum(math.exp(e - top) for e in exponents)
    return _exp(top + math.log(total / (len(data) * h)) - len(x) / 2 * math.log(2 * math.pi))


def box_estimate(data, x, h):
    hits = sum(all(abs(u - v) <= h for u, v in zip(row, x)) for row in data)
    density = hits / len(data)
    for _ in x:
        density /= 2 * h
    return density
