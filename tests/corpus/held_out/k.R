# Class probabilities under normal classes with a common covariance.
membership <- function(x, grouping, newdata) {
  origin <- colMeans(x)
  x <- sweep(x, 2, origin)
  newdata <- sweep(newdata, 2, origin)
  g <- factor(grouping)
  counts <- tabulate(g)
  means <- rowsum(x, g) / counts
  within <- x - means[as.integer(g), , drop = FALSE]
  root <- qr.R(qr(within / sqrt(nrow(x)), tol = 0))
  zm <- backsolve(root, t(means), transpose = TRUE)
  zq <- backsolve(root, t(newdata), transpose = TRUE)
  score <- matrix(0, nrow(newdata), nlevels(g))
  for (j in seq_len(nlevels(g))) {
    score[, j] <- log(counts[j]) - colSums((zq - zm[, j])^2) / 2
  }
  p <- exp(score - apply(score, 1, max))
  p / rowSums(p)
}
