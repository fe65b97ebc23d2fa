"""Reading a board of mileposts from a photo. All but `work` loads numpy and scipy."""
