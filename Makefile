# Needs only Python 3.11+ and make. Every target sets up .venv first.
PYTHON ?= python3
PAGE ?= 0_start/01_tour.ipynb
BIN := .venv/bin

.PHONY: demo lab test lint export outputs docs bench

.venv/.ready: settings.ini setup.py pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[lab,dask,parquet,igraph,dev]"
	touch $@

demo: .venv/.ready  ## find the groups of a real and a planted graph; pictures go to out/
	$(BIN)/python scripts/demo.py out

lab: .venv/.ready  ## open the tour in JupyterLab, or the notebook named in PAGE
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab --allow-root --ServerApp.root_dir=nbs \
		--LabApp.default_url=/lab/tree/$(PAGE)

test: .venv/.ready  ## run every notebook, test and docstring example
	PATH="$(CURDIR)/$(BIN):$$PATH" pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal

lint: .venv/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

export: .venv/.ready  ## write sbm_nb/ from the notebooks; export alone would leave orphans
	find sbm_nb -name '*.py' -delete
	$(BIN)/nbdev-export
	$(BIN)/nbdev-clean

outputs: export  ## refresh the stored outputs of the notebooks named in NBS, or of all
	PATH="$(CURDIR)/$(BIN):$$PATH" python scripts/refresh.py \
		$(or $(NBS),$(wildcard nbs/*.ipynb nbs/*/*.ipynb))
	$(BIN)/nbdev-clean

docs: .venv/.ready  ## build the site in _docs/, and check each page in a browser
	$(BIN)/python -m pip install --quiet --editable ".[docs]"
	$(BIN)/python scripts/site/build.py

bench: .venv/.ready  ## time everything beside the peers, and refresh the benchmark notebook
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	set -e; for script in $$(grep -l '^    main(' benchmarks/*.py); do $(BIN)/python $$script; done
	$(MAKE) outputs NBS=nbs/8_experiments/05_benchmarks.ipynb
