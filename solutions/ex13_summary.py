import numpy as np

spam_model = [2 / 5, 1 / 6, 3 / 4]
bayes_rule = "q b / (q b + (1 - q) a)"
shifted_posterior = 1 / 3


def fit_generative(x, y, V, C):
    counts = np.zeros((C, V))
    np.add.at(counts, (y, x), 1)
    sizes = counts.sum(axis=1)
    return sizes / len(y), counts / sizes[:, None]


def posterior(prior, likelihood, x):
    joint = prior * likelihood[:, x].T
    return joint / joint.sum(axis=1, keepdims=True)


approaches = [3, 1, 2, 1, 3, 2, 3, 1]
hyper_parameters = ["b", "d", "e"]
local_search = "c"
remedies = [3, 6, 1, 2, 4, 5]
inductive_bias = ["a", "c", "d", "e"]
prior_knowledge_gains = ["a", "b", "d"]
discussion = """
Generative for a blood test with a few Gaussian measurements: it needs little data, and the prior can be changed.
Discriminative for photographs, whose distribution is much harder to learn than the boundary between classes.
"""
