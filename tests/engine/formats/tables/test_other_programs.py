"""Tables as other card programs and spreadsheets leave them."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook

from engine.core.errors import BoardwrightError
from engine.formats.tables.exporting import export_table
from engine.formats.tables.importing import import_table
from engine.formats.tables.number_formats import shown_moment, shown_number
from tests.engine.formats.tables.helpers import deck, workbook


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (2.5, '"$"#,##0.00', "$2.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-3, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_)', "$(3)"),
        (0, '#,##0;-#,##0;"-"??', "-"),
        (2, "+0;-0;0", "+2"),
        (-2, '0" gold."', "-2 gold."),
        (0.25, "# ?/?", "1/4"),
        (2.75, "# ??/??", "2 3/4"),
        (3, "# ?/?", "3"),
        (0.5, "?/8", "4/8"),
        (2 / 3, "0.00", "0.67"),
        (2.5, "0", "3"),
        (0.126, "0%", "13%"),
        (7, "000", "007"),
        (12000, '0,"k"', "12k"),
        (12345, "0.00E+00", "1.23E+04"),
        (4, 'General" VP"', "4 VP"),
        (4, "[Red]0.0#", "4.0"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(value, code, shown):
    assert shown_number(value, code) == shown


def test_a_date_or_time_reads_as_its_format_shows_it():
    moment = datetime.datetime(2024, 3, 9, 14, 5)
    codes = ["d-mmm", "dd/mm/yyyy", "h:mm AM/PM", "dddd", "mm-dd-yy"]
    shown = ["9-Mar", "09/03/2024", "2:05 PM", "Saturday", "2024-03-09 14:05:00"]
    assert [shown_moment(moment, code) for code in codes] == shown


def test_a_workbooks_cells_come_as_shown_and_a_count_by_its_value(bring):
    def change(book):
        page = book["Loot"]
        page["B2"].number_format, page["C2"].number_format = '"$"0.00', '0" copies"'
        page.merge_cells("D2:D3")

    rows = [["Name", "Worth", "Qty", "Set"], ["Gem", 4.5, 2, "Caves"], ["Ore"]]
    assert deck(bring(workbook(change, Loot=rows), "a.xlsx").board, "Loot") == [
        {"title": "Gem", "worth": "$4.50", "count": 2, "set": "Caves"},
        {"title": "Ore", "set": "Caves"},
    ]


def cell(text, more=""):
    lines = "".join(f"<text:p>{line}</text:p>" for line in text.splitlines())
    return f"<table:table-cell {more}>{lines}</table:table-cell>"


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Loot">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def test_an_ods_file_is_read_as_shown_and_its_repeats_have_limits(bring, refusal):
    heading = row(cell("Name"), cell("Text"), cell("Worth"))
    money = cell("4,50 €", 'office:value-type="currency" office:value="4.5"')
    blank = cell("", 'table:number-columns-repeated="16000"')
    gem = row(cell("Gem"), cell('Shiny\nand<text:s text:c="2"/><text:span>hard</text:span>'), money)
    done = bring(ods(heading, gem, row(blank, times=1_000_000)), "a.ods")
    assert deck(done.board, "Loot") == [
        {"title": "Gem", "text": "Shiny\nand  hard", "worth": "4,50 €"}
    ]
    assert "limit of 20,000 rows" in refusal(ods(heading, row(cell("x"), times=10**9)), "a.ods")
    wide = cell("x", 'table:number-columns-repeated="1000000000"')
    assert "limit of 200 columns" in refusal(ods(heading, row(wide)), "a.ods")
    assert "is damaged" in refusal(ods(heading, "<table:table-row>"), "a.ods")
    broken = row(cell("Gem"), cell("#REF!", 'table:formula="of:=A9"'))
    assert "row 2, column B (Text): its formula gives #REF!" in refusal(
        ods(heading, broken), "a.ods"
    )


def test_counts_and_line_breaks_of_other_card_programs_are_read(bring):
    done = bring(
        "Duplication,Name,Rules,Card art\n"
        "4,Map,Look\\c then\\n\\qgo\\q,art\\new.png\n,Oar,Row%nrow\\13\\row<br>on,art\\oar.png\n"
    )
    assert deck(done.board, "loot") == [
        {"count": 4, "title": "Map", "text": 'Look, then\n"go"', "picture": "art\\new.png"},
        {"title": "Oar", "text": "Row\nrow\nrow\non", "picture": "art\\oar.png"},
    ]
    assert "in 2 cells" in done.remarks[0]


def test_a_backslash_in_an_exported_table_stays(bring, board):
    made = bring("Title,Text,Count,Picture\nCode,Type \\n here,,\n").board
    export_table(made, "out.csv", deck="loot")
    assert deck(import_table(board, "out.csv").board, "loot")[0]["text"] == "Type \\n here"


def test_a_card_called_total_is_no_total(bring):
    cards = deck(bring("Name,Text,Cost\nA,x,1\nB,y,3\nTotal,Add them up,4\n").board, "loot")
    assert [card["title"] for card in cards] == ["A", "B", "Total"]
    summed = workbook(Loot=[["Name", "Cost"], ["A", 1.5], ["B", 2], ["Total", 3.5]])
    assert len(deck(bring(summed, "a.xlsx").board, "Loot")) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "01 Brim    Coal    7\n02 Crown   Wine    9\n03 Brim    Wine    4\n",
            "lined up with spaces",
        ),
        ("Notes\nWe played on Monday.\nBo won.\n", "not split into columns"),
        (
            "We met at eight, and then we played until ten.\nIt rained, so Bo won.\n",
            "no heading row",
        ),
    ],
)
def test_text_that_is_no_table_is_refused(refusal, text, cause):
    assert cause in refusal(text, "notes.txt")


def test_a_bad_sheet_is_listed_and_the_others_come_in(bring, refusal):
    sums, odd = [["Name", "Sum", "Sum"], ["Gem", 1, 2]], [["Name", "Qty"], ["Ore", "lots"]]
    done = bring(workbook(Sums=sums, Loot=[["Name"], ["Gem"]], Odd=odd), "a.xlsx")
    assert done.decks == ["Loot"] and len(done.summary) == 1 and not deck(done.board, "Sums")
    assert [line.split(": ")[0] for line in done.skipped] == [
        'a.xlsx, sheet "Sums", all of it',
        'a.xlsx, sheet "Odd", all of it',
    ]
    assert "2 faults" in refusal(workbook(Sums=sums, Odd=odd), "a.xlsx")


def test_a_sheet_that_is_only_called_events_keeps_its_columns(bring, board):
    content = workbook(Events=[["Name", "Omen", "Type"], ["Hail", "Dark sky", "Bad"]])
    for after in (once := bring(content, "a.xlsx").board, bring(content, "a.xlsx", once).board):
        assert deck(after, "Events") == [{"title": "Hail", "omen": "Dark sky", "type": "Bad"}]
        assert deck(after, "event") == deck(board, "event")


def test_a_heading_that_repeats_under_wider_ones_takes_their_names(bring):
    done = bring(",,Gives,,Needs,\nName,Text,Wood,Ore,Wood,Ore\nMill,Saws,2,,,1\n")
    assert deck(done.board, "loot")[0] == {
        "title": "Mill",
        "text": "Saws",
        "gives wood": 2,
        "needs ore": 1,
    }


def test_a_fault_in_a_column_is_said_once(bring, refusal):
    assert deck(bring("City 1,Resource 1,Pay 1\nBrim,Coal,5\n").board, "demand")
    assert refusal("City 1,Pay 1\n" + "Brim,5\n" * 30, deck="demand") == (
        'loot.csv, row 1: There is no column "Load 1". Add it. Nothing was changed.'
    )
    told = refusal("Name,Qty\nA,few\nB,2\nC,many\nD,some\n")
    assert told.endswith('not "few". Likewise rows 4 and 5. Nothing was changed.')


def test_no_sheet_is_called_history(bring, board):
    export_table(bring("Name\nRome\n", deck="history").board, "out.xlsx", deck="history")
    assert load_workbook("out.xlsx").sheetnames == ["history 2"]
    assert deck(import_table(board, "out.xlsx").board, "history") == [{"title": "Rome"}]


def test_cardmakers_references_become_their_defines_or_cells(bring):
    Path("loot_defines.csv").write_text(
        'Define,Value,Plural\nGem,ruby,rubies\nGain,"Take {1} @[{2}]\\nNow"\nMany,3\n'
    )
    Path("game_defines.csv").write_text("Define,Value\ngem,pebble\nfoe,troll\n")
    table = (
        'Count,Name,Text\n@[many],Imp,"@[gain,2,gem.plural]"\n1,Elf,@[Name] @[foe] @[gem] @[x]\n'
    )
    done = bring(table)
    assert deck(done.board, "loot") == [
        {"count": 3, "title": "Imp", "text": "Take 2 rubies\nNow"},
        {"count": 1, "title": "Elf", "text": "Elf troll ruby @[x]"},
    ]
    assert "nothing defines @[x]" in done.remarks[0]


def test_a_workbooks_defines_are_no_deck(bring):
    book = workbook(Loot=[["Name"], ["@[a]"]], defines=[["Name", "Text"], ["a", "Axe"]])
    assert deck((done := bring(book, "a.xlsx")).board, "Loot") == [{"title": "Axe"}]
    assert done.decks == ["Loot"]


@pytest.mark.parametrize(("value", "cause"), [("x@[a]", "circle"), ("@[a]" * 9, "limit")])
def test_defines_that_never_end_are_refused(bring, value, cause):
    Path("loot_defines.csv").write_text(f"Define,Value\na,{value}\n")
    with pytest.raises(BoardwrightError, match=cause):
        bring("Name,Text\nImp,@[a]\n")


@pytest.mark.parametrize(
    ("above", "between", "below", "more"),
    [
        (",,$,-\n", "", "", []),
        ("Units,,(gold),kg\n", "", "", []),
        ("", "Subtotal,,3,\n", "Total,,7,4.75\nAverage,,2.33,\n", []),
        ("", "", ",Total:,7,\n", []),
        ("", "", "Total,,99,\n", []),
        ("", "", ",,7,4.75\n", []),
        ("Gold,Pay,X,-\n", "", "Total War,,9,1\n", ["Gold", "Total War"]),
        ("", "Total,,5,1\n", "", ["Total"]),
    ],
)
def test_rows_of_units_and_totals_are_no_cards(bring, above, between, below, more):
    rows = f"{above}A,x,1,2.5\nB,y,2,2\n{between}C,z,4,0.25\n{below}"
    titles = [card["title"] for card in deck(bring(f"Name,Text,Cost,Load\n{rows}").board, "loot")]
    assert sorted(titles) == ["A", "B", "C", *more]
