"""Putting into an SVG the fonts that its text needs, which Qt does not."""

import base64
import re

from engine.core import folders
from engine.render import fonts

_TEXT = re.compile(r"<text\b[^>]*>")


def _rule(family: str, file: str, is_bold: bool = False, is_italic: bool = False) -> str:
    data = base64.b64encode((folders.bundled("resources") / "fonts" / file).read_bytes()).decode()
    return (
        f'@font-face{{font-family:"{family}";font-weight:{700 if is_bold else 400};'
        f"font-style:{'italic' if is_italic else 'normal'};"
        f"src:url(data:font/ttf;base64,{data})}}"
    )


def with_fonts(svg: str) -> str:
    svg = re.sub('(font-family="[^",]*)[^"]*', r"\1", svg)  # Qt lists every fallback
    tags, rules = set(_TEXT.findall(svg)), {}
    for face, (family, file) in fonts.FACES.items():
        is_bold, is_italic = fonts.font(face).bold(), fonts.font(face).italic()
        marks = (
            f'font-family="{family}"',
            f'font-weight="{700 if is_bold else 400}"',
            f'font-style="{"italic" if is_italic else "normal"}"',
        )
        if any(all(mark in tag for mark in marks) for tag in tags):
            rules[file] = _rule(family, file, is_bold, is_italic)
    if more := fonts.fallbacks_for([svg]):
        rules |= {family: _rule(family, fonts.FALLBACKS[family]) for family in more}
        listed = rf'font-family="\1, {", ".join(more)}"'
        svg = _TEXT.sub(lambda tag: re.sub('font-family="([^"]*)"', listed, tag[0]), svg)
    style = f'<style type="text/css">{"".join(rules.values())}</style>'
    return svg.replace("<defs>", f"<defs>{style}", 1)
