"""A filing's zip: its parts by name, and the manifest that holds their digests."""

from __future__ import annotations

import hashlib
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ...files import reading
from ...language import LANGUAGES
from ...problems import PaigowError, Problem, quote
from ...ruleset.loading import Identity
from ...saving import whole_file
from .basis import HISTORY_TEXT, PREVIOUS, RULESET, Basis
from .filing import Filing

MANIFEST = "manifest.json"
LARGEST, MOST_PARTS = 50 * 1024 * 1024, 100


@dataclass(frozen=True)
class Archive:
    """A zip as it was read. `digest` is of the whole file, and `repeated` has the names that it has twice."""

    parts: dict[str, bytes]
    repeated: tuple[str, ...]
    digest: str


class Manifest(BaseModel, extra="forbid", strict=True):
    """What a filing is of, and each file's digest. It has no time, so the same rules give the same zip."""

    kind: Literal["paigow-rules filing"] = "paigow-rules filing"
    format: Literal[1] = 1
    made_with: str
    ruleset: Identity
    since: Identity | None
    history: Literal["holds", "fails", "none"]
    head: str | None
    language: str
    encoding: str | None
    built_on: tuple[str, ...]
    doubts: tuple[Problem, ...]
    files: dict[str, str]

    def basis(self, parts: Mapping[str, bytes]) -> Basis:
        texts = parts[RULESET], parts.get(PREVIOUS), parts.get(HISTORY_TEXT)
        return Basis(*texts, self.language, self.encoding, self.made_with, self.built_on, self.doubts)


def digest_of(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def manifest_of(filing: Filing, parts: Mapping[str, bytes]) -> Manifest:
    basis, history = filing.basis, filing.history
    return Manifest(
        made_with=basis.made_with,
        ruleset=filing.ruleset.identity,
        since=filing.change.a.identity if filing.change else None,
        history="fails" if filing.faults else "holds" if history else "none",
        head=history.head if history.entries else None,
        language=basis.language,
        encoding=basis.encoding,
        built_on=basis.built_on,
        doubts=basis.doubts,
        files={name: digest_of(data) for name, data in parts.items()},
    )


def manifest_in(data: bytes) -> Manifest | None:
    """None if it is not what a manifest should be."""
    try:
        manifest = Manifest.model_validate_json(data)
    except ValidationError:
        return None
    return manifest if manifest.language in LANGUAGES else None


def check_filing_target(path: Path) -> None:
    """A filing may take the place of an earlier filing, and of nothing else."""
    if path.suffix.lower() != ".zip":
        raise PaigowError("usage", f"A filing is a .zip file, and {path} is not. Name it {path.stem}.zip.")
    if path.is_file() and path.stat().st_size:
        with suppress(PaigowError):
            if manifest_in(read_archive(path).parts.get(MANIFEST, b"")):
                return
        raise PaigowError("file-exists", f"{path} is not an earlier filing, and was left as it is.")


def write_archive(path: Path, filing: Filing, parts: Mapping[str, bytes]) -> str:
    """Write the parts and their manifest. Returns the digest of the zip."""
    check_filing_target(path)
    manifest = manifest_of(filing, parts).model_dump_json(indent=2) + "\n"
    with whole_file(path, replace=True) as draft:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, data in {**parts, MANIFEST: manifest.encode()}.items():
                member = zipfile.ZipInfo(name)
                member.external_attr = 0o644 << 16
                archive.writestr(member, data, zipfile.ZIP_DEFLATED)
        return digest_of(draft.read_bytes())


def read_archive(path: Path) -> Archive:
    """Read a zip into memory. A filing that was zipped again inside one folder reads as it did before."""
    with reading(path) as stream:
        if stream.seek(0, 2) > LARGEST:
            raise _too_large(path)
        stream.seek(0)
        digest = digest_of(stream.read())
        try:
            with zipfile.ZipFile(stream) as archive:
                members = [member for member in archive.infolist() if member.file_size or not member.is_dir()]
                contents = _contents(archive, members, path)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError) as error:
            message = f"{path} is damaged, or is not a zip file ({error}). Ask for another copy."
            raise PaigowError("bad-filing", message) from None
    names = [member.filename for member in members]
    folders = {name.rpartition("/")[0] for name in names}
    if len(folders) == 1:
        names = [name.rpartition("/")[2] for name in names]
    repeated = tuple(name for name in dict.fromkeys(names) if names.count(name) > 1)
    return Archive(dict(zip(names, contents, strict=True)), repeated, digest)


def _contents(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], path: Path) -> list[bytes]:
    if len(members) > MOST_PARTS or sum(member.file_size for member in members) > LARGEST:
        raise _too_large(path)
    contents = []
    for member in members:
        is_encrypted = member.flag_bits & 1
        # The other methods can't be unpacked a little at a time, so their stated sizes would be no limit.
        if is_encrypted or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            message = f"In {path}, {quote(member.filename)} has a password, or is packed as no filing is."
            raise PaigowError("bad-filing", message)
        with archive.open(member) as stream:
            contents.append(stream.read(member.file_size + 1))
    return contents


def _too_large(path: Path) -> PaigowError:
    limits = f"{MOST_PARTS} files and {LARGEST >> 20} MB at most, packed or unpacked"
    return PaigowError("too-large", f"{path} is too large to be a filing, which has {limits}.")
