"""Titles as data: bundled boxes, boxes with mistakes, and maps that use the same mechanisms."""

import random
from dataclasses import replace

import pytest

from engine.core import folders
from engine.core.errors import BoardwrightError
from engine.formats.boxes import Box, all_boxes, find_box, read_box, save_box
from engine.formats.mapfile import load_map, save_map
from engine.games.rails18xx.pieces import pieces
from engine.play.start import check_box, new_game
from engine.plugin.registry import game_named
from tests.engine.play.test_offers import pick

RAILS = game_named("18xx")
TITLES = [box.name for box in all_boxes() if box.game == "18xx"]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_played_from_its_offers_and_keeps_its_shares(title, books):
    check_box(find_box(title), RAILS, None)
    game, chance = books(title, players=("Ann", "Ben", "Cy", "Di")).session, random.Random(2)
    for _ in range(70):
        offers = [(p, o) for p in game.state.seats for o in game.summary(p)["offers"]]
        if not offers:
            break
        player, offer = pick(chance, offers)
        assert (outcome := game.do(offer["action"], seat=player)), (offer, outcome.reason)
        for company in game.state.companies.values():
            assert company.size == game.state.kind_of(company).shares
            assert game.state.cash(company.name) >= 0
    assert len(game.entries) > 20


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("any_trade_in", "any_swap", 'there is no option "any_swap". .*Known are: currency, bank'),
        ('rusts_on = "4"', 'rusts_on = "9"', 'trains, 2, rusts_on: .* "9". Choose from: 2, 3, 4'),
        (
            'rusts_on = "4"',
            'melts_on = "4"',
            'trains, 2: there is no "melts_on". .*Known are: name',
        ),
        ('["NYC"]', '["NYX"]', 'Mohawk & Hudson, companies: .* "NYX". Choose from: PRR, NYC'),
        ('"exchange"', '"teleport"', "does.*shares, presidency"),
        ('_phase = "3"', '_phase = "9"', 'privates_from_phase: there is no phase "9"'),
    ],
)
def test_a_box_is_refused_by_key_with_what_is_known(tmp_path, right, wrong, said):
    text = (folders.bundled("resources") / "boxes" / "1830.toml").read_text("utf-8")
    (path := tmp_path / "mine.toml").write_text(text.replace(right, wrong), "utf-8")
    with pytest.raises(BoardwrightError, match=rf"mine\.toml, line \d+: .*{said}"):
        check_box(read_box(path), RAILS, None)


def test_a_box_of_format_1_may_hold_more_than_is_known_and_is_saved_without(tmp_path):
    lines = "format = 1", 'game = "18xx"', "[rules]", 'trains = [{ name = "2", logo = "x" }]'
    (path := tmp_path / "old.toml").write_text("\n".join(lines))
    saved = save_box(Box("Mine", "18xx", read_box(path).rules))
    assert read_box(saved).rules["trains"] == [{"name": "2"}]


def test_a_map_takes_format_2_only_for_a_later_mechanism(tmp_path):
    board, path = load_map("switzerland"), tmp_path / "mine.toml"
    save_map(replace(board, title="Mine"), path)
    assert "\nformat = 1\n" in f"\n{path.read_text('utf-8')}"
    save_map(board.with_table("rules", {**board.table("rules"), "rises_at": [100]}), path)
    assert "\nformat = 2\n" in f"\n{path.read_text('utf-8')}"
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], board=load_map(path)) as game:
        assert game.state.rules.rises_at == (100,)


def test_certificates_are_printed_for_the_kind_of_company(tmp_path):
    board = load_map("switzerland")
    first, *_ = board.listed("companies")
    small = replace(first, fields={**first.fields, "kind": "small"})
    board = replace(board, records=tuple(small if r is first else r for r in board.records))
    kinds = [{"name": "small", "shares": 5}]
    board = board.with_table("rules", {**board.table("rules"), "kinds": kinds})
    shares = next(made for made in pieces(board) if made.name == "shares")
    assert [p.count for p in shares.pieces if p.keys[1] == first.fields["name"]] == [1, 3]


def test_the_box_in_the_manual_can_be_played(tmp_path):
    page = (folders.bundled("docs") / "18xx-boxes.md").read_text("utf-8")
    (path := tmp_path / "mine.toml").write_text(page.split("```toml")[1].split("```")[0], "utf-8")
    check_box(box := read_box(path), RAILS, None)
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], rules="18xx", options=box.rules) as game:
        assert game.do({"do": "buy_private", "buyer": "Bo", "private": "Toll road"})
        assert game.summary()["players"]["Bo"]["shares"] == {"NV": 1}
