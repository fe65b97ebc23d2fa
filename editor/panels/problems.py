"""What is wrong with the map, kept up to date in the background."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from editor.games import extension_of
from editor.state import EditorState
from engine.board.model import Map
from engine.board.problems import Problem
from engine.core.names import counted
from engine.plugin.registry import game_named
from widgets import controls, gestures, layouts
from widgets.appearance import ERROR, WARNING, icon
from widgets.tasks import LatestJob, wait_for

_PAUSE_MS = 150
_MOST_LISTED = 200


def _check(board: Map) -> list[Problem]:
    from engine.components.checks import check_map

    extension_of(game_named(board.game)).before_check(board)
    return check_map(board, gestures.wait_until_over)


class ProblemsPanel(QWidget):
    checked = Signal()
    permission_wanted = Signal()
    """For a picture that is left out."""

    def __init__(self, state: EditorState) -> None:
        super().__init__()
        self._state = state
        self._checked: Map | None = None
        self.checker = LatestJob(self, _PAUSE_MS)
        self.problems: list[Problem] = []
        self._faults: list[Problem] = []
        self._findings: list[tuple[list[Map], Problem]] = []
        """A playtest's, each with the versions of the map for which it holds."""
        self.summary = controls.label(self.tr("Checking…"), muted=True)
        self.next_step = controls.label(wrap=True)
        self.rows = controls.listing(self.tr("Problems"))
        self.rows.currentRowChanged.connect(self._offer_fix)
        self.rows.itemClicked.connect(self._go)
        self.rows.itemActivated.connect(self._go)
        self.fix_button = controls.button("", self._fix, "wrench")
        self.fix_button.setMinimumWidth(100)
        layouts.column(self.summary, self.next_step, self.rows, self.fix_button, on=self, margin=4)
        state.document.changed.connect(self._schedule)
        state.previewed.connect(self._follow_draft)
        self._schedule()

    @property
    def is_current(self) -> bool:
        return self._checked is self._state.board

    def _follow_draft(self, draft: Map | None) -> None:
        """A check that started now would take time from the stroke, and be stale at its end."""
        if draft is None:
            self._schedule()
        else:
            self.checker.forget()

    def _schedule(self) -> None:
        if self.is_current:
            self.checker.forget()
        else:
            board, located = self._state.board, self._state.document.located
            self.checker.run(partial(_check, located), partial(self._show, board))
        self._offer_fix()

    def check_again(self) -> None:
        """After a change that is not in the map."""
        self._checked = None
        self._schedule()

    def add_findings(self, played: Map, findings: list[Problem]) -> None:
        """They stay while they are put right one by one, and go with any other edit."""
        self._findings = [([played], finding) for finding in findings]
        if self._checked:
            self._show(self._checked, self._faults)

    def _show(self, board: Map, faults: list[Problem]) -> None:
        self._faults = faults
        problems = faults + [
            finding for maps, finding in self._findings if any(board is known for known in maps)
        ]
        unchanged = [p.message for p in problems] == [p.message for p in self.problems]
        self._checked, self.problems = board, problems
        if not unchanged:
            with QSignalBlocker(self.rows):
                self.rows.clear()
                for problem in problems[:_MOST_LISTED]:
                    art = (
                        ("circle-alert", ERROR)
                        if problem.severity == "error"
                        else ("triangle-alert", WARNING)
                    )
                    QListWidgetItem(icon(*art), problem.message, self.rows)
        errors = sum(problem.severity == "error" for problem in problems)
        text = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
        if len(problems) > _MOST_LISTED:
            text += self.tr(" (the first {} are listed)").format(_MOST_LISTED)
        self.summary.setText(text if problems else self.tr("No problems"))
        step = extension_of(self._state.game).next_step(board)
        self.next_step.setText(self.tr("Next: {}").format(self.tr(step)) if step else "")
        self.next_step.setVisible(bool(step))
        self._offer_fix()
        self.checked.emit()

    def _chosen(self) -> Problem | None:
        row = self.rows.currentRow()
        return self.problems[row] if 0 <= row < len(self.problems) else None

    def _offer_fix(self) -> None:
        problem = self._chosen()
        fix = problem.fix if problem else None
        self.fix_button.setVisible(fix is not None)
        self.fix_button.setEnabled(self.is_current)
        self.fix_button.setText(controls.caption(fix.label) if fix else "")

    def _go(self) -> None:
        problem = self._chosen()
        if problem and problem.item_id and self._state.board.item(problem.item_id):
            self._state.select_item(problem.item_id)
        if problem and problem.code == "picture-outside":
            self.permission_wanted.emit()
        if problem and problem.spot:
            self._state.spot_wanted.emit(problem.spot)

    def _fix(self) -> None:
        problem = self._chosen()
        if problem and problem.fix and self.is_current:
            self.rows.setFocus()  # the button is about to go
            before, apply, after = self._state.board, problem.fix.apply, None
            with controls.reporting(self._state.said.emit):
                after = wait_for(self, f"{problem.fix.label}…", lambda _: apply(before))
            if after is None or self._state.board is not before:
                return
            for maps, finding in self._findings:
                if finding is not problem and any(before is known for known in maps):
                    maps.append(after)
            self._state.commit(problem.fix.label, after)
