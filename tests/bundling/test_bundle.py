import json
import subprocess
import sys
import zipfile

import pytest

from pureregress import PureRegressError
from pureregress.bundling.dependency_graph import Package
from pureregress.bundling.write_bundles import sources, write_board_package, write_file
from pureregress.cli.main import main


def python(*arguments, cwd):
    """Run without site packages, so that only what is in `cwd` can be imported."""
    return subprocess.check_output([sys.executable, "-S", "-E", *arguments], cwd=cwd, text=True)


@pytest.mark.parametrize("name", ["pureregress", "fitting"])
def test_one_file_is_the_whole_library_under_any_name(name, tmp_path):
    write_file(tmp_path / f"{name}.py")
    script = f"""
import pickle, {name} as lib
from {name}.linalg import svd
X, y = lib.datasets.diabetes()
model = pickle.loads(pickle.dumps(lib.LinearRegression().fit(X, y)))
lib.save(model, "model.json")
print(round(lib.summarize(lib.load("model.json"), X, y).r_squared, 4))
"""
    assert python("-W", "error", "-c", script, cwd=tmp_path) == "0.5177\n"


def test_one_file_runs_the_command_line_and_can_bundle_itself(tmp_path):
    write_file(tmp_path / "tool.py")
    python("tool.py", "bundle", "again.py", cwd=tmp_path)
    assert (tmp_path / "again.py").read_bytes() == (tmp_path / "tool.py").read_bytes()


def test_it_bundles_from_a_zipped_wheel(tmp_path):
    with zipfile.ZipFile(tmp_path / "wheel.zip", "w") as wheel:
        for name, text in sources().items():
            wheel.writestr(f"pureregress/{name}", text)
    script = "import sys; sys.path.append('wheel.zip'); from pureregress.cli.main import main; "
    python("-c", script + "main(['bundle', 'zipped.py'])", cwd=tmp_path)
    write_file(tmp_path / "plain.py")
    assert (tmp_path / "zipped.py").read_bytes() == (tmp_path / "plain.py").read_bytes()


def test_the_user_s_program_is_not_replaced(tmp_path, capsys):
    (tmp_path / "app.py").write_text("mine")
    assert main(["bundle", str(tmp_path / "app.py")]) == 2
    assert "app.py would be overwritten" in capsys.readouterr().err
    assert (tmp_path / "app.py").read_text() == "mine"


def test_a_board_package_replaces_only_an_earlier_bundle(tmp_path):
    target = write_board_package(tmp_path)
    (target / "mine.py").write_text("mine")
    assert write_board_package(tmp_path, keep_names=True) == target
    assert (target / "mine.py").exists() and not (target / "_a0.py").exists()
    for name in ("textbook.py", "exactfit.py"):
        assert (target / name).read_text(encoding="utf-8") == sources()[name]
    (target / "limits.py").write_text("mine")
    with pytest.raises(PureRegressError, match="limits.py would be overwritten"):
        write_board_package(tmp_path, keep_names=True)
    assert (target / "limits.py").read_text() == "mine"


def test_mip_s_list_names_every_file_and_replaces_no_other_list(tmp_path):
    target = write_board_package(tmp_path)
    listing = json.loads((tmp_path / "package.json").read_text())
    assert listing["urls"] == [
        [f"pureregress/{path.name}"] * 2 for path in sorted(target.iterdir())
    ]
    library = [path for path in target.iterdir() if path.name != "exactfit.py"]
    assert sum(-(-path.stat().st_size // 4096) * 4 for path in library) < 372
    (tmp_path / "package.json").write_text('{"name": "mine"}')
    with pytest.raises(PureRegressError, match="package.json would be overwritten"):
        write_board_package(tmp_path)


def test_keep_names_is_refused_without_micropython(capsys, tmp_path):
    assert main(["bundle", str(tmp_path / "one.py"), "--keep-names"])
    assert "needs --micropython" in capsys.readouterr().err
    assert not (tmp_path / "one.py").exists()


def test_the_one_file_names_the_standard_modules_that_it_imports(tmp_path):
    write_file(tmp_path / "one.py")
    script = "import one, sys; one._imports(); print('fractions' in sys.modules)"
    assert python("-c", script, cwd=tmp_path) == "True\n"


def test_a_local_name_is_told_from_a_global_one_of_the_same_spelling():
    source = "def g(): pass\ndef f(a):\n    return [g for g in a], lambda g: g\ndef h(): return g"
    package = Package({"new.py": source})
    g, f, h = package.definitions("new")
    assert package.references(f) == [] and [use.target for use in package.references(h)] == [g]
