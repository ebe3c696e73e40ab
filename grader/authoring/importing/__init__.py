"""`grade import`: from an instructor's solved notebook to an exercise."""
