"""Replaces a file in a single step, or not at all."""

import contextlib
import glob
import os
import stat
import tempfile

from codeattn_hook.errors import UserError

_SUFFIX = ".codeattn~"


def replace_file(path: str, old: bytes | None, new: bytes) -> None:
    """Writes `new` if the file still holds `old`, keeping its mode. None creates the file."""
    folder, name = os.path.split(path)
    prefix = f".{name[:40]}."
    try:
        if os.path.realpath(path) != path:
            raise UserError("is reached through a symbolic link; name the file itself")
        status = None if old is None else os.stat(path)
        if status and not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise UserError("is read-only; make it writable and run again")
        if status and status.st_nlink > 1:
            # Replacing it would part the names, and writing in place would edit files elsewhere.
            raise UserError(
                "has other hard links and is unchanged; replace it with a copy, or edit it by hand"
            )
        # Only a kill leaves one of these behind.
        for stray in glob.glob(f"{glob.escape(os.path.join(folder, prefix))}*{_SUFFIX}"):
            os.unlink(stray)
        handle, temporary = tempfile.mkstemp(_SUFFIX, prefix, folder)
        try:
            with open(handle, "wb") as file:
                file.write(new)
                file.flush()
                os.fsync(handle)
            if status and hasattr(os, "chown"):
                with contextlib.suppress(PermissionError):
                    os.chown(temporary, status.st_uid, status.st_gid)
            os.chmod(temporary, stat.S_IMODE(status.st_mode) if status else 0o644)
            if old is not None:
                with open(path, "rb") as current:
                    if current.read() != old:
                        raise UserError("was saved by another program meanwhile; run again")
            os.replace(temporary, path)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(temporary)
    except OSError as error:
        raise UserError(
            f"cannot be written and is unchanged: {error.strerror}; "
            "check the free space and the folder's permissions"
        ) from error
