"""The result's columns span what the reference's do: any order, any basis."""
