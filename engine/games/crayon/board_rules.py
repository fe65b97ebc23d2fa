"""The prices printed on a crayon board. A map's `[rules]` may change them."""

from engine.core.fields import Field, under

FERRY_COST = Field("cost", "Price", "whole", 4)
CITY_COSTS = {
    "small": Field("small_city_cost", "Into a small city", "whole", 3),
    "medium": Field("medium_city_cost", "Into a medium city", "whole", 3),
    "major": Field("major_city_cost", "Into a major city", "whole", 5),
}
CROSSING_COSTS = {
    "river": Field("river_cost", "Across a river", "whole", 2),
    "lake": Field("lake_cost", "Across a lake", "whole", 3),
    "inlet": Field("inlet_cost", "Across an inlet", "whole", 3),
}
BOARD_RULES = under("Cost of track", *CITY_COSTS.values(), *CROSSING_COSTS.values())
