"""What every layer needs: errors, typed fields, files, names and progress."""
