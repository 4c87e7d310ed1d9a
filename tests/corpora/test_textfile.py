import gzip
import os
import stat
import subprocess
import sys

import pytest

from corpora.errors import DataError
from corpora.textfile import atomic_output, exact_lines, read_lines


@pytest.mark.parametrize(
    "content", [b"a\n\nb\n", b"a\r\n\r\nb\r\n", b"a\r\rb", b"\xef\xbb\xbfa\n\nb"]
)
@pytest.mark.parametrize("name", ["plain.txt", "packed.txt.gz"])
def test_line_ends_bom_and_gzip(tmp_path, content, name):
    path = tmp_path / name
    path.write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    assert list(read_lines(path)) == ["a", "", "b"]
    assert "".join(exact_lines(path)).encode() == content


@pytest.mark.parametrize("line", [1, 3, 5000])
def test_a_bad_byte_is_reported_with_its_line(tmp_path, line):
    path = tmp_path / "latin.txt"
    path.write_bytes(b"fine\r\n" * (line - 1) + b"caf\xe9 ok\n")
    with pytest.raises(DataError, match=rf"latin.txt, line {line}: byte 0xe9 is not utf-8"):
        list(read_lines(path))
    assert list(read_lines(path, "cp1252"))[-1] == "café ok"


def test_unreadable_files_are_named(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"text\n" * 100)[:-9])
    for name, encoding, cause in [
        ("cut.gz", "utf-8", "cut.gz, line"),
        ("absent", "utf-8", "absent: No such file"),
        ("cut.gz", "klingon", "unknown encoding 'klingon'"),
    ]:
        with pytest.raises(DataError, match=cause):
            list(read_lines(tmp_path / name, encoding))


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_bytes(b"old")
    with pytest.raises(DataError, match="'é' in ascii"), atomic_output(path, "ascii") as file:
        file.write("new")
        file.write("é")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_output_may_be_the_input_behind_a_symlink_and_keeps_its_mode(tmp_path):
    path, link = tmp_path / "real.gz", tmp_path / "link.gz"
    path.write_bytes(gzip.compress(b"a\r\nb"))
    path.chmod(0o640)
    link.symlink_to(path)
    with atomic_output(link) as file:
        file.writelines(line.upper() for line in exact_lines(link))
    assert link.is_symlink()
    assert gzip.decompress(path.read_bytes()) == b"A\r\nB"
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_new_file_honours_the_umask(tmp_path):
    before = os.umask(0o002)
    try:
        with atomic_output(tmp_path / "new"):
            pass
    finally:
        os.umask(before)
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o664


def test_dev_stdout_adds_to_a_redirected_file(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"old ")
    code = (
        "from corpora.textfile import atomic_output\n"
        "with atomic_output('/dev/stdout') as file: file.write('new')"
    )
    with log.open("ab") as stdout:
        subprocess.run([sys.executable, "-c", code], stdout=stdout, check=True)
    assert log.read_bytes() == b"old new"
