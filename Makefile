PYTHON ?= python3
PREFIX ?= /usr/local
XLIB ?= auto
VENV := .venv
BIN := $(VENV)/bin
NEED := sh .ci/need-packages

.PHONY: play test quick lint bench screenshots install uninstall check-install

play: $(VENV)/.play
ifneq ($(DISPLAY),)
	$(BIN)/xmines -cellsize 32
else
	@$(NEED) demo
	@$(BIN)/python -m tests.demo build/xmines.png
endif

test: lint
	@$(NEED) demo quick test
	$(BIN)/pytest -q -n auto --dist worksteal

quick: $(VENV)/.dev
	@$(NEED) quick
	$(BIN)/pytest -q -n auto --dist worksteal --quick

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/circles.py

bench: $(VENV)/.dev
	@$(NEED) demo bench
	@$(BIN)/pip install --quiet --editable '.[bench]'
	@$(BIN)/python -m tests.bench $(ONLY)

screenshots: $(VENV)/.play
	@$(NEED) demo screenshots
	$(BIN)/python -m tests.screenshots

install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)
install uninstall: export XLIB := $(XLIB)
install uninstall:
	@$(PYTHON) .ci/install.py $@

check-install: $(VENV)/.dev
	@$(NEED) demo quick test installers
	@$(BIN)/pip install --quiet --editable '.[installers]'
	$(BIN)/pytest -v tests/install_matrix.py

$(BIN)/pip:
	@PYTHON=$(PYTHON) $(NEED) venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.play
