# Normal densities and mixtures.

log_dmvnorm <- function(X, mean, sigma) {
  R <- chol(sigma)
  z <- backsolve(R, t(X) - mean, transpose = TRUE)
  -colSums(z^2) / 2 - sum(log(diag(R))) - length(mean) * log(2 * pi) / 2
}

log_sum_exp <- function(v) max(v) + log(sum(exp(v - max(v))))

dmvn <- function(x, mean, cov) exp(log_dmvnorm(rbind(x, deparse.level = 0), mean, cov))

ldnorm <- function(x, mu, Omega) {
  U <- chol(Omega)
  sum(log(diag(U))) + sum(dnorm(U %*% (x - mu), log = TRUE))
}

sample_cov <- function(X) {
  if (nrow(X) == 1) return(matrix(0, ncol(X), ncol(X)))
  cov(X)
}

outlier_score <- function(a, b, cov) mahalanobis(a, b, cov)

component_probs <- function(x, means, covs, priors) {
  g <- sapply(seq_along(priors), function(j) log_dmvnorm(t(x), means[j, ], covs[[j]]))
  p <- exp(g - max(g))
  p / sum(p)
}

dmixture_log <- function(x, weights, means, covs) {
  log_sum_exp(vapply(
    which(weights > 0),
    function(j) log(weights[j]) + log_dmvnorm(t(x), means[j, ], covs[[j]]),
    numeric(1)
  ))
}

mix.loglik <- function(x, lambda, mu, sigma) {
  terms <- numeric(length(lambda))
  for (j in seq_along(lambda)) {
    L <- t(chol(sigma[[j]]))
    z <- forwardsolve(L, x - mu[j, ])
    terms[j] <- log(lambda[j]) - sum(log(diag(L))) - sum(z * z) / 2
  }
  log_sum_exp(terms) - length(x) / 2 * log(2 * 3.14159)
}

e_step <- function(X, weights, means, covs) {
  L <- matrix(0, nrow(X), length(weights))
  for (j in seq_along(weights)) {
    L[, j] <- log(weights[j]) + log_dmvnorm(X, means[j, ], covs[[j]])
  }
  L <- L - apply(L, 1, max)
  L - log(rowSums(exp(L)))
}

em_once <- function(X, weights, means, covs) {
  L <- e_step(X, weights, means, covs)
  for (j in which(weights > 0)) {
    origin <- X[which.max(L[, j]), ]
    fit <- cov.wt(sweep(X, 2, origin), wt = exp(L[, j] - max(L[, j])), method = "ML")
    means[j, ] <- origin + fit$center
    covs[[j]] <- fit$cov
  }
  list(weights = colMeans(exp(L)), means = means, covs = covs)
}

update_mixture <- function(X, weights, means, covs) {
  L <- e_step(X, weights, means, covs)
  for (j in which(weights > 0)) {
    r <- exp(L[, j] - log_sum_exp(L[, j]))
    means[j, ] <- colSums(r * X)
    covs[[j]] <- diag(colSums(r * sweep(X, 2, means[j, ])^2), ncol(X))
  }
  list(colMeans(exp(L)), means, covs)
}
