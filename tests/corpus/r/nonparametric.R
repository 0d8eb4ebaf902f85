# Histograms, windows and neighbours.

sq_dist <- function(X, x) colSums((t(X) - x)^2)

bin_density <- function(values, edges) {
  cell <- findInterval(values, edges, rightmost.closed = TRUE)
  tabulate(cell, length(edges) - 1) / length(values) / diff(edges)
}

hist.density <- function(values, edges) {
  cell <- cut(values, edges, labels = FALSE, include.lowest = TRUE)
  tabulate(cell, length(edges) - 1) / (length(values) * diff(edges))
}

minkowski_dist <- function(a, b, p) {
  gap <- abs(a - b)
  top <- max(gap)
  if (top == 0 || is.infinite(p)) top else top * sum((gap / top)^p)^(1 / p)
}

dknn <- function(X, x, k) {
  d <- ncol(X)
  r2 <- sort(sq_dist(X, x), partial = k)[k]
  exp(log(k / nrow(X)) + lgamma(d / 2 + 1) - d / 2 * log(pi * r2))
}

naive.estimator <- function(X, x, h) {
  inside <- colSums(abs(t(X) - x) > h) == 0
  sum(inside) / (2 * nrow(X) * h)
}

log.kde <- function(X, x, h) {
  K <- exp(-sq_dist(X, x) / (2 * h^2))
  log(mean(K)) - ncol(X) * log(sqrt(2 * pi) * h)
}

kernel_posterior <- function(X, y, Q, h) {
  do.call(rbind, lapply(seq_len(nrow(Q)), function(i) {
    d2 <- sq_dist(X, Q[i, ])
    mass <- as.vector(rowsum(exp((min(d2) - d2) / (2 * h^2)), y))
    mass / sum(mass)
  }))
}

kda.prob <- function(X, y, Q, h) {
  P <- matrix(0, nrow(Q), max(y))
  for (i in 1:nrow(Q)) {
    K <- exp(colSums(dnorm(t(X), Q[i, ], h, log = TRUE)))
    for (j in 1:max(y)) P[i, j] <- mean(y == j) * mean(K[y == j])
  }
  P
}

knn.prob <- function(X, y, Q, k) {
  P <- matrix(0, nrow(Q), max(y))
  for (i in 1:nrow(Q)) {
    near <- which(rank(sq_dist(X, Q[i, ]), ties.method = "first") < k)
    P[i, ] <- tabulate(y[near], max(y)) / length(near)
  }
  P
}

knn_cv <- function(X, y, k) {
  D <- as.matrix(dist(X))
  vapply(seq_along(y), function(i) {
    votes <- tabulate(y[-i][order(D[i, -i])[seq_len(k)]])
    max(which(votes == max(votes)))
  }, integer(1))
}
