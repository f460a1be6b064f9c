"""Generated files replace only what we wrote and the user has not changed."""

import os

import pytest

from pureregress import PureRegressError
from pureregress.bundling import own_files
from pureregress.bundling.own_files import write_own_file, write_own_folder

FIRST = {"a.js": b"one\n", "lib/b.js": b"two\n", "old/c.js": b"three\n"}
SECOND = {"a.js": b"ONE\n", "lib/b.js": b"TWO\n", "d.js": b"four\n"}
# What release 0.1.0 wrote as a site's pyodide_address.js.
RELEASED = b'export const PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";\n'


def contents(folder, pattern="[!.]*"):
    files = [path for path in folder.rglob(pattern) if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def site(tmp_path):
    write_own_folder(tmp_path / "site", "site", FIRST)
    return tmp_path / "site"


def test_our_files_are_replaced_or_removed_and_the_user_s_are_kept(site):
    (site / "lib" / "mine.js").write_bytes(b"mine")
    write_own_folder(site, "site", SECOND)
    assert contents(site) == {**SECOND, "lib/mine.js": b"mine"}
    assert not (site / "old").exists()


def test_an_edited_file_that_is_no_longer_needed_is_kept(site):
    (site / "old" / "c.js").write_bytes(b"mine")
    write_own_folder(site, "site", SECOND)
    assert contents(site) == {**SECOND, "old/c.js": b"mine"}


@pytest.mark.parametrize("name", ["lib/b.js", "d.js", ".pureregress-site"])
def test_a_file_of_the_user_s_in_the_way_is_named_and_nothing_is_written(name, site):
    (site / name).write_bytes(b"mine")
    before = contents(site, "*")
    with pytest.raises(PureRegressError, match=os.path.basename(name) + " would be.*Move"):
        write_own_folder(site, "site", SECOND)
    assert contents(site, "*") == before


def test_a_file_where_a_folder_must_go_is_named(tmp_path):
    (tmp_path / "lib").write_bytes(b"mine")
    with pytest.raises(PureRegressError, match="lib is not a folder"):
        write_own_folder(tmp_path, "site", FIRST)
    assert contents(tmp_path, "*") == {"lib": b"mine"}


def test_a_file_of_the_user_s_that_equals_ours_stays_theirs(tmp_path):
    (tmp_path / "d.js").write_bytes(SECOND["d.js"])
    write_own_folder(tmp_path, "site", SECOND)
    write_own_folder(tmp_path, "site", FIRST)
    assert contents(tmp_path) == {**FIRST, "d.js": SECOND["d.js"]}


def test_windows_line_ends_are_no_edit(site):
    for name, content in contents(site, "*").items():
        (site / name).write_bytes(content.replace(b"\n", b"\r\n"))
    write_own_folder(site, "site", SECOND)
    assert contents(site) == SECOND


def test_a_site_and_a_board_package_can_share_a_folder(site):
    write_own_folder(site, "board", {"package.json": b"{}"})
    assert contents(site) == {**FIRST, "package.json": b"{}"}


def test_an_interrupted_run_can_be_run_again(site, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(own_files, "_remove", interrupt)
        write_own_folder(site, "site", SECOND)
    write_own_folder(site, "site", {"a.js": b"third"})
    assert contents(site) == {"a.js": b"third"}


def test_nothing_outside_the_folder_is_removed(site, tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    own_files._write_record(site / ".pureregress-site", {(own_files._checksum(b"mine"), "../mine")})
    write_own_folder(site, "site", FIRST)
    assert (tmp_path / "mine").exists()


def test_what_the_last_release_wrote_is_ours_until_it_is_edited(tmp_path):
    path = tmp_path / "pyodide_address.js"
    path.write_bytes(RELEASED + b"// mine\n")
    with pytest.raises(PureRegressError, match="pyodide_address.js"):
        write_own_folder(tmp_path, "site", {path.name: b"new"})
    path.write_bytes(RELEASED)
    write_own_folder(tmp_path, "site", {path.name: b"new"})
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("edit", ["# mine\n{}", "{}print(1)\n", "print(1)\n", ""])
def test_a_lone_file_is_replaced_until_it_is_edited(edit, tmp_path):
    path = tmp_path / "one.py"
    write_own_file(path, "x = 1\n")
    write_own_file(path, "x = 2\n")
    assert path.read_text().startswith("x = 2\n")
    edited = edit.format(path.read_text())
    path.write_text(edited)
    with pytest.raises(PureRegressError, match="one.py would be overwritten"):
        write_own_file(path, "x = 3\n")
    assert path.read_text() == edited
