"""Markdown and its mathematics as HTML that needs no script and no network."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MOST_TEX = 5_000
# TeX can set these, and with them a link or the look of the whole page.
_UNSAFE_ATTRIBUTES = ("href", "style", "class", "id", "src")
_MACRO = re.compile(r"\\(re)?new|\\def|\\Declare")  # a few can expand without end


def student_text(source: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """Any HTML in it stays text. ``pictures`` has each attachment as an address."""
    return Markup(_parser(False).render(source, {"pictures": pictures or {}}))


@cache
def instructor_text(source: str) -> Markup:
    return Markup(_parser(True).render(source, {"pictures": {}}))


@cache
def _parser(allows_html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": allows_html})
    parser.enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True
    )
    parser.use(amsmath_plugin)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, _mathematics)
    parser.add_render_rule("image", _picture)
    parser.add_render_rule("heading_open", lambda *_: '<p class="heading">')
    parser.add_render_rule("heading_close", lambda *_: "</p>")
    return parser


def _mathematics(_: Any, tokens: Sequence[Token], n: int, *rest: Any) -> str:
    tex, is_inline = tokens[n].content, tokens[n].type == "math_inline"
    as_typed = f"<code>{html.escape(tex)}</code>"
    if len(tex) > _MOST_TEX or _MACRO.search(tex):
        return as_typed
    # The converter aligns only in an "align", and knows no "equation".
    tex = re.sub(r"\\(begin|end)\{(aligned|align|eqnarray)\*?\}", r"\\\1{align*}", tex)
    tex = re.sub(r"\\(begin|end)\{equation\*?\}", "", tex)
    try:
        root = convert_to_element(tex, display="inline" if is_inline else "block")
        for element in root.iter():
            element.text = element.text and html.unescape(element.text)
            for name in _UNSAFE_ATTRIBUTES:
                element.attrib.pop(name, None)
        return ElementTree.tostring(root, encoding="unicode")
    except Exception:  # its errors have no common class
        return as_typed


def _picture(_: Any, tokens: Sequence[Token], n: int, options: Any, env: Any) -> str:
    name = unquote(str(tokens[n].attrs["src"])).removeprefix("attachment:")
    words = html.escape(tokens[n].content or "A picture")
    if address := env["pictures"].get(name):
        return f'<img src="{address}" alt="{words}">'
    return f"[{words}]"
