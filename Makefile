PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)
# The tests start hundreds of processes, and without bytecode each would compile its imports anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test en checks wheel

install: $(VENV)/installed

$(VENV)/installed: setup.cfg setup.py constraints.txt $(wildcard lexnorm/native/*.?pp)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[test]'
	touch $@

run: install
	$(BIN)/luigi --module pipeline FullExperiment --workers 2

# Trains the built-in model again, and puts it in its place.
en: install
	$(BIN)/luigi --module pipeline FullExperiment --experiment en --workers 2
	rm -rf lexnorm/builtin/en
	cp -RL work/en/model lexnorm/builtin/en

# The wheel's check keeps only one core busy, so it runs beside the others.
test: install
	$(MAKE) --jobs 2 --output-sync checks wheel

checks:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2

wheel:
	.ci/check-wheel
