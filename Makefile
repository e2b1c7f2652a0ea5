# Each target makes its own environment in .venv. Choose the interpreter with PYTHON=python3.12.
PYTHON ?= python3
BIN := .venv/bin
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
BENCHMARKS ?= learners convergence preferences real_data geometry reader sweeps open_questions proofs pages course load room memory

.PHONY: run test sweep lint bench docs pictures font

run: .venv/app-installed
	$(BIN)/lsr $(FLAGS)

test: .venv/dev-installed
	$(ONE_THREAD) $(BIN)/python -m pytest -n 2 --dist loadfile

# The tests that are too slow for every run, among them the sweep over all pages and random settings.
sweep: .venv/dev-installed
	$(ONE_THREAD) $(BIN)/python -m pytest -n 2 -m long

# Only this target needs Node.
lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	$(BIN)/python -m tools.browser_types
	npx tsc
	npx prettier --check "lsr/**/*.{js,ts,css,json}"

bench: .venv/dev-installed
	for name in $(BENCHMARKS); do \
		$(ONE_THREAD) $(BIN)/python -m benchmarks.$$name || exit 1; \
	done

docs: .venv/dev-installed
	$(BIN)/python -m tools.settings_table
	$(BIN)/python -m tools.exercise_notebook
	$(BIN)/python -m lsr.proofs.document > docs/proofs.md

pictures: .venv/dev-installed
	$(BIN)/python -m tools.pictures

font: .venv/dev-installed
	$(BIN)/python -m pip install --quiet ziamath fonttools brotli
	$(BIN)/python -m tools.math_font

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@ .venv/app-installed

node_modules/.package-lock.json: package.json
	npm install --no-audit --no-fund
	touch $@
