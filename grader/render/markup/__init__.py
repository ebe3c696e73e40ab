"""One document tree, written as HTML, Typst or a notebook."""
