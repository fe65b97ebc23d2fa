"""What a printed page carries beside the board: names, cut marks, the ruler, the overview."""

from engine.board.hexes import Point
from engine.board.shapes import Box, Line, Pen, Polygon, Shape, Text, corners, middle
from engine.components.pages import BOTTOM_MM, SIDE_MM, TOP_MM, Page, Plan
from engine.core.names import counted
from engine.render import fonts
from engine.render.brush import squeezed, text_at

RULER_MM = 100
_HAIR = Pen("ink", 0.15)
_SMALL = 2.6


def ruler(paper: Point) -> list[Shape]:
    left, y = SIDE_MM, paper[1] - 8.0
    shapes: list[Shape] = [Line(((left, y), (left + RULER_MM, y)), Pen("ink", 0.2))]
    for mm in range(0, RULER_MM + 1, 5):
        height = 2.6 if mm % 50 == 0 else 1.6 if mm % 10 == 0 else 0.9
        shapes.append(Line(((left + mm, y), (left + mm, y - height)), _HAIR))
    note = "100 mm. If not, print at 100% or “actual size”."
    return [*shapes, text_at(note, left + RULER_MM + 2.5, y - 1.1, _SMALL, color="muted")]


def page_marks(plan: Plan, page: Page, title: str) -> list[Shape]:
    width, height = plan.paper
    left, top, right, bottom = SIDE_MM, TOP_MM, width - SIDE_MM, height - BOTTOM_MM
    shapes = ruler(plan.paper)
    if len(plan.pages) == 1:
        return shapes
    where = f"{page.name} · row {page.row_name}, column {page.column + 1}"
    room = (right - left) / 2 - 18
    shapes += [
        text_at(title, left + 2, top - 5, squeezed(title, 3.2, "bold", room), "bold"),
        text_at(where, right - 12 - fonts.width(where, 3.2, "bold"), top - 5, 3.2, "bold"),
    ]
    sides = (
        (-1, 0, "Above", (width / 2, top - 2.4), 0),
        (1, 0, "Below", (width / 2, bottom + 2.6), 0),
        (0, -1, "Left", (left - 2.6, height / 2), -90),
        (0, 1, "Right", (right + 2.6, height / 2), 90),
    )
    for down, across, word, spot, angle in sides:
        if other := plan.neighbour(page, down, across):
            shapes.append(Text(f"{word}: {other.name}", spot, _SMALL, "muted", angle=angle))
    # Solid marks show where to cut; dotted ones, where the next page's cut edge comes to lie.
    dotted = Pen("ink", 0.3, dash=(0.01, 2.2))
    glue = plan.overlap
    xs, ys = [(left, _HAIR), (right, _HAIR)], [(top, _HAIR), (bottom, _HAIR)]
    if glue and plan.neighbour(page, 0, 1):
        xs.append((right - glue, dotted))
    if glue and plan.neighbour(page, 1, 0):
        ys.append((bottom - glue, dotted))
    for x, pen in xs:
        shapes += [
            Line(((x, top - 0.6), (x, top - 5)), pen),
            Line(((x, bottom + 0.6), (x, bottom + 5)), pen),
        ]
    for y, pen in ys:
        shapes += [
            Line(((left - 0.6, y), (left - 5, y)), pen),
            Line(((right + 0.6, y), (right + 5, y)), pen),
        ]
    return shapes


def overview_text(plan: Plan, title: str, size: Point) -> tuple[list[Shape], float]:
    """The heading and the steps, and how far down the page they reach."""
    room = plan.paper[0] - 2 * SIDE_MM
    count = counted(len(plan.pages), "page")
    steps = [
        f"Put together, it is {size[0] / 10:.1f} by {size[1] / 10:.1f} cm, on {count}.",
        "1. Measure the ruler below. If it is not 100 mm, print again at 100% or “actual size”.",
    ]
    if len(plan.pages) == 1:
        steps += ["2. Keep this page beside the board, for its legend."]
    elif plan.overlap:
        # Beside a gap, a margin that was left on would cover a corner of another page.
        steps += [
            "2. Cut along the solid marks: the top and left of every page, and any side that "
            "names no neighbour."
            if plan.blanks
            else "2. Where a page has a neighbour above or to its left, cut that side off along "
            "the solid marks.",
            "3. Start at the top left. Glue each cut edge over its neighbour’s "
            f"{plan.overlap:.0f} mm strip, up to the dotted marks.",
        ]
    else:
        steps += [
            "2. Cut every page along the solid marks at its corners.",
            "3. Laminate the pages, lay them edge to edge as below, and tape them from behind.",
        ]
    if plan.blanks:
        steps.append("Where there is nothing to play on, no page is printed.")
    shapes: list[Shape] = [
        text_at(title, SIDE_MM, TOP_MM + 4, squeezed(title, 8, "title", room), "title")
    ]
    y = TOP_MM + 13
    for step in steps:
        for line in fonts.wrapped(step, 3.4, "regular", room):
            shapes.append(text_at(line, SIDE_MM, y, 3.4))
            y += 5.2
    return [*shapes, *ruler(plan.paper)], y + 1


def own_part(plan: Plan, page: Page) -> Box:
    """What still shows of a page when its neighbours are glued on."""
    left, top, right, bottom = page.box
    right -= plan.overlap if plan.neighbour(page, 0, 1) else 0
    bottom -= plan.overlap if plan.neighbour(page, 1, 0) else 0
    return left, top, right, bottom


def page_grid(plan: Plan, page: Page, stroke: float) -> list[Shape]:
    """A page's outline and name, to lay over the board."""
    box = own_part(plan, page)
    size = min(page.box[2] - page.box[0], page.box[3] - page.box[1]) / 5
    name = Text(page.name, middle(box[:2], box[2:]), size, "city_ink", "bold", halo="white")
    return [Polygon(corners(box), pen=Pen("city_ink", stroke)), name]
