"""Widgets that the editor and the companion share."""
