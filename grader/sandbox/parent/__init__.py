"""The trusted side: it starts children, times them and checks their replies."""
