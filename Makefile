PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# Tests import torch in many new processes, which is several times slower without bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all install lint test bench programs

all: $(INSTALLED)
	$(BIN)/sciread release --out bundle

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[bench,cluster,demo,dev,paper]'
	touch $@

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint programs
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The tests of the Space drive Chromium, some re-save sheets with LibreOffice, and R's metafor reads exported tables.
programs:
	@if command -v chromium >/dev/null && command -v soffice >/dev/null \
		&& Rscript -e 'library(metafor)' >/dev/null 2>&1; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		export DEBIAN_FRONTEND=noninteractive; install="apt-get install -y -qq --no-install-recommends"; \
		apt-get update -qq && $$install chromium libreoffice-calc fonts-liberation \
		&& { $$install r-cran-metafor || echo "The tests that need R's metafor will be skipped."; }; \
	else echo "Some tests are skipped until you run: apt install chromium libreoffice-calc r-cran-metafor"; fi

bench: $(INSTALLED)
	@test -d "$$SCIREAD_DATA" || { echo "Set SCIREAD_DATA to the folder of real data: see docs/development.md"; exit 1; }
	@set -e; for script in $(filter-out %/fetch_data.py,$(wildcard benchmarks/*.py)); do echo; echo "## $$script"; echo; $(BIN)/python $$script; done
