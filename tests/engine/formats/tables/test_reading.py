"""Files as people really save them."""

import datetime
import random

import pytest

from engine.core.errors import BoardwrightError
from engine.core.fields import Field, FieldError
from engine.formats.tables.cells import read_cell
from engine.formats.tables.workbook import read_workbook
from tests.engine.formats.tables.helpers import deck, with_xml, workbook

CLEAN = 'Title,Text,Count\nCafé,"Pay 2, or\nleave; now",3\nGörlitz,,1\n'
CARDS = [
    {"title": "Café", "text": "Pay 2, or\nleave; now", "count": 3},
    {"title": "Görlitz", "count": 1},
]
SEMICOLONS = 'Title;Text;Count\nCafé;"Pay 2, or\nleave; now";3,00\nGörlitz;;1,00\n'
TABS = 'Title\tText\tCount\nCafé\t"Pay 2, or\nleave; now"\t3\nGörlitz\t\t1'
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": TABS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "in a code fence": f"```csv\n{CLEAN}```\n",
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": TABS.encode("utf-16"),
    "utf-16 with no mark": TABS.encode("utf-16-be"),
    "windows-1252": SEMICOLONS.encode("cp1252"),
    "titles": "My loot, second draft;;\nBy;Ann;\n\n" + SEMICOLONS,
    "empty rows and columns": ",,,,\n,Title,,Text,Count\n\n"
    ',Café,,"Pay 2, or\nleave; now",3\n,,,,\n,Görlitz,,,1,,\n',
    "synonyms": ' QTY , Card name ,description\n3,Café, "Pay 2, or\nleave; now" \n1.0,Görlitz\n',
    "heading again, and a total": CLEAN + "Title,Text,Count\nTotal,,4\n",
    "workbook named csv": workbook(
        Sheet1=[
            ["Loot"],
            [],
            ["Title", "Text", "Copies"],
            list(CARDS[0].values()),
            ["Görlitz", None, 1.0],
        ]
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_like_a_clean_one(bring, how):
    assert deck(bring(SAVED[how]).board, "loot") == CARDS


def test_what_was_assumed_or_left_out_is_said(bring):
    assert "Windows-1252" in bring(SAVED["windows-1252"]).remarks[0]
    assert "row 4 is the heading" in bring(SAVED["titles"]).remarks[0]
    assert bring(CLEAN + "Total,,4\n").skipped == ["loot.csv, row 4: it is a total."]
    assert len(deck(bring(CLEAN + "Total,,2\n").board, "loot")) == 3
    assert bring(",Title\n0,Gem\n").skipped == ["loot.csv, column A: it has no heading."]


@pytest.mark.parametrize(
    ("title", "encoding"), [("Łódź", "Windows-1250"), ("Москва", "cp1251"), ("東京、", "shift_jis")]
)
def test_an_encoding_that_is_named_is_used_with_no_remark(bring, title, encoding):
    done = bring(f"Title\n{title}\n".encode(encoding), encoding=encoding)
    assert (deck(done.board, "loot"), list(done.remarks)) == ([{"title": title}], [])


@pytest.mark.parametrize("encoding", ["klingon", "hex", "undefined", "unicode_escape", "a\0"])
def test_what_is_no_encoding_of_text_is_refused(refusal, encoding):
    assert "is not an encoding of text" in refusal("Title\n\\ud800\n", encoding=encoding)


def test_a_wrong_encoding_that_is_named_is_refused_with_the_line(refusal):
    cause = refusal("Title\nCafé\n".encode() + b"\xe9\n", encoding="utf-8")
    assert "line 3: the text is not in the encoding utf-8" in cause


def test_a_formulas_error_is_refused_unless_it_is_marked_as_text(bring, refusal):
    assert "row 2, column B (Text): its formula gives #REF!" in refusal("Title,Text\nGem,#REF!\n")
    assert deck(bring("Title,Text\nGem,'#REF!\n").board, "loot")[0]["text"] == "#REF!"


def test_quotes_within_text_are_kept(bring):
    (card,) = deck(bring('Title\tText\nA 5" nail\t"Run!" she said\n').board, "loot")
    assert card == {"title": 'A 5" nail', "text": '"Run!" she said'}


WHOLE, REAL = Field("pay", "Payoff", "whole"), Field("x", "X", "number", low=-1e6, unit="mm")


@pytest.mark.parametrize(
    ("field", "text", "decimal", "value"),
    [
        *(
            (WHOLE, text, "", 12)
            for text in ("$12", "12 €", "12,00", "12.0", "£ 12.00", "012", "１２")
        ),
        *(
            (WHOLE, text, "", 1200)
            for text in ("1,200", "1.200", "1 200", "1'200", "1.200,00", "1.2E+03")
        ),
        (WHOLE, "12,000", ".", 12000),
        (WHOLE, "12,000", ",", 12),
        (REAL, "−1,5 mm", "", -1.5),
        (REAL, "0.125", "", 0.125),
        (REAL, "1.125", ".", 1.125),
    ],
)
def test_numbers_as_they_are_written(field, text, decimal, value):
    assert read_cell(field, text, decimal) == value


@pytest.mark.parametrize("text", ["12.5", "-3", "1,2,3", "12M", "NaN", "1e99", "$", "9" * 5000])
def test_what_is_no_whole_number_is_refused(text):
    with pytest.raises(FieldError, match="whole number"):
        read_cell(WHOLE, text)


def test_a_number_with_two_readings_is_refused_unless_the_others_settle_it(bring, refusal):
    rows = "City;Load;Pay\nBrim;Coal;12.000\n"
    assert 'row 2, column C (Pay): "12.000" could mean 12 or 12000' in refusal(rows)
    cards = deck(bring(rows + "Crown;Coal;7,00\n").board, "demand")
    assert [card["demands"][0]["pay"] for card in cards] == [12000, 7]


def test_a_workbooks_cells_come_as_they_are_shown(bring):
    def styles(book):
        book["Loot"]["E2"].number_format, book["Loot"]["F2"].number_format = "0%", "000"

    content = workbook(
        styles,
        Loot=[
            ["Title", "Count", "Since", "Weight", "Chance", "Code", "True", "Sum"],
            [1850, "=1+2", datetime.date(2024, 2, 1), 0.1 + 0.2, 0.25, 7, True, '=""'],
        ],
    )
    content = with_xml(
        content,
        lambda xml: (
            xml.replace(b"<v/>", b"<v />")
            .replace(b"<v></v>", b"<v />")
            .replace(b"1+2</f><v />", b"1+2</f><v>3</v>")
            .replace(b'r="H2"', b'r="H2" t="str"')
        ),
    )
    assert deck(bring(content, "a.xlsx").board, "Loot") == [
        {
            "title": "1850",
            "count": 3,
            "since": "2024-02-01",
            "weight": 0.3,
            "chance": "25%",
            "code": "007",
            "true": "TRUE",
        }
    ]


def test_a_formula_with_no_value_is_named(refusal):
    said = refusal(workbook(Loot=[["Title", "Text"], ["=A1", "x"], ["Gem", "#REF!"]]), "a.xlsx")
    assert 'a.xlsx, sheet "Loot", row 2, column A (Title): its formula has never been' in said
    assert "row 3, column B (Text): its formula gives #REF!" in said


def test_each_sheet_goes_where_it_belongs(bring, refusal):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    content = workbook(
        hide,
        Notes=[["Remember the dice"], ["and the crayons"]],
        Jobs=[["City 1", "Load 1", "Pay 1"], ["Newby", "Jam", 5]],
        Towns=[["Name", "Col", "Row", "Goods"], ["Newby", 1, 3, "Jam"]],
        Loot=[["Title"], ["Gem"]],
        Old=[["Title"], ["Dust"]],
    )
    done = bring(content, "a.xlsx", add=True)
    assert done.decks == ["demand", "Loot"] and done.board.place("Newby").at == (1, 3)
    assert 'sheet "Notes"' in done.skipped[0]
    assert bring(content, "a.xlsx", deck="loot").decks == ["loot"]
    assert deck(bring(content, "a.xlsx", deck="gems", sheet="LOOT").board, "gems") == [
        {"title": "Gem"}
    ]
    assert "nothing that is plainly" in refusal(content, "a.xlsx", deck="gems")
    assert 'Did you mean "Loot"' in refusal(content, "a.xlsx", sheet="Lot")


BAD = {
    "is empty": b"\n,,\n",
    "no rows under": "Title,Text\n",
    "no heading row": "Gem,3\nCoin,5\n",
    "row 2: a quote is opened": 'Title,Text\nGem,"Worth a\n',
    "row 2: It has more cells": "Title,Text\nGem,Keep it, or sell it\n",
    "column C (title): It means the same as column A": "Title,Text,title\na,b,c\n",
    "(Copies): It means the same": "Title,Qty,Copies\na,1,2\n",
    "2,000 letters": "Title\n" + "x" * 2001,
    "is not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "line 3: the text is not in the encoding Windows-1252": "Title\n\n、\n".encode("cp932"),
    "row 3: a quote is opened": 'Title,Text\n\nGem,"Worth a\n"Coin","Run!" she said\n',
    "a cell is far too long": "Title\n" + "x" * 200_000,
    "older or another format": b"\xd0\xcf\x11\xe0" + bytes(100),
    "is damaged": workbook(A=[["Title"]])[:500],
    "20,000 rows": "Title\n" + "a\n" * 21_000,
    "200 columns": "a," * 300 + "\n",
    "500,000 filled cells": ("a," * 99 + "a\n") * 6000,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(refusal, cause):
    assert cause in refusal(BAD[cause])


def test_size_is_refused_before_anything_is_parsed(refusal):
    assert "20 MB" in refusal(b"a" * 20_000_001)
    small = with_xml(workbook(A=[["Title"]]), lambda xml: b"<" * 61_000_000)
    assert len(small) < 100_000 and "unpacks to more" in refusal(small, "a.xlsx")


def test_a_row_past_the_last_that_a_sheet_can_have_is_damage():
    far = with_xml(workbook(A=[["Title"]]), lambda xml: xml.replace(b'r="1"', b'r="2000000000"'))
    with pytest.raises(BoardwrightError, match="is damaged"):
        read_workbook(far, "far.xlsx", lambda done, total: None)


def test_damage_never_gives_anything_but_a_message(bring):
    chance, book = random.Random(1), workbook(A=[["Title", "Count"], ["Gem", 2]])

    def damaged(content):
        at = chance.randrange(len(content))
        return (
            content[:at]
            + chance.randbytes(chance.randrange(3))
            + content[at + chance.randrange(4) :]
        )

    outcomes = set()
    for _ in range(60):
        for content in (damaged(CLEAN.encode()), damaged(book), with_xml(book, damaged)):
            try:
                outcomes.add(type(bring(content)).__name__)
            except BoardwrightError:
                outcomes.add("refused")
    assert outcomes == {"ImportedTable", "refused"}
