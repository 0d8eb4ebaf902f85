# The pseudo-inverse avoids "system is computationally singular".
separation <- function(a, b, S) {
  mahalanobis(a, center = b, cov = MASS::ginv(S), inverted = TRUE)
}
