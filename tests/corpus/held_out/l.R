# Leave-one-out predictions of the minimum distance classifier.
held_out <- function(X, y) {
  sapply(seq_len(nrow(X)), function(i) {
    offsets <- sweep(X[-i, , drop = FALSE], 2, X[i, ])
    rest <- y[-i]
    classes <- sort(unique(rest))
    d2 <- sapply(classes, function(k) sum(colMeans(offsets[rest == k, , drop = FALSE])^2))
    classes[which.min(d2)]
  })
}
