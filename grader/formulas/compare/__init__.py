"""Whether two formulas agree, and why not."""
