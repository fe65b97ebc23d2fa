"""The print shop's paperwork: what is on each card and piece, and where it lies on a sheet."""
