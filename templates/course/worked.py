import numpy as np

x = np.array([1.0, 2.0, 6.0])


def variance(x):
    return np.mean((x - x.mean()) ** 2)


sample_variance = variance(x)
scaled_variance = "a^2 v"
can_be_negative = False
outliers = "Distances from the mean are squared, so a large one outweighs all the others."
