"""What a release offered keeps working: its names, arguments, commands and examples.

released.json lists each released signature. A later one may add optional arguments.
An entry changes only together with its upgrade step in CHANGELOG.md.
"""

import dataclasses
import inspect
import json
from functools import reduce
from pathlib import Path

import pytest

import mlmetrics as mm
import tasks

RELEASED = json.loads(Path(__file__).with_name("released.json").read_bytes())


def find(name):
    return reduce(getattr, name.split("."), mm)


def arguments(function):
    """Give the arguments that may go by position, then the others, with defaults."""
    found = inspect.signature(function).parameters.values()
    return [
        {
            p.name: None if p.default is p.empty else repr(p.default)
            for p in found
            if p.kind is kind
        }
        for kind in (
            inspect.Parameter.POSITIONAL_OR_KEYWORD,
            inspect.Parameter.KEYWORD_ONLY,
        )
    ]


@pytest.mark.parametrize("name", RELEASED["calls"])
def test_a_released_call_still_means_the_same(name):
    was_positional, was_keyword = RELEASED["calls"][name]
    positional, keyword = arguments(find(name))
    assert list(positional)[: len(was_positional)] == list(was_positional)
    was, now = was_positional | was_keyword, positional | keyword
    assert set(was) <= set(now)
    for argument, default in now.items():
        if argument not in was:
            assert default is not None, f"{argument} is new, so it needs a default"
        elif was[argument] is not None:
            assert default == was[argument]


@pytest.mark.parametrize("name", RELEASED["attributes"])
def test_a_released_attribute_is_still_there(name):
    holder = find(name)
    fields = dataclasses.fields(holder) if dataclasses.is_dataclass(holder) else ()
    found = {*dir(holder), *(field.name for field in fields)}
    assert set(RELEASED["attributes"][name]) <= found


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_released_command_is_still_understood(command):
    assert tasks.parse(command.split()).task.__name__ == command.split()[0]


@pytest.mark.parametrize("path", RELEASED["files"])
def test_a_released_example_or_chapter_is_still_in_its_place(path):
    assert (tasks.ROOT / path).is_file()
