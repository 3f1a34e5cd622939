PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

demo: demo.duckdb
	$(BIN)/sqlmine rules receipts --db demo.duckdb --min-count 150 --min-confidence 0.4

test: lint
	$(BIN)/python -m compileall -q sqlmine  # for the many tests that start a command
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make bench TOPICS="itemsets trees" runs some of benchmarks/topics.
bench: .venv/has-bench
	$(BIN)/python -m compileall -q sqlmine  # as an install does
	$(BIN)/python -m benchmarks $(TOPICS)

demo.duckdb: demo/store_receipts.py | .venv/has-demo
	$(BIN)/python demo/store_receipts.py $@

.PRECIOUS: .venv/has-%
.venv/has-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
