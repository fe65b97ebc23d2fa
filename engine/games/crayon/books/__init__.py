"""The books of crayon rails."""
