# Each target makes its own environment in .venv. Choose the interpreter with PYTHON=python3.12.
PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= learners real_data geometry reader pages load memory

.PHONY: run test lint bench pictures

run: .venv/app-installed
	$(BIN)/lsr $(FLAGS)

test: .venv/dev-installed
	$(BIN)/python -m pytest -n 2 --dist loadfile

# Only this target needs Node.
lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint .

bench: .venv/dev-installed
	for name in $(BENCHMARKS); do \
		OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.$$name || exit 1; \
	done

pictures: .venv/dev-installed
	$(BIN)/python -m tools.pictures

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
