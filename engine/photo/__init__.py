"""Reading a board of mileposts from a photo. Importing its modules loads numpy and scipy."""
