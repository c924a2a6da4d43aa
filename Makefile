PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo ui test test-fast docs lint wheel

demo: demo/glotforge.toml
	$(BIN)/glotforge run -w demo

ui: demo/glotforge.toml
	$(BIN)/glotforge ui -w demo

# One thread a worker: PyTorch processes that share cores slow each other far more than twofold.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -q --numprocesses 2 --dist worksteal

test: $(INSTALLED)
	$(PYTEST)

test-fast: $(INSTALLED)
	$(PYTEST) --ignore tests/e2e

docs: $(INSTALLED)
	$(BIN)/python docs/generate.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(INSTALLED)
	.ci/wheel

demo/glotforge.toml: | $(INSTALLED)
	$(BIN)/glotforge init demo --profile sample

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "glotforge needs Python 3.11 to 3.14. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@# Its dependencies would downgrade chardet, and the test needs none that is not here.
	$(BIN)/pip install --quiet --constraint constraints.txt --no-deps lm-eval
	touch $@
