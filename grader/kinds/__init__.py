"""The kinds of question. docs/architecture.md says how to add one."""
