"""What can be wrong with the board of any game."""

from engine.editing.checks import courses, details, links, naming, places

COMMON_CHECKS = (
    naming.duplicate_names,
    naming.unknown_names,
    naming.file_doubts,
    places.off_land,
    places.overlapping,
    places.unreachable,
    details.misplaced,
    details.cells_off_board,
    links.pointless,
    links.over_land,
    links.crossing,
    courses.gaps,
    courses.loops,
)
