"""The libraries that students are known to import.

Only these are ever named to the staff as something to install: a submission must not get to choose a package.
"""

from importlib.util import find_spec

_UNDER_THEIR_OWN_NAME = """
    accelerate altair arch arviz astropy autograd bokeh category_encoders catboost cupy cvxopt cvxpy cython dask
    deap dill duckdb einops emcee flax folium gensim geopandas graphviz gym gymnasium h5py hdbscan
    hmmlearn hyperopt igraph imageio ipywidgets jax joblib keras lightgbm lightning librosa lifelines lime lmfit
    lxml matplotlib missingno mlxtend mpmath networkx nltk numba numdifftools numexpr numpy numpyro openpyxl
    optax optuna ortools pandas patsy pgmpy pingouin plotly plotnine pmdarima polars prettytable prophet psutil
    pulp pyarrow pydot pydotplus pygame pymc pyomo pytest pytz qpsolvers quadprog regex requests rich scipy
    seaborn shap shapely sktime sortedcontainers soundfile spacy sqlalchemy statsmodels sympy tabulate tensorboard
    tensorflow termcolor timm toolz torch torchaudio torchinfo torchmetrics torchsummary torchvision
    transformers tslearn uncertainties wordcloud xarray xgboost xlrd yellowbrick yfinance colorama
"""
# The package to install, by the name that is imported.
PACKAGES = {name: name for name in _UNDER_THEIR_OWN_NAME.split()} | {
    "PIL": "pillow",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python-headless",
    "dateutil": "python-dateutil",
    "imblearn": "imbalanced-learn",
    "mpl_toolkits": "matplotlib",
    "pylab": "matplotlib",
    "pyro": "pyro-ppl",
    "pytorch_lightning": "pytorch-lightning",
    "pywt": "PyWavelets",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "skopt": "scikit-optimize",
    "umap": "umap-learn",
    "yaml": "PyYAML",
}


def is_absent(module: str) -> bool:
    """Whether this is a known library that the machine lacks. It is looked for, and not imported."""
    return module in PACKAGES and find_spec(module) is None
