"""`game new`, `do`, `undo`, `redo`, `show` and `export`."""

import io
import json
import re
import signal
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import boardwright
from boardwright.cli.common import (
    DONE,
    NO,
    Commands,
    Options,
    add_command,
    columns,
    report,
    report_written,
)
from engine.core.errors import BoardwrightError, Impossible
from engine.core.files import encoding_of
from engine.core.names import counted, listing

if TYPE_CHECKING:
    from engine.play.session import Outcome

MAX_LINE = 1_000_000


def add_commands(commands: Commands) -> None:
    game = commands.add_parser("game", help="keep the books of a game")
    inner = game.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parsers = {
        name: add_command(inner, name, run, about)
        for name, run, about in (
            ("new", _new, "start a game"),
            ("do", _do, "enter actions from standard input, one a line"),
            ("undo", partial(_step, back=True), "take back the last entry"),
            ("redo", partial(_step, back=False), "bring back the entry last undone"),
            ("show", _show, "show whose turn it is and who has what"),
            ("export", _export, "write the ledger as CSV, or the pack-up sheet as PDF"),
            ("serve", _serve, "let the players’ phones join, with no window"),
        )
    }
    for parser in parsers.values():
        parser.add_argument("game", metavar="GAME", help="the game's file")
    new = parsers["new"]
    basis = new.add_mutually_exclusive_group(required=True)
    basis.add_argument("--map", metavar="MAP", help="play on this map")
    basis.add_argument("--rules", metavar="G", help="books only, for a boxed copy of this game")
    new.add_argument(
        "--players", required=True, nargs="+", metavar="Ann,Bo", help="in seating order"
    )
    new.add_argument("--seed", type=int, metavar="N")
    new.add_argument(
        "--setup", metavar="BOX", help="a box of options, bundled or saved, by name or file"
    )
    parsers["serve"].add_argument("--host", metavar="H", help="the address to listen at")
    parsers["serve"].add_argument("--port", type=int, metavar="N", help="0 takes a free one")
    parsers["export"].add_argument("-o", "--output", required=True, metavar="OUT.csv")
    parsers["export"].add_choice(
        "--paper", ("a4", "letter"), help="for a PDF, if not your locale's"
    )
    parsers["do"].add_argument(
        "--typed", action="store_true", help="lines such as ann +23, in place of JSON"
    )
    parsers["do"].add_argument(
        "--as", dest="player", metavar="PLAYER", help="with only that seat’s rights"
    )
    for name in ("show", "export"):
        viewer = parsers[name].add_mutually_exclusive_group()
        viewer.add_argument("--as", dest="player", metavar="PLAYER", help="with their secrets")
        viewer.add_argument("--reveal", action="store_true", help="with everybody’s secrets")


def _new(options: Options) -> int:
    from engine.formats.boxes import find_box
    from engine.play.start import check_box
    from engine.plugin.registry import game_named

    board = None if options.map is None else boardwright.load_map(options.map)
    game, chosen = game_named(board.game if board else options.rules), {}
    title = ""
    if options.setup is not None:
        box = find_box(options.setup)
        check_box(box, game, board)
        chosen, title = dict(box.rules), "" if board else box.name
    typed = re.split("[,;]", ",".join(options.players))
    players = [name.strip() for name in typed if name.strip()]
    with boardwright.new_game(
        options.game,
        players,
        board=board,
        rules=options.rules,
        seed=options.seed,
        options=chosen | {"turns": True},
        title=title,
    ) as session:
        started = f"Started {options.game} for {listing(session.state.seats, 8)}."
        report(options, session.summary(), started)
    return DONE


def _lines() -> Iterator[str | None]:
    """Lines as they arrive, in whatever encoding they come. None stands for one too long."""
    source = sys.stdin.buffer
    start = source.peek() if isinstance(source, io.BufferedReader) else b""
    stream = io.TextIOWrapper(source, encoding_of(start), errors="replace")
    while line := stream.readline(MAX_LINE):
        if len(line) < MAX_LINE or line.endswith("\n"):
            yield line.strip().lstrip("\ufeff")
        else:
            while (line := stream.readline(MAX_LINE)) and not line.endswith("\n"):
                pass
            yield None


def _from_json(line: str) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, at column {error.colno}"
    except (ValueError, RecursionError):
        cause = "too long or too deep"
    raise Impossible(f"This is not JSON ({cause}). Send one object a line, or add --typed.")


