# Gaussian classifier with independent features.
decide <- function(train, cl, test) {
  classes <- sort(unique(cl))
  scores <- matrix(NA_real_, nrow(test), length(classes))
  for (j in seq_along(classes)) {
    part <- train[cl == classes[j], , drop = FALSE]
    mu <- colMeans(part)
    s <- sqrt(colMeans(sweep(part, 2, mu)^2))
    z <- scale(test, center = mu, scale = s)
    scores[, j] <- rowSums(dnorm(z, log = TRUE)) + log(mean(cl == classes[j]))
  }
  classes[apply(scores, 1, which.max)]
}
