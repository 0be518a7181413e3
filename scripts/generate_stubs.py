"""Generate the typed Python stubs from protos/. With --check, only say whether they drifted."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path("proofchart/v1")


def generate() -> dict[str, bytes]:
    protos = sorted((ROOT / "protos" / PACKAGE).glob("*.proto"))
    services = [proto for proto in protos if "\nservice " in proto.read_text("utf-8")]
    plugins_on_path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'protos'}"]
    with tempfile.TemporaryDirectory() as out:
        for arguments in (
            [f"--python_out={out}", f"--mypy_out=quiet:{out}", *protos],
            [f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet,only_async:{out}", *services],
        ):
            subprocess.run([*protoc, *arguments], check=True, env=os.environ | plugins_on_path)
        return {path.name: path.read_bytes() for path in (Path(out) / PACKAGE).iterdir()}


def main() -> int:
    folder = ROOT / "shared" / PACKAGE
    wanted = generate()
    present = {path.name: path.read_bytes() for path in folder.glob("*_pb2*")}
    drifted = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    if "--check" in sys.argv:
        for name in drifted:
            print(f"{name} differs from its proto; run `make protos`", file=sys.stderr)
        return 1 if drifted else 0
    for name in drifted:
        if name in wanted:
            (folder / name).write_bytes(wanted[name])
        else:
            (folder / name).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
