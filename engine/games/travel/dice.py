"""The picture dice."""

from collections.abc import Iterator

from engine.core import names
from engine.core.fields import Field, Values
from engine.games.travel.routes import FACES

DICE_FACES = Field(
    "dice_faces", "Faces of a die", "names", ("plane", "ship", "train", "bus", "bus", "taxi")
)


def faces_of(options: Values) -> list[str]:
    """The faces of one die, from a game's options or a map's `[rules]`."""
    return [face.lower() for face in DICE_FACES.of(options)]


def face_faults(options: Values) -> Iterator[str]:
    faces = faces_of(options)
    if len(faces) != 6:
        yield f"dice_faces names {names.counted(len(faces), 'face')}. A die has six."
    for face in dict.fromkeys(faces):
        if face not in FACES:
            yield f'dice_faces cannot have "{names.shorten(face)}". {names.hint(face, FACES)}'
