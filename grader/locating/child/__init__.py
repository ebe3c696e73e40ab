"""The parts that run beside the student's code. Nothing that they say is trusted."""
