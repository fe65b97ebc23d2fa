import gc
import threading
import weakref

from boardwright.garbage_collection import collect_if_due
from tests.helpers import killed_when_it_speaks

_LITTERING = """
import os, sys, threading
from PySide6.QtCore import QTimer
from boardwright import application

class Litter:
    def __del__(self):
        print(os.getpid(), threading.current_thread().name, flush=True)

def litter():
    cycle = [Litter()]
    cycle.append(cycle)
    del cycle
    kept.extend([] for _ in range(30_000))

kept = []
timer = QTimer(application.start(), interval=100)
timer.timeout.connect(lambda: threading.Thread(target=litter).start())
timer.start()
application.run("edit", sys.argv[1])
"""


class Cycle:
    def __init__(self):
        self.itself = self


def test_the_application_collects_on_the_ui_thread_what_another_leaves(map_file):
    assert killed_when_it_speaks(_LITTERING, map_file) == threading.main_thread().name


def test_a_drag_holds_collecting_back_until_much_has_piled_up(monkeypatch):
    gc.collect()
    monkeypatch.setattr("widgets.gestures.is_under_way", lambda: True)
    left, kept = weakref.ref(Cycle()), [[] for _ in range(20_000)]
    collect_if_due()
    assert left()
    kept += [[] for _ in range(200_000)]
    collect_if_due()
    assert not left()
