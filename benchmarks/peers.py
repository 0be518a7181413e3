"""Loops that only extract the text of PDFs.

Run as a program, this prints the seconds that one loop took, and the characters that it gave.
Kreuzberg has an environment of its own, so that it is never among Proofchart's dependencies.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

ENVIRONMENT = Path(__file__).resolve().parents[1] / ".venv-peers"
PINS = Path(__file__).with_name("peers.txt")


def peers_python():
    python = ENVIRONMENT / "bin/python"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    if not python.exists():
        subprocess.run([*uv, "venv", "--python", sys.executable, ENVIRONMENT], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, "-r", PINS], check=True)
    return python


def seconds_to_extract(python, library, paths):
    """Starting the interpreter, importing and a first small file are not counted."""
    done = subprocess.run(
        [python, "-P", __file__, library],
        input=json.dumps([str(path) for path in paths]),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    seconds, characters = json.loads(done.stdout.splitlines()[-1])
    assert characters, f"{library} gave no text"
    return seconds


def with_kreuzberg(path):
    import kreuzberg

    config = kreuzberg.ExtractionConfig(
        use_cache=False, enable_quality_processing=False, disable_ocr=True
    )
    return kreuzberg.extract_file_sync(path, config=config).content


def with_pypdfium2(path):
    import pypdfium2

    with pypdfium2.PdfDocument(path) as document:
        return "".join(page.get_textpage().get_text_range() for page in document)


def main():
    extract = {"kreuzberg": with_kreuzberg, "pypdfium2": with_pypdfium2}[sys.argv[1]]
    paths = json.load(sys.stdin)
    extract(min(paths, key=lambda path: Path(path).stat().st_size))
    began = time.perf_counter()
    characters = sum(len(extract(path)) for path in paths)
    print(json.dumps([time.perf_counter() - began, characters]))


if __name__ == "__main__":
    main()
