"""The books of a travel quiz, on the app's board or beside a boxed copy."""
