# Least squares and clustering.

shortest_fit <- function(A, b) {
  size <- apply(abs(A), 2, max)
  w <- numeric(ncol(A))
  used <- order(size, decreasing = TRUE)[seq_len(sum(size > 0))]
  if (length(used) == 0) return(w)
  size <- size[used]
  s <- svd(sweep(A[, used, drop = FALSE], 2, size, "/"))
  keep <- s$d > max(dim(A)) * .Machine$double.eps * s$d[1]
  V <- s$v[, keep, drop = FALSE]
  z <- crossprod(s$u[, keep, drop = FALSE], b) / s$d[keep]
  if (sum(keep) == length(used)) {
    w[used] <- V %*% z / size
  } else {
    f <- qr(V * size, LAPACK = TRUE)
    w[used] <- qr.Q(f) %*% backsolve(qr.R(f), z[f$pivot], transpose = TRUE)
  }
  w
}

pinv.solve <- function(A, b, tol = 1e-8) {
  s <- svd(A)
  drop(s$v %*% (ifelse(s$d > tol, 1 / s$d, 0) * crossprod(s$u, b)))
}

my.kmeans <- function(X, centers, iter.max = 500) {
  cluster <- integer(nrow(X))
  for (iter in 1:iter.max) {
    D <- outer(rowSums(X^2), rowSums(centers^2), "+") - 2 * tcrossprod(X, centers)
    nearest <- apply(D, 1, which.min)
    if (all(nearest == cluster)) break
    cluster <- nearest
    for (j in unique(cluster)) centers[j, ] <- colMeans(X[cluster == j, , drop = FALSE])
  }
  centers
}
