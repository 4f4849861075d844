"""Bring the code of an issued chapter up to date, wherever a mark depends on it."""

import re

# Chapter 7's first edition passed labels=, and its checks use the result.
_LABELS = re.compile(
    r"(\bmulticlass_confusion\((?:[^()]|\([^()]*\))*?)\blabels(?=\s*=[^=])"
)


def for_this_package(code: str) -> str:
    return _LABELS.sub(r"\1classes", code)
