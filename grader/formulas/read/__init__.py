"""From text to a formula."""
