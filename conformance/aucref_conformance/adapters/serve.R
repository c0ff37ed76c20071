# The protocol's loop, for the bundled R adapters. `operations` is a named list of functions.
serve <- function(declaration, operations) {
  loadNamespace("jsonlite")
  send <- function(message) {
    cat(jsonlite::toJSON(message, auto_unbox = TRUE), "\n", sep = "")
    flush(stdout())
  }
  digits <- function(x) sprintf("%.17g", as.numeric(x))  # toJSON would round to 4 places
  send(c(list(protocol = 1, operations = names(operations)), declaration))
  operations$echo <- function(request) request$scores
  input <- file("stdin", "r")
  while (length(line <- readLines(input, n = 1)) > 0) {
    send(tryCatch({
      request <- jsonlite::fromJSON(line)
      request$scores <- structure(as.numeric(request$scores), dim = dim(request$scores))
      request$max_fpr <- as.numeric(request$max_fpr)
      value <- suppressMessages(suppressWarnings(operations[[request$operation]](request)))
      list(value = if (is.list(value)) lapply(value, digits) else digits(value))
    }, error = function(error) list(error = conditionMessage(error))))
  }
}
