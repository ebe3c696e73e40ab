"""Ways to judge a result. Each is a package here, named by a spec's `by` and listed in `registry`."""
