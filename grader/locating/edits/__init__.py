"""Small edits of Python. The mutation tester makes mistakes with them, and the search undoes mistakes."""
