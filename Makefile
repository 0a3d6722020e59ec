PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench snapshots pictures

run: .venv/.run
	@$(BIN)/linreg $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -q -n 2 $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Compiled first, as an installed copy is, even where Python is told to write no bytecode.
bench: .venv/.bench
	$(BIN)/python -m compileall -q linreg_core tui
	$(BIN)/python -m tests.benchmarks $(ARGS)

snapshots: .venv/.dev
	$(BIN)/pytest -q tests/snapshots --snapshot-update

pictures: .venv/.dev
	$(BIN)/python -m tests.manual

$(BIN)/python:
	$(PYTHON) -m venv .venv

EXTRAS_dev := [all,dev]
EXTRAS_bench := [all,dev,bench]

.venv/.run .venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS_$*)"
	$(BIN)/python -m compileall -q linreg_core tui
	@touch $@
