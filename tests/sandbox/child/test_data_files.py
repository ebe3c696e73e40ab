import pytest


@pytest.mark.parametrize(
    "reading",
    ["np.loadtxt(path)", "np.genfromtxt(path)", "open(path).read()", "pathlib.Path(path).read_text()"],
)
def test_a_data_file_is_found_by_any_path_that_ends_alike(load, value, reading):
    """numpy's readers are redirected through a private name, which a new release may stop using."""
    session = load("import pathlib, numpy as np", files={"rides.csv": b"7"})
    assert value(session, f"float({reading})", path="/content/drive/rides.csv") == 7


SITE = "https://course.example/data sets/"


@pytest.mark.parametrize(
    "reading",
    [
        "np.loadtxt(url)",
        "np.genfromtxt(url)",
        "__import__('pandas').read_csv(url, header=None).iloc[0, 0]",
        "__import__('urllib.request').request.urlopen(url).read()",
        "open(__import__('urllib.request').request.urlretrieve(url, 'rides.csv')[0]).read()",
        "__import__('requests').get(url, timeout=5).text",
        "b''.join(__import__('requests').Session().get(url, stream=True).iter_content(1))",
    ],
)
@pytest.mark.parametrize("ending", ["rides.csv", "rides%2Ecsv?raw=true", "get?file=rides.csv"])
def test_a_url_that_ends_in_its_name_opens_the_file(load, value, reading, ending):
    imports = ("pandas",) * ("pandas" in reading)
    session = load("import numpy as np", files={"data/rides.csv": b"7"}, imports=imports)
    assert value(session, f"float({reading})", url=SITE + ending) == 7


def test_the_longest_ending_tells_files_of_one_name_apart(load, ask, value):
    session = load("import glob, os", files={"images/train/1.png": b"1", "images/test/1.png": b"2"})
    assert value(session, r"open(r'C:\Users\me\test\1.png').read()") == "2"
    assert ask(session, "open('/content/1.png')").failure.type == "FileNotFoundError"
    assert value(session, "sorted(os.listdir('/content/images/'))") == ["test", "train"]
    assert value(session, "[open(path).read() for path in glob.glob('/content/train/*.png')]") == ["1"]
