from engine.formats.mapfile import load_map
from engine.games.crayon.pieces import pieces
from engine.plugin.pieces import Words


def test_the_supply_list_sorts_accented_names_among_the_others():
    (page,) = next(each for each in pieces(load_map("anatolia")) if each.name == "supplies").pieces
    words = [part.text for part in page.front.parts if isinstance(part, Words)]
    cities = words[words.index("What a city supplies") + 1 :: 2]
    assert cities.index("Bursa") + 1 == cities.index("Çanakkale") < cities.index("Denizli")
    assert cities[-1] == "Zonguldak"
