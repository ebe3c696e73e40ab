"""A random procedure, judged by the averages of bounded statistics over independent repeats.

For n independent values in [0, 1] with mean p, the chance that their average is q or further from p is at most
exp(−n·KL(q‖p)) on each side, whatever their distribution (Hoeffding's inequality, in its relative-entropy form).
A right answer therefore fails one of m averages with a chance of at most 2m·exp(−limit).
"""
