"""A class name means one thing."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("bridge", "rules_core", "testkit", "benchmark")


def shared_class_names(files):
    """Return each name that several classes have, with where they are."""
    places = defaultdict(list)
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(f"{file}:{node.lineno}")
    return {name: found for name, found in places.items() if len(found) > 1}


def test_no_two_classes_of_the_source_share_a_name():
    assert shared_class_names(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")) == {}


def test_a_shared_name_is_found_even_inside_another_class(tmp_path):
    first, second = tmp_path / "first.py", tmp_path / "second.py"
    first.write_text("class Shield: ...\nclass Sword: ...\n")
    second.write_text("class Rack:\n    class Sword: ...\n")
    assert shared_class_names([first, second]) == {"Sword": [f"{first}:2", f"{second}:2"]}
