"""The instructor's tools: starting a course, and testing its exercises."""
