# Linear weights by least squares.
fit_weights <- function(A, b) {
  drop(solve(t(A) %*% A) %*% t(A) %*% b)
}
