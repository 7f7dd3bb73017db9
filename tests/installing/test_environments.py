"""pip, conda, Binder and Colab install the same course, with all that it imports."""

import ast
import re
import shlex
import sys
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]


def by_name(lines):
    return {canonicalize_name(each.name): each for each in map(Requirement, lines)}


NEEDED = by_name(PYPROJECT["project"]["dependencies"])


def test_binder_has_a_real_copy_of_the_environment():
    copy = ROOT / "binder" / "environment.yml"
    assert not copy.is_symlink()
    assert copy.read_bytes() == (ROOT / "environment.yml").read_bytes()


def test_conda_pins_a_version_that_pip_allows_of_everything():
    *conda, from_pypi = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    lines = [re.sub("-base|-core", "", line) for line in [*conda, *from_pypi["pip"]]]
    assert [line for line in lines if "==" not in line] == ["python=3.12", "pip"]
    pins = dict(line.split("==") for line in lines if "==" in line)
    for name, requirement in NEEDED.items():
        if not requirement.marker:  # those are for PyPI's wheels
            assert pins[name] in requirement.specifier, name


def test_no_jupyterlab_is_allowed_beyond_the_series_that_is_tested():
    tested = Version(version("jupyterlab"))
    assert f"{tested.major}.{tested.minor + 1}" not in NEEDED["jupyterlab"].specifier
    assert f"{tested.major + 1}" not in NEEDED["jupyterlab"].specifier


def test_colab_gets_what_it_lacks_in_the_versions_that_pip_installs():
    guide = (ROOT / "docs" / "install.md").read_text("utf-8")
    (listed,) = re.findall(r"%pip install --no-deps (.*) git\+", guide)
    lacking = ["chardet", "fsrs", "latex2mathml"]
    assert by_name(shlex.split(listed)) == {name: NEEDED[name] for name in lacking}


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def declared_for(path):
    """What every install has, and the extras of the few parts that may use one."""
    if path.startswith("tests/"):
        lines = [line for extra in EXTRAS.values() for line in extra]
        return NEEDED | by_name([*lines, *PYPROJECT["dependency-groups"]["dev"]])
    parts = {"hub/": "hub", "lessons_lib/tools/site/": "site", "/refresh.py": "author"}
    lines = [line for part, extra in parts.items() if part in path for line in EXTRAS[extra]]
    return NEEDED | by_name(lines)


@pytest.mark.parametrize("folder", ["lessons_lib", "notebooks/py", "hub", "tests"])
def test_every_package_that_is_imported_is_declared(folder):
    packages = packages_distributions()
    used = {
        (path.relative_to(ROOT).as_posix(), module)
        for path in (ROOT / folder).rglob("*.py")
        for module in imports_in(path)
        if module in packages.keys() - {"lessons_lib", "tests", *sys.stdlib_module_names}
    }
    assert used
    undeclared = [
        (path, module)
        for path, module in sorted(used)
        if declared_for(path).keys().isdisjoint(map(canonicalize_name, packages[module]))
    ]
    assert undeclared == []
