from boardwright import new_game

_FROM_THE_LEFT = """(line, words) => {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), lefts = {};
  while (walker.nextNode()) for (const word of words) {
    const node = walker.currentNode, at = node.data.indexOf(word), range = new Range();
    if (at < 0) continue;
    range.setStart(node, at);
    range.setEnd(node, at + word.length);
    lefts[word] = range.getBoundingClientRect().left;
  }
  return Object.keys(lefts).sort((a, b) => lefts[a] - lefts[b]);
}"""


def test_a_sentence_on_a_phone_keeps_its_order(serve, phone_at, tmp_path):
    with new_game(tmp_path / "a.game", ["דנה", "משה"], rules="crayon") as game:
        assert game.do({"do": "note", "text": "משה owes דנה $77"})
        assert game.do({"do": "note", "text": "שלום, עולם"})
    phone = phone_at(serve(tmp_path / "a.game").url).open()
    phone.page.locator(".seat").first.tap()
    phone.tap("History")
    line = phone.page.locator(".history li > span", has_text="owes").first
    words = ["משה", "owes", "דנה", "$77"]
    assert line.evaluate(_FROM_THE_LEFT, words) == words
    line = phone.page.locator(".history li > span", has_text="עולם").first
    words = ["Note", "עולם", "שלום"]
    assert line.evaluate(_FROM_THE_LEFT, words) == words
