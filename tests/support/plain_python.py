# Put before a script, this makes importing the project's packages fail, as it would for a reader.
WITHOUT_OUR_PACKAGES = """\
__import__("sys").modules.update(checked_pages=None, rsquared=None, rsquared_book=None)
"""
