"""Whoever adds to `resources` must say in NOTICES.md whose work it is."""

import re

from tests.helpers import ROOT

NOTICES = (ROOT / "NOTICES.md").read_text("utf-8")
NAMED = set(re.findall(r"`(resources/[^`]+)`", NOTICES))


def listed(pattern):
    return {path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern)}


def test_every_folder_of_resources_is_accounted_for():
    assert listed("resources/[!.]*") - {"resources/licenses"} - NAMED == set()


def test_every_licence_text_is_named():
    texts = listed("resources/**/*LICEN[CS]E*") | listed("resources/licenses/*")
    texts.discard("resources/licenses")  # on Windows a pattern matches in any case
    assert texts and texts - NAMED == set()


def test_all_that_is_named_exists():
    assert [name for name in NAMED if not (ROOT / name).exists()] == []


def test_every_family_of_fonts_is_named():
    makers = {re.match("[A-Z][a-z]+", path.name)[0] for path in ROOT.glob("resources/fonts/*.?tf")}
    assert makers and all(f"resources/fonts/LICENSE-{maker}.txt" in NAMED for maker in makers)
