import importlib
import pkgutil

import pytest

from fuzz import parsers


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(parsers.__path__)])
def test_each_fuzzing_harness_holds_for_its_seeds(name):
    harness = importlib.import_module(f"fuzz.parsers.{name}")
    assert harness.SEEDS
    for seed in harness.SEEDS:
        harness.check(seed)
