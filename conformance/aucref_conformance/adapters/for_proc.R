# pROC with direction = "<", or with --default, the direction that it picks from the medians.
script <- gsub("~+~", " ", grep("^--file=", commandArgs(), value = TRUE), fixed = TRUE)
source(file.path(dirname(sub("^--file=", "", script)), "serve.R"))

direction <- if ("--default" %in% commandArgs(TRUE)) "auto" else "<"
name <- if (direction == "auto") "pROC (default)" else 'pROC (direction="<")'
version <- getNamespaceVersion("pROC")[[1]]

fit <- function(request) {
  pROC::roc(request$labels, request$scores, levels = c(0, 1), direction = direction)
}
# Given an infinite score, roc() returns NaN in place of a curve.
on_curve <- function(measure) function(request) {
  curve <- fit(request)
  if (inherits(curve, "roc")) measure(curve, request) else curve
}

serve(list(name = name, version = version, partial = "raw", averages = "ovo_macro"), list(
  auc = on_curve(function(curve, request) pROC::auc(curve)),
  curve = on_curve(function(curve, request) {
    list(fpr = rev(1 - curve$specificities), tpr = rev(curve$sensitivities))
  }),
  partial = on_curve(function(curve, request) {
    pROC::auc(curve, partial.auc = c(1, 1 - request$max_fpr))
  }),
  multiclass = function(request) {
    classes <- seq_len(ncol(request$scores)) - 1
    colnames(request$scores) <- classes
    # Given a matrix it never picks a direction, and its default is the usual one.
    pROC::multiclass.roc(factor(request$labels, classes), request$scores)$auc
  },
  delong = on_curve(function(curve, request) pROC::var(curve, method = "delong"))
))
