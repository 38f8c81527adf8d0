PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest

.PHONY: run install test test-lowest lint docs screenshots

run: .venv/.run
	@$(BIN)/factorum

# pipx keeps a copy of its own, and adds its folder of commands to the PATH of new terminals.
install: | $(BIN)/pip
	$(BIN)/pip install --quiet pipx
	$(BIN)/pipx install --force .
	$(BIN)/pipx ensurepath

test: .venv/.test
	$(BIN)/pytest -n auto --dist worksteal

# Each dependency at the lowest version that pyproject.toml allows. The snapshots are of the newest, and the tests of
# the rules use no library but msgspec, which the tests of the saves try harder.
test-lowest: .venv/.dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable ".[test]"
	$(LOWEST)/bin/pytest -n auto --dist worksteal --ignore tests/core --ignore tests/stories/test_snapshots.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.test
	$(BIN)/python -m docs.generate

screenshots: .venv/.dev
	$(BIN)/python -m screenshots.shoot
	$(BIN)/python -m screenshots.browser

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
