import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import mlmetrics as mm


def test_importing_and_computing_load_no_heavy_library():
    program = (
        "import sys, mlmetrics as mm; mm.roc_auc([0, 1], [2, 3]); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "mlmetrics" in loaded
    heavy = {"plotnine", "matplotlib", "sklearn", "scipy", "jinja2", "narwhals"}
    assert not heavy & set(loaded)


def test_the_public_names_are_all_that_shows():
    assert set(dir(mm)) == {*mm.__all__, "datasets", "explore", "plots"}
    assert all(getattr(mm, name).__doc__ for name in dir(mm))
    with pytest.raises(AttributeError, match="has no attribute 'auc'"):
        mm.auc  # noqa: B018


def test_the_wheel_has_the_version_of_the_package():
    builder = WheelBuilder(str(Path(__file__).parents[2]))
    assert builder.metadata.version == mm.__version__


def test_help_shows_signatures_that_fit_on_a_few_lines():
    for module in mm, mm.plots, mm.explore:
        for name in module.__all__:
            if inspect.isfunction(function := getattr(module, name)):
                signature = inspect.signature(function)
                assert len(str(signature)) < 30 + 50 * len(signature.parameters), name


def test_imports_run_one_way():
    layers = [
        {"_core"},
        {"metrics", "datasets"},
        {"decisions", "uncertainty", "validation"},
        {"plots", "explore"},
        {"_report"},
    ]
    height = {folder: i for i, layer in enumerate(layers) for folder in layer}
    package = Path(mm.__file__).parent
    for path in package.glob("*/**/*.py"):
        own = path.relative_to(package).parts[0]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and not node.level:
                for name in node.names:
                    top, folder, *_ = f"{node.module}.{name.name}".split(".")
                    assert top != "mlmetrics" or height[folder] <= height[own], path
