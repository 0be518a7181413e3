PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: help run test test-models test-install lint format protos bench pins programs

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

run: $(VENV)/.installed ## Serve the example case, and print its assessed chart
	@$(BIN)/proofchart serve --load examples/quayside/case.yaml

test: $(VENV)/.installed-dev programs ## Run the tests, on real gRPC, SQLite and Redis
	$(BIN)/pytest $(ARGS)

test-models: $(VENV)/.installed-dev ## Run the tests that download and run the real models
	$(BIN)/pytest -m models --timeout 900 $(ARGS)

test-install: $(BIN)/python ## Install from a wheel and from git elsewhere, and run the example
	sh scripts/check_install.sh

lint: $(VENV)/.installed-dev ## Check style, types, imports, protos and stubs
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/buf lint protos
	$(BIN)/buf format --diff --exit-code protos
	$(BIN)/python scripts/generate_stubs.py --check

format: $(VENV)/.installed-dev ## Format the code and the protos
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet
	$(BIN)/buf format --write protos

protos: $(VENV)/.installed-dev ## Generate the Python stubs from protos/
	$(BIN)/python scripts/generate_stubs.py

bench: $(VENV)/.installed-dev programs ## Measure speed against the floor; STRICT=1 fails on a miss
	$(BIN)/python -m benchmarks $(if $(STRICT),--strict) $(ARGS)

pins: $(VENV)/.installed-dev ## Pin every dependency in constraints.txt; ARGS=--upgrade renews them
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-annotate --no-header pyproject.toml --output-file constraints.txt $(ARGS)

programs:
	@sh scripts/obtain.sh redis-server redis-server redis redis redis-server
	@sh scripts/obtain.sh tesseract tesseract-ocr tesseract tesseract tesseract

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Proofchart needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/.installed
