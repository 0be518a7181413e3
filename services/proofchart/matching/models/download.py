"""Fetching a model's files by name."""

import logging
import sys
from pathlib import Path

from proofchart.matching.models.catalog import FILES, Model

log = logging.getLogger(__name__)


def download(model: Model) -> Path:
    """Return the folder that holds the model's files, showing progress at a terminal."""
    from huggingface_hub import hf_hub_download

    if not sys.stderr.isatty():
        log.warning("Downloading the model %s, which is done only once", model.name)
    paths = [hf_hub_download(model.name, name) for name in FILES]
    return Path(paths[0]).parent
