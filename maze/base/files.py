"""Read and write files, with errors that a user can act on.

A file is written under a temporary name, as a draft, and is renamed only once it is complete. A
failure therefore never leaves half a file, nor destroys an older one.

Every input passes through `read_bytes`, and every output through `check_output`. So these two can
see to it that a command never writes over a file that it reads, whatever kind of file that is.
"""

import os
import re
import secrets
import stat
import sys
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from maze.base.errors import MazeError
from maze.base.limits import MAX_FILE_BYTES

PathLike = str | os.PathLike[str]

_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp437",
]


# This holds the roles of each file that a command has used, by the file's device and number.
_roles: ContextVar[dict[tuple[int, int], set[str]] | None] = ContextVar("roles", default=None)


@contextmanager
def inputs_guarded(guarded: bool = True) -> Iterator[None]:
    """Refuse, inside the `with` block, to use one file as both an input and an output.

    With False, the block is exempt from a guard that surrounds it.
    """
    token = _roles.set({} if guarded else None)
    try:
        yield
    finally:
        _roles.reset(token)


def _use_as(role: str, path: PathLike) -> None:
    """Note that a file is an "input" or an "output", and refuse it if it is already the other."""
    roles = _roles.get()
    if roles is None or not os.path.isfile(path):
        return
    status = Path(path).stat()  # Unlike the name, this is the same for every link to the file.
    played = roles.setdefault((status.st_dev, status.st_ino), set())
    played.add(role)
    if len(played) > 1:
        raise MazeError("this is the file being read; choose another output", os.fspath(path))


def require_path(path: object) -> None:
    """Raise an error unless this value could be the path of a file."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise MazeError(f"a file's name or path is needed, not {repr(path)[:40]}")


def source_name(path: PathLike) -> str:
    """Return the name by which messages call a file. The path `-` means standard input."""
    require_path(path)
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: PathLike) -> bytes:
    """Return the whole of a file, or of standard input if the path is `-`."""
    require_path(path)
    if path == "":  # Python would take this for the current folder.
        raise MazeError("the name of a file is needed, but an empty one was given")
    try:
        if path == "-":
            return _read_within_limit(sys.stdin.buffer, 0)
        _use_as("input", path)
        with Path(path).open("rb") as file:
            return _read_within_limit(file, os.fstat(file.fileno()).st_size)
    except FileNotFoundError:
        raise MazeError("there is no such file; check the name", source_name(path)) from None
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else reason(error)
        raise MazeError(f"cannot read it: {cause}", source_name(path)) from None


def _read_within_limit(file: BinaryIO, stated_size: int) -> bytes:
    """Read to the end, but stop at the size limit, since a pipe does not state its size."""
    chunks: list[bytes] = []
    size = 0
    while max(stated_size, size) <= MAX_FILE_BYTES:
        chunk = file.read(1 << 22)
        if not chunk:
            return b"".join(chunks)
        chunks.append(chunk)
        size += len(chunk)
    raise OSError(f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")


def decode(data: bytes) -> str:
    """Decode text in any common encoding, and make every kind of line ending a newline."""
    import chardet  # It is slow to load.

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Undo no-break spaces, byte order marks and the end-of-file mark of DOS.
    return text.replace("\xa0", " ").replace("\ufeff", "").rstrip("\x1a")


def read_toml(path: PathLike) -> dict[str, object]:
    """Read a TOML file. An error names the file, and the line if that is known."""
    try:
        return tomllib.loads(decode(read_bytes(path)))
    except MazeError:
        raise
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = f"this is not TOML: {str(error).partition(' (at')[0]}"
        raise MazeError(cause, source_name(path), int(line[1]) if line else None) from None


def check_output(path: PathLike, suffixes: Collection[str] = ()) -> None:
    """Refuse, before any work is done, a file that cannot be written or that is a guarded input."""
    target = Path(path)
    if suffixes and target.suffix.lower() not in suffixes:
        raise MazeError(f"the name must end in {' or '.join(suffixes)}", os.fspath(path))
    _use_as("output", path)
    if not os.path.isdir(target.parent):
        raise MazeError(f"there is no folder {target.parent}; make it first", os.fspath(path))
    if os.path.isdir(target):
        raise MazeError("this is a folder; give the name of a file", os.fspath(path))


@contextmanager
def whole_file(path: PathLike) -> Iterator[Path]:
    """Yield a temporary path to write, which takes the place of `path` only if all goes well."""
    check_output(path)
    target = Path(os.path.realpath(path))  # A symbolic link is followed, not replaced.
    with _draft(target, path) as draft:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError("it is read-only, or is not an ordinary file")
        yield draft
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)


def write_new(wanted: Path, write: Callable[[Path], object]) -> Path:
    """Call `write` to make a new file, and return its path. If `wanted` exists, add a number."""
    with _draft(wanted, wanted) as draft:
        write(draft)
        path = wanted
        number = 1
        while not _claim(draft, path):
            number += 1
            path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def _claim(draft: Path, path: Path) -> bool:
    """Give the draft this name, or return False if the name is taken.

    That is done in one step, because another program could take the name after a separate check.
    """
    try:
        try:
            os.link(draft, path)
        except OSError:  # Some file systems have no links. The file is then briefly empty.
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        return False
    return True


@contextmanager
def _draft(beside: Path, name: PathLike) -> Iterator[Path]:
    """Yield a temporary file in the folder of `beside`. Any error is reported under `name`."""
    draft = beside.with_name(f".mazewalk-{secrets.token_hex(6)}{Path(name).suffix}")
    try:
        draft.touch(exist_ok=False)
        yield draft
    except OSError as error:
        raise MazeError(f"cannot write it: {reason(error)}", os.fspath(name)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def reason(error: OSError) -> str:
    """Return the system's words for an error, in a form that can end a sentence."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
