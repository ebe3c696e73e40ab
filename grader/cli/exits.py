"""The exit statuses of `grade`."""

EXIT_LOST_MARKS, EXIT_BAD_INPUT, EXIT_GRADER_FAULT = 1, 2, 3
