"""Running a notebook task by task: matching its cells to the blank, and recording and replaying the solution."""
