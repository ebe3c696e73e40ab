"""From notes and Markdown to words, in each language."""
