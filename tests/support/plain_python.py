# Put before a script, this makes importing the project's packages fail, as it would for a reader.
WITHOUT_OUR_PACKAGES = "import sys; sys.modules.update(checked_pages=None, rsquared=None, rsquared_book=None); del sys\n"
