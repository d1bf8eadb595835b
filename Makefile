# Each target sets up what it needs, from Python 3.11 or newer.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint schema pins

demo: .venv/installed
	$(BIN)/pawl demo --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --quiet $(ARGS)

lint schema: export PAWL_DATA_DIR := .venv/pawl-data
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pawl makemigrations --check --dry-run
	$(BIN)/pawl spectacular --validate --fail-on-warn | diff docs/openapi.yaml - || { echo "Run: make schema"; exit 1; }

schema: .venv/installed
	$(BIN)/pawl spectacular --file docs/openapi.yaml

pins: $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml sdk/pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml sdk/pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]" --editable sdk
	touch $@ .venv/installed
