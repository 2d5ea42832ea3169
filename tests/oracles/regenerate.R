# Writes pages/NAME.json from pages/NAME.R, for the named pages or for all of them.
#   Rscript tests/oracles/regenerate.R [NAME ...]
source("tests/oracles/common.R")

folder <- "tests/oracles/pages"
names <- commandArgs(trailingOnly = TRUE)
if (!length(names)) names <- sub("\\.R$", "", list.files(folder, "\\.R$"))
for (name in names) {
  expected <- character(0)
  source(file.path(folder, paste0(name, ".R")), local = new.env())
  json <- c("[", paste(expected, collapse = ",\n"), "]")
  writeLines(json, file.path(folder, paste0(name, ".json")))
}
