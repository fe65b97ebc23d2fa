"""For the maker of a travel quiz: stops, airports, each destination's card, and fair trips."""

from typing import TYPE_CHECKING

from editor.games.extensions import EditorExtension
from editor.games.travel.card_form import CardForm
from editor.games.travel.tools import AirportTool, StopsTool
from editor.games.travel.trips_panel import TripsPanel

if TYPE_CHECKING:
    from engine.geo.towns import Town


def _kind_of_town(town: "Town | None") -> str:
    """What has no entry among the towns is most likely a sight."""
    return "wonder" if town is None else "capital" if town.is_capital else "city"


EXTENSION = EditorExtension(
    panels=(TripsPanel,),
    tools=(StopsTool, AirportTool),
    place_form=CardForm,
    kind_of_town=_kind_of_town,
)
