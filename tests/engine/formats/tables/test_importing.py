"""What rows do to a map."""

import pytest

from engine.board.model import Map
from engine.books.chance import named_cards
from tests.engine.formats.tables.helpers import deck
from tests.helpers import TWO_RIVERS, written

TWO_DEMANDS = [
    {"city": "Brim", "load": "Coal", "pay": 12},
    {"city": "Crown", "load": "Wine", "pay": 1200},
]


@pytest.mark.parametrize(
    "heading",
    [
        "City 1,Load 1,Payoff 1,City 2,Load 2,Payoff 2",
        "city_1,load_1,pay_1,city_2,load_2,pay_2",
        "Demand 1 City,Demand 1 Load,Demand 1 Pay ($),Demand 2 City,Demand 2 Load,Demand 2 Pay ($)",
        "Destination,Goods,Price,Destination,Goods,Price",
    ],
)
def test_records_are_spread_over_columns(bring, heading):
    done = bring(f'{heading}\nbrim,COAL,$12,Crown,Wine,"1,200"\n')
    assert deck(done.board, "demand") == [{"number": 1, "demands": TWO_DEMANDS}]


def test_all_bad_cells_are_named_at_once(refusal):
    assert refusal(
        "No.,City 1,Load 1,Pay "
        "1\n1,Brin,Coal,5\n2,Brim,Coal,lots\n\n3,Brim,,5\n4,Brim,Coal,5\n4,Crown,Coal,5\n"
    ).splitlines() == [
        "Nothing was changed. 4 faults:",
        'loot.csv, row 2, column B (City 1): There is no city "Brin". Did you mean "Brim"?',
        "loot.csv, row 3, column D (Pay 1): Payoff must be a whole number from 0 to "
        '1,000,000,000, not "lots".',
        "loot.csv, row 5, column C (Load 1): Load 1 is empty. Fill it in.",
        "loot.csv, row 7, column A (No.): Row 6 has the number 4 too. Choose another.",
    ]
    rows = "".join(f"Nowhere {number},Coal,5\n" for number in range(500))
    many = refusal(f"City 1,Load 1,Pay 1\n{rows}").splitlines()
    assert many[0].endswith("The first 10 faults:") and len(many) == 11


def test_other_columns_are_fields_of_an_own_deck_and_are_listed_for_a_games(bring):
    own = bring("Name,Attack,Code,Bonus,Number,Type\nOrc,3,007,+2,9,Beast\n")
    assert deck(own.board, "loot") == [
        {"title": "Orc", "attack": 3, "code": "007", "bonus": "+2", "number": 9, "type": "Beast"}
    ]
    done = bring("Title,Rivr,Mood,Extra: Artist\nRain,Ald,sad,Ann\n", deck="Events")
    assert deck(done.board, "event") == [{"number": 2, "title": "Rain", "artist": "Ann"}]
    assert 'Did you mean "River"' in done.skipped[0] and '"Extra: Mood"' in done.skipped[1]


def test_copies_of_a_numbered_card_are_cards_with_numbers_of_their_own(bring):
    rows = "Number,Title,Kind,Qty\n7,Snow,snow,3\n,Tax,tax,\n,Never,tax,0\n"
    done = bring(rows, "events.csv")
    cards = deck(done.board, "event")
    assert [(card["number"], card["title"]) for card in cards] == [
        (7, "Snow"),
        (2, "Snow"),
        (3, "Snow"),
        (4, "Tax"),
    ]
    assert list(named_cards(("event", card) for card in cards)["event"]) == ["7", "2", "3", "4"]
    assert done.skipped == ["events.csv, row 4: its count is 0."]
    assert bring(rows, "events.csv", into=done.board).board is done.board


def test_a_changed_payoff_is_all_that_changes_in_the_file(bring):
    done = bring(
        "Number,City 1,Load 1,Pay 1,City 2,Load 2,Pay 2\n1,aldport,Wine,$21,Crown,Coal,10\n"
    )
    assert written(done.board) == TWO_RIVERS.replace("pay = 9", "pay = 10")
    assert done.summary == ['Deck "demand", 1 card: 1 changed.']


