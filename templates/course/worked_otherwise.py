def variance(x):
    return sum((a - b) ** 2 for a in x for b in x) / (2 * len(x) ** 2)


sample_variance = 4.667
scaled_variance = "v a a"
can_be_negative = False
