"""No numpy: each class's inputs in a list of their own, and Bayes' rule through the odds."""


def fit_generative(x, y, V, C):
    groups = [[v for v, label in zip(x, y, strict=True) if label == c] for c in range(C)]
    prior = [len(group) / len(y) for group in groups]
    return prior, [[group.count(v) / len(group) for v in range(V)] for group in groups]


def posterior(prior, likelihood, x):
    def chance(c, v):
        if likelihood[c][v] == 0:
            return 0
        return 1 / sum(prior[k] / prior[c] * row[v] / likelihood[c][v] for k, row in enumerate(likelihood))

    return [[chance(c, v) for c in range(len(prior))] for v in x]


shares, links = fit_generative([0, 1, 0, 1, 0, 1, 0, 0, 1, 0], [0, 1, 0, 0, 1, 1, 0, 0, 1, 0], 2, 2)
spam_model = [shares[1], links[0][1], links[1][1]]
bayes_rule = r"\frac{1}{1 + \frac{1-q}{q} \frac{a}{b}}"
shifted_posterior = posterior([0.9, 0.1], links, [1])[0][1]
approaches = (3, 1, 2, 1, 3, 2, 3, 1)
hyper_parameters = "b, d, e"
local_search = "c"
remedies = "[3, 6, 1, 2, 4, 5]"
inductive_bias = {"a", "c", "d", "e"}
prior_knowledge_gains = ["a", "b", "d"]
discussion = (
    "Generative when some features may be missing; discriminative for speech, which is hard to model."
)
