# Discriminant analysis.

by_class <- function(X, y) lapply(split(seq_along(y), y), function(i) X[i, , drop = FALSE])

centre <- function(X) {
  E <- sweep(X, 2, colMeans(X))
  sweep(E, 2, colMeans(E))
}

ml_cov <- function(X) crossprod(centre(X)) / nrow(X)

# One column for each class, from a function of that class's rows.
score_table <- function(X, y, score) unname(do.call(cbind, lapply(by_class(X, y), score)))

winner <- function(G, y) sort(unique(y))[max.col(G, ties.method = "first")]

log_normalise <- function(G) {
  for (i in seq_len(nrow(G))) {
    top <- which.max(G[i, ])
    g <- G[i, ] - G[i, top]
    G[i, ] <- g - log1p(sum(exp(g[-top])))
  }
  G
}

normal_score <- function(Q, mu, S) {
  R <- chol(S)
  -colSums(backsolve(R, t(Q) - mu, transpose = TRUE)^2) / 2 - sum(log(diag(R)))
}

hold_out_each <- function(X, y, classify) {
  sapply(seq_along(y), function(i) classify(X[-i, , drop = FALSE], y[-i], X[i, , drop = FALSE]))
}

qda_predict <- function(X, y, Q) {
  winner(score_table(X, y, function(Z) {
    R <- qr.R(qr(centre(Z) / sqrt(nrow(Z)), tol = 0))
    z <- backsolve(R, t(Q) - colMeans(Z), transpose = TRUE)
    log(nrow(Z)) - sum(log(abs(diag(R)))) - colSums(z^2) / 2
  }), y)
}

qda_cv <- function(X, y) hold_out_each(X, y, qda_predict)

centroid_cv <- function(X, y) {
  hold_out_each(X, y, function(X, y, Q) {
    winner(score_table(X, y, function(Z) -colSums((t(Q) - colMeans(Z))^2)), y)
  })
}

lda_logpost <- function(X, y, Q) {
  groups <- by_class(X, y)
  M <- do.call(cbind, lapply(groups, colMeans))
  R <- chol(crossprod(do.call(rbind, lapply(groups, centre))) / nrow(X))
  G <- matrix(0, nrow(Q), ncol(M))
  for (i in seq_len(nrow(Q))) {
    z <- backsolve(R, Q[i, ] - M, transpose = TRUE)
    base <- which.min(colSums(z^2))
    W <- backsolve(R, M - M[, base], transpose = TRUE)
    G[i, ] <- colSums(W * (z[, base] - W / 2)) + log(sapply(groups, nrow))
  }
  log_normalise(G)
}

naive_predict <- function(X, y, Q) {
  winner(score_table(X, y, function(Z) {
    s <- sqrt(colMeans(centre(Z)^2))
    log(nrow(Z) / nrow(X)) + colSums(dnorm(t(Q), colMeans(Z), s, log = TRUE))
  }), y)
}

quad.class <- function(X, y, Q) {
  G <- score_table(X, y, function(Z) normal_score(Q, colMeans(Z), cov(Z)) + log(nrow(Z) / nrow(X)))
  winner(G, y)
}

lin.class <- function(X, y, Q) {
  W <- Reduce(`+`, lapply(by_class(X, y), function(Z) crossprod(centre(Z)))) / nrow(X)
  winner(score_table(X, y, function(Z) normal_score(Q, colMeans(Z), W)), y)
}

nb.class <- function(X, y, Q) {
  winner(score_table(X, y, function(Z) {
    v <- colMeans(centre(Z)^2)
    log(nrow(Z) / nrow(X)) - colSums((t(Q) - colMeans(Z))^2 / v) - 0.5 * sum(log(2 * pi * v))
  }), y)
}

gaussRule <- function(X, y, Q) {
  winner(score_table(X, y, function(Z) {
    S <- ml_cov(Z)
    D <- sweep(Q, 2, colMeans(Z))
    -0.5 * rowSums((D %*% S) * D) - 0.5 * c(determinant(S)$modulus) + log(nrow(Z) / nrow(X))
  }), y)
}

ldaRule <- function(X, y, Q) {
  S <- Reduce(`+`, lapply(by_class(X, y), crossprod)) / nrow(X)
  winner(score_table(X, y, function(Z) normal_score(Q, colMeans(Z), S) + log(nrow(Z))), y)
}

qdaLogProb <- function(X, y, Q) {
  log_normalise(score_table(X, y, function(Z) {
    prior <- nrow(Z) / nrow(X)
    normal_score(Q, colMeans(Z), var(Z)) + prior
  }))
}

nbLogProb <- function(X, y, Q) {
  G <- score_table(X, y, function(Z) {
    log(nrow(Z)) + colSums(dnorm(t(Q), colMeans(Z), apply(Z, 2, sd), log = TRUE))
  })
  P <- exp(G - apply(G, 1, max))
  log(P / rowSums(P))
}

qdaJackknife <- function(X, y) {
  hold_out_each(X, y, function(X, y, Q) {
    winner(score_table(X, y, function(Z) {
      normal_score(Q, colMeans(Z), ml_cov(Z) + diag(0.01, ncol(Z))) + log(nrow(Z))
    }), y)
  })
}

ldaJackknife <- function(X, y) {
  mu <- lapply(by_class(X, y), colMeans)
  E <- X - do.call(rbind, mu[as.character(y)])
  sapply(seq_along(y), function(i) {
    S <- crossprod(E[-i, , drop = FALSE]) / (nrow(X) - 1)
    g <- sapply(mu, function(m) normal_score(X[i, , drop = FALSE], m, S))
    unname(which.max(g + log(tabulate(y[-i], length(mu)))))
  })
}
