# Load the subject, then evaluate each request, a program, and reply in JSON. See process.py.
# Nothing here is global, so the subject can neither remove nor mask it.
local(envir = new.env(parent = baseenv()), {
  jit <- compiler::enableJIT(0) # compiling the driver would take longer than it saves
  mailbox <- Sys.getenv("HAHMO_MAILBOX")
  file <- Sys.getenv("HAHMO_SOURCE")
  options(device = function(...) grDevices::pdf(NULL))

  quoted <- function(text) {
    text <- substr(iconv(text, "UTF-8", "UTF-8", sub = "byte"), 1, 400)
    paste0('"', gsub('(["\\\\])', "\\\\\\1", text), '"')
  }
  listed <- function(items) paste0("[", paste(items, collapse = ","), "]")

  # Matrices and data frames go by rows, and d x d x c arrays by pages.
  encoded <- function(x) {
    if (isS4(x) && length(dim(x)) == 2) x <- as.matrix(x)
    room <<- room - max(1, length(x))
    if (room < 0) stop("the result has over 100000 numbers")
    if (is.factor(x)) x <- as.character(x)
    if (is.complex(x) && isTRUE(all(Im(x) == 0))) x <- Re(x)
    if (is.data.frame(x)) {
      rows <- lapply(seq_len(nrow(x)), function(i) unname(lapply(x, `[`, i)))
      return(encoded(rows))
    }
    if (is.list(x)) {
      x <- unclass(x)
      items <- vapply(x, encoded, "")
      keys <- names(x)
      if (!length(keys) || !all(nzchar(keys)) || anyDuplicated(keys)) return(listed(items))
      return(paste0("{", paste0(quoted(keys), ":", items, collapse = ","), "}"))
    }
    if (is.numeric(x) || is.logical(x)) {
      items <- sub("Inf", "Infinity", sub("NA", "NaN", sprintf("%.16e", as.double(x))))
    } else if (is.atomic(x) && length(x)) {
      items <- quoted(as.character(x))
    } else {
      return(quoted(class(x)[1]))
    }
    by_rows <- function(page) listed(apply(page, 1, listed))
    if (length(dim(x)) < 2 || !length(x)) return(if (length(x) == 1) items else listed(items))
    pages <- array(items, c(dim(x)[1:2], prod(dim(x)[-(1:2)])))
    if (length(dim(x)) == 2) apply(pages, 3, by_rows) else listed(apply(pages, 3, by_rows))
  }

  reply <- function(result) {
    room <<- 100000
    text <- tryCatch(
      paste0('{"result":', encoded(suppressWarnings(result)), "}"),
      error = function(e) paste0('{"error":', quoted(paste("Error:", conditionMessage(e)[1])), "}")
    )
    writeBin(charToRaw(text), file.path(mailbox, "reply.draft"))
    file.rename(file.path(mailbox, "reply.draft"), file.path(mailbox, "reply"))
  }

  parsed <- function(path) {
    lines <- sub("^\xef\xbb\xbf", "", readLines(path, warn = FALSE), useBytes = TRUE)
    Encoding(lines) <- "unknown"
    lines[!validUTF8(lines)] <- iconv(lines[!validUTF8(lines)], "latin1", "UTF-8")
    parse(text = lines, keep.source = FALSE)
  }

  is_call_of <- function(step, names) is.call(step) && deparse(step[[1]])[1] %in% names

  # Run the file, past any work that fails. Return the names that it assigns.
  load_file <- function() {
    helpers <- attach(NULL, name = "hahmo")
    helpers$source <- function(path, local = FALSE, ...) {
      if (isTRUE(local)) local <- parent.frame()
      beside <- file.path(dirname(file), path)
      source(if (file.exists(beside)) beside else path, local, ...)
    }
    helpers$q <- helpers$quit <- function(...) stop("quit while loading")
    steps <- as.list(parsed(file))
    for (step in steps) {
      tryCatch(eval(step, globalenv()), error = function(e) {
        if (is_call_of(step, c("library", "source"))) stop(e)
      })
      setwd(file.path(mailbox, "work"))
    }
    rm("q", "quit", envir = helpers)
    assigning <- Filter(function(step) is_call_of(step, c("<-", "=", "<<-")), steps)
    unique(vapply(assigning, function(step) deparse(step[[2]])[1], ""))
  }

  # The parameters of the function asked for, or else of each that the file defines.
  functions <- function(name) {
    own <- if (nzchar(file)) load_file()
    found <- mget(as.character(own), globalenv(), ifnotfound = list(NULL))
    if (nzchar(name)) {
      found <- list(eval(str2lang(name), globalenv()))
      names(found) <- name
      # A file that lacks `cov` must not pass on the strength of the library's.
      is_own <- exists(all.vars(str2lang(name))[1], globalenv(), inherits = FALSE)
      if (nzchar(file) && !is_own) found <- list()
    }
    lapply(Filter(is.function, found), function(f) as.list(names(formals(args(f)))))
  }

  evaluated <- function(program) {
    compiler::enableJIT(jit)
    on.exit(compiler::enableJIT(0))
    eval(program, new.env(parent = globalenv()))
  }

  room <- 0
  reply(functions(Sys.getenv("HAHMO_NAME")))
  request <- file.path(mailbox, "request")
  repeat {
    pause <- 0.0002
    while (!file.exists(request)) Sys.sleep(pause <- min(pause * 1.1, 0.02))
    lines <- readLines(request, warn = FALSE, encoding = "UTF-8")
    file.remove(request)
    reply(evaluated(parse(text = lines, keep.source = FALSE)))
  }
})