def test_cards_are_known_again_in_any_order_and_keep_what_has_no_column(bring):
    before = bring("Title,Text,Picture\nA,one,a.png\nB,two,b.png\nC,three,c.png\nD,four,\n").board
    done = bring("Title,Text\nC,three\nB,2\nZ,one\nE,five\n", into=before)
    a, b, c, _ = before.cards[2:]
    assert done.board.cards[2] is c and [card.id for card in done.board.cards[3:5]] == [b.id, a.id]
    assert deck(done.board, "loot")[1] == {"title": "B", "text": "2", "picture": "b.png"}
    assert done.summary == ['Deck "loot", 4 cards: 1 added, 2 changed, 1 removed.']


def test_a_new_haul_forgets_the_cost_of_the_old(bring):
    before = bring("No,City,Load,Pay,Extra: demands.1.cost\n5,Brim,Coal,4,6\n").board
    same, other = (
        bring(f"No,City,Load,Pay\n5,{city},Coal,9\n", into=before) for city in ("Brim", "Crown")
    )
    assert deck(same.board, "demand")[0]["demands"][0]["cost"] == 6
    assert "cost" not in deck(other.board, "demand")[0]["demands"][0]


def test_added_cards_take_free_numbers(bring):
    done = bring("No,City,Load,Pay\n1,Brim,Coal,4\n2,Crown,Coal,4\n", add=True)
    assert [card["number"] for card in deck(done.board, "demand")] == [1, 3, 2]
    assert "1 card got a new number" in done.remarks[0]


def test_the_deck_is_guessed_only_where_it_is_clear(bring, refusal):
    assert bring("Title,Kind,River\nRain,flood,Ald\n").decks == ["event"]
    assert bring("Title,Kind,Attack\nOrc,Beast,3\n").decks == ["loot"]
    assert "may hold event cards" in refusal("Title,Kind,Text\nOrc,Beast,Grr\n")
    mixed = "Deck,Title\nRed,A\nBlue,B\nred,C\n"
    assert bring(mixed).decks == ["Red", "Blue"]
    one = bring(mixed, deck="Blue")
    assert one.decks == ["Blue"] and one.skipped == ['loot.csv: 2 rows of the deck "Red".']
    assert "row 5, column A (Deck): Deck is empty" in refusal(mixed + ",D\n")


def test_places_are_changed_by_name_and_added(bring, board):
    done = bring(
        'City,Size,Cell,Load 1,Load 2\nBrim,Major city,"11, 2",wine,Jam\nNewby,,"[1, 3]",jam,\n',
        add=True,
    )
    aldport, brim, _, newby = done.board.places
    assert aldport is board.places[0] and brim.id == board.places[1].id
    assert (brim.kind, brim.fields) == ("major", {"loads": ["Wine", "Jam"]})
    assert (newby.kind, newby.at, newby.fields) == ("small", (1, 3), {"loads": ["Jam"]})
    loads = bring("Name,Loads\nCrown,Coal; Wine\n", add=True).board.place("Crown")
    assert (loads.at, loads.fields["loads"]) == ((3, 5), ["Coal", "Wine"])


def test_places_that_links_or_cards_name_are_not_removed(bring, refusal):
    assert "would remove Brim and Crown" in refusal("Name,Column,Row\nAldport,7,2\n")
    more = bring("Name,Column,Row\nNewby,1,3\n", add=True).board
    done = bring("Name\nAldport\nBrim\nCrown\n", into=more, places=True)
    assert len(done.board.places) == 3 and "Newby" in done.remarks[0]


def test_bad_places_are_named(refusal):
    said = refusal(
        "Name,Kind,Column,Row\nA,smal,1,1\nB,small,1,80\nC,small,,\nD,small,2,2\nd,small,3,3\n,small,4,4\n"
    )
    for part in (
        'row 2, column B (Kind): There is no kind "smal". Did you mean "small"?',
        "row 3, column D (Row): [1, 80] is off the board",
        "row 4, column C (Column): the place has no position",
        "row 6, column A (Name): Row 5 has this name too",
        "row 7, column A (Name): Name is empty",
    ):
        assert part in said
    assert 'no column "Name"' in refusal("Kind,Column,Row\nsmall,1,1\n")


def test_a_game_with_no_grid_gets_its_own_columns(bring, stones):
    done = bring("Name;X (mm);Y (mm);Pearls\nFlat;10,5;20;3\n", into=Map("Pond", stones.name))
    (place,) = done.board.places
    assert (place.kind, place.xy, place.fields) == ("stone", (10.5, 20), {"pearls": 3})
