"""The revenue, slots and area of one centre of a track."""

from engine.core.fields import Field, Values
from engine.games.rails18xx.track import DIESEL, PHASES, Node
from widgets.forms import Form

_STEPS = (*PHASES, DIESEL)
_REVENUE = Field("revenue", "Revenue", "whole", 0, high=100_000)
FIELDS = (
    _REVENUE,
    Field("slots", "Slots", "whole", 1, high=12),
    Field("groups", "One area with", "text", ""),
    Field("by_phase", "Revenue by phase", "flag", False),
)
PHASE_FIELDS = tuple(Field(step, step.capitalize(), "whole", 0, high=100_000) for step in _STEPS)


def values_of(node: Node) -> Values:
    figures = dict(node.revenues)
    return {
        **{step: figures.get(step, 0) for step in _STEPS},
        "revenue": node.revenue("yellow"),
        "by_phase": bool(figures) and "" not in figures,
        "slots": node.slots,
        "groups": "|".join(node.groups),
    }


def shown_keys(node: Node | None) -> list[str]:
    if node is None or node.kind == "junction":
        return []
    plain = [] if values_of(node)["by_phase"] else ["revenue"]
    return [*plain, "by_phase", *{"city": ["slots"], "offboard": ["groups"]}.get(node.kind, [])]


def changed_keys(key: str, form: Form, phases: Form) -> dict[str, str]:
    """What the notation gets for a field that was edited. A phase at 0 has no figure."""
    if key in ("slots", "groups"):
        return {key: "" if form.value(key) == 1 else str(form.value(key))}
    if not form.value("by_phase"):
        return {"revenue": str(form.value("revenue"))}
    steps = [f"{step}_{figure}" for step, figure in phases.values().items() if figure]
    return {"revenue": "|".join(steps) or f"yellow_{form.value('revenue')}"}
