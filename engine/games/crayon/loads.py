"""The goods that trains carry."""

from engine.plugin.game import Catalog

LOADS = Catalog(key="loads", label="Loads", noun="load", count_label="Chips", default_count=3)
