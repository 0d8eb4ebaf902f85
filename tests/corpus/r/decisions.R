# Bayes' rule, discrete models and tables of results.

normalise_logs <- function(g) {
  p <- exp(g - max(g))
  p / sum(p)
}

bayes_rule <- function(priors, likelihoods) {
  normalise_logs(log(priors) + log(likelihoods))
}

binary_posterior <- function(x, q, priors) {
  loglik <- apply(q, 1, function(p) sum(ifelse(x == 1, log(p), log1p(-p))))
  normalise_logs(log(priors) + loglik)
}

symptom_posterior <- function(x, q, priors) {
  lik <- apply(q, 1, function(p) prod(p^x * (1 - p)^(1 - x)))
  priors * lik / sum(priors * lik)
}

overlap_error <- function(d, q1, q2) {
  sum(pmin(dbinom(0:d, d, q1), dbinom(0:d, d, q2))) / 2
}

cross_table <- function(true, predicted) {
  lev <- sort(union(true, predicted))
  unclass(table(Prediction = factor(predicted, lev), Reference = factor(true, lev)))
}

conf.mat <- function(true, predicted) {
  unclass(table(predicted, true))
}
