"""Usage: archive.py WHEEL TARGET

Writes the binary and the licences of a wheel to an archive beside it, with a checksum.
"""

import hashlib
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path, PurePosixPath


def main(wheel: Path, target: str) -> None:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(wheel) as contents:
        for member in map(PurePosixPath, contents.namelist()):
            if member.parent.name in ("scripts", "licenses"):
                file = Path(folder, member.name)
                file.write_bytes(contents.read(str(member)))
                file.chmod(0o755 if member.parent.name == "scripts" else 0o644)
        kind = "zip" if "windows" in target else "gztar"
        stem = wheel.with_name(f"scn-{target}")
        archive = Path(shutil.make_archive(str(stem), kind, folder))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
