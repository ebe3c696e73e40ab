"""Predictions that agree well enough with labels that never reach the child."""
