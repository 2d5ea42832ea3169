PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: serve build accept test lint test-install offline bench oracles requirements runtime

serve: runtime
	$(BIN)/mkdocs serve

build: runtime
	$(BIN)/mkdocs build --strict

accept: $(INSTALLED)
	$(BIN)/python -m checked_pages accept

test: lint build
	$(BIN)/pytest -n auto --dist loadfile --site=site -m "not install"

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Apart from `test`, because it downloads every dependency again.
test-install: $(INSTALLED)
	$(BIN)/pytest -m install

offline: $(INSTALLED)
	$(BIN)/rsquared-book offline --out dist

# PARTS="gate own-data" runs only those; docs/benchmarks.md lists them.
bench: build
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(PARTS)

oracles:
	Rscript tests/oracles/regenerate.R
	Rscript tests/oracles/own_data.R

# Add UPGRADE=--upgrade to move the pins to the newest versions.
requirements: $(INSTALLED)
	echo "-e .[test]" | $(BIN)/uv pip compile - $(UPGRADE) --quiet --universal --no-annotate \
		--python-version 3.11 --custom-compile-command "make requirements" -o requirements.txt

# The book builds without the browser runtime, so only CI insists on it.
runtime: $(INSTALLED)
ifeq ($(CI),true)
	$(BIN)/rsquared-book runtime
else
	@command -v npm >/dev/null && $(BIN)/rsquared-book runtime \
		|| echo "Going on without Python in the browser, which needs npm and a network."
endif

$(INSTALLED): requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
