"""What the staff do after a batch: mark by hand, study the class, and look for copies."""
