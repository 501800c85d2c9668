PYTHON ?= python3
BIN := .venv/bin
# Django's own commands need a data folder, and must not touch a real one.
SCRATCH := SHISUI_DATA=$(CURDIR)/.venv/scratch DJANGO_SETTINGS_MODULE=shisui.site.settings
CATALOGS := $(shell find src -name '*.po')

.PHONY: fuzz fuzz-parsers fuzz-api demo bench test check migrations translations pins

demo: .venv/installed .venv/translated
	$(BIN)/shisui demo $(ARGS)

test: .venv/installed-dev .venv/translated
	$(BIN)/pytest $(ARGS)

bench: .venv/installed-dev .venv/translated
	$(BIN)/python -m bench $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/django-admin makemigrations --check --dry-run
	$(SCRATCH) $(BIN)/python .ci/check_translations.py

# The tools stay off the usual path, as schemathesis would load itself into every run of pytest.
FUZZ := PYTHONPATH=$(CURDIR)/.venv/fuzz $(BIN)/python -m
PARSERS ?= $(basename $(notdir $(wildcard fuzz/parsers/*.py)))
CPU_SECONDS ?= 25
EXAMPLES ?= 20
fuzz: fuzz-parsers fuzz-api

fuzz-parsers: .venv/installed-fuzz
	status=0; for name in $(PARSERS); do $(FUZZ) fuzz.run $$name $(CPU_SECONDS) || status=1; done; exit $$status

fuzz-api: .venv/installed-fuzz .venv/translated
	unshare --map-root-user --net sh -c 'ip link set lo up && $(FUZZ) fuzz.api $(EXAMPLES)'

migrations: .venv/installed-dev
	$(SCRATCH) $(BIN)/django-admin makemigrations --no-header $(ARGS)
	$(BIN)/ruff format --quiet src/shisui/apps/*/migrations
	$(BIN)/ruff check --quiet --fix src/shisui/apps/*/migrations

# Adds new strings to the catalogs, which needs gettext. ARGS may name one folder, such as src/shisui/apps/search.
translations: .venv/installed-dev
	$(BIN)/python .ci/engine_messages.py
	for folder in $(or $(ARGS),$(dir $(shell find src/shisui/site src/shisui/apps -name locale))); do \
		(cd $$folder && $(CURDIR)/$(BIN)/django-admin makemessages -l zh_Hans --no-location --no-obsolete --no-wrap) || exit 1; \
	done

# Needs uv, which can pin for every system and Python version at once.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) --group build -o requirements/run.txt
	$(PIN) --group build --group dev -c requirements/run.txt -o requirements/dev.txt
	$(filter-out pyproject.toml,$(PIN)) --group fuzz -c requirements/dev.txt -o requirements/fuzz.txt

.venv/installed: pyproject.toml requirements/run.txt
	@$(PYTHON) -c 'import sys; sys.exit("Shisui needs Python 3.11 or later; try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements/run.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

.venv/installed-dev: .venv/installed requirements/dev.txt
	$(BIN)/pip install --quiet -r requirements/dev.txt
	touch $@

.venv/installed-fuzz: .venv/installed requirements/fuzz.txt
	$(BIN)/pip install --quiet --upgrade --target .venv/fuzz -r requirements/fuzz.txt
	touch $@

.venv/translated: .venv/installed $(CATALOGS)
	$(BIN)/python hatch_build.py
	touch $@