def _outcome(session: "boardwright.Session", line: str | None, options: Options) -> "Outcome":
    if line is None:
        raise Impossible(f"The line is past the limit of {MAX_LINE:,} letters.")
    if "\ufffd" in line:
        raise Impossible("The line is not in the UTF-8 encoding. Send it as UTF-8.")
    seat = options.player or ""
    if not options.typed:
        return session.do(_from_json(line), seat)
    session.refresh()
    action = session.read_line(line, seat)
    steps = {"undo": session.undo, "redo": session.redo}
    if action["do"] in steps and seat:
        raise Impossible(f"That is for the banker to enter, not for {seat}.")
    return steps[action["do"]]() if action["do"] in steps else session.do(action, seat)


def _answer(
    session: "boardwright.Session", line: str | None, options: Options
) -> dict[str, object]:
    try:
        outcome = _outcome(session, line, options)
    except Impossible as error:
        return {"ok": False, "reason": str(error)}
    if outcome.ok:
        return {"ok": True}
    answer: dict[str, object] = {"ok": False, "reason": outcome.reason, "rules": outcome.rules}
    return answer | ({"conflicts": outcome.conflicts} if outcome.conflicts else {})


def _do(options: Options) -> int:
    status = DONE
    with boardwright.Session(options.game) as session:
        if options.player is not None:
            options.player = session.viewer_named(options.player, reveal=False)
        for line in _lines():
            if line == "":
                continue
            try:
                answer = _answer(session, line, options)
            except BoardwrightError as error:
                # Later lines may count on this one, so a failing disk ends the run.
                print(json.dumps({"ok": False, "reason": str(error)}), flush=True)
                raise
            print(json.dumps(answer), flush=True)
            status = status if answer["ok"] else NO
    return status


def _step(options: Options, back: bool) -> int:
    with boardwright.Session(options.game) as session:
        outcome = session.undo() if back else session.redo()
        data = {"ok": outcome.ok, "entries": session.state.entry}
        if outcome.ok:
            report(options, data, f"{'Undid' if back else 'Redid'}: {outcome.story}")
        else:
            report(options, data | {"reason": outcome.reason}, outcome.reason)
    return DONE if outcome.ok else NO


def _show(options: Options) -> int:
    with boardwright.Session(options.game) as session:
        state = session.view(session.viewer_named(options.player, options.reveal))
        books = session.game.books
        turn = f" {headline}." if (headline := books.reports.headline(state)) else ""
        gone = [name for name in state.players if name not in state.seats]
        rows = [
            [
                f"  {name}",
                books.reports.standing(state, name),
                books.reports.status(state, name) if name not in gone else "(left)",
            ]
            for name in [*state.seats, *gone, *books.reports.companies(state)]
        ]
        secrets = [
            f"{name} holds {held}."
            for name in state.players
            if (held := books.secrets.in_words(state, name))
        ]
        recent = [line.text for line in session.history(session.entries[1:][-5:])]
        heading = f"{session.title}, {counted(state.entry, 'entry', 'entries')}.{turn}"
        lines = [heading, *columns(rows), *secrets, *books.reports.in_force(state), *recent]
        summary = session.summary(options.player, options.reveal)
        if labels := [offer["label"] for offer in summary.get("offers", ())]:
            lines.append(f"Open now: {listing(list(dict.fromkeys(labels)), 20)}.")
        report(options, summary, *lines)
    return DONE


def _export(options: Options) -> int:
    from engine.play.ledger_csv import export_ledger

    path = Path(options.output)
    if path.suffix.lower() not in (".csv", ".pdf"):
        raise BoardwrightError(f"Cannot export to {path}. End its name in .csv or .pdf.")
    with boardwright.Session(options.game) as session:
        viewer = session.viewer_named(options.player, options.reveal)
        if path.suffix.lower() == ".csv":
            written = export_ledger(session, path, viewer)
        else:
            from engine.render.pack_up import save_pack_up
            from engine.render.pages import locale_paper

            written = save_pack_up(session, path, options.paper or locale_paper(), viewer)
    report_written(options, {"path": str(path)}, written, f"Wrote {path}.")
    return DONE


def _serve(options: Options) -> int:
    from companion.phones.addresses import usual_host
    from companion.phones.server import PhoneServer
    from engine.render import fonts
    from engine.render.pictures import board_jpeg

    fonts.start()  # Qt must start on the main thread
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = PhoneServer(Path(options.game), options.host or usual_host(), options.port, board_jpeg)
    try:
        seats = {seat.player: server.link_to(seat.key) for seat in server.seats}
        if not options.json and sys.stdout.isatty():
            import segno

            segno.make(server.url, micro=False).terminal(compact=True)
        joining = f"Phones join at {server.url} until you press Ctrl+C."
        report(options, {"url": server.url, "seats": seats}, joining)
        sys.stdout.flush()
        server.wait()
    except KeyboardInterrupt:
        pass
    finally:
        server.stop()
    return DONE
