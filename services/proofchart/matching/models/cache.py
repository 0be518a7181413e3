"""Each model is built once, and kept in the user's cache folder."""

import hashlib
import logging
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from proofchart.errors import ProofchartError, Reason
from proofchart.matching.models.catalog import FILES, TOKENIZER, Model
from proofchart.matching.models.encoder import Encoder

log = logging.getLogger(__name__)

# Raise this whenever the same weights would give a different graph.
GRAPH_VERSION = 2


def load(model: Model, folder: Path | None) -> Encoder:
    source = folder / model.short_name if folder else None
    try:
        built = _place_of(model, source)
        if not built.exists():
            _build(model, source, built)
        return Encoder(model, built)
    # The hub, safetensors, tokenizers and onnxruntime share no narrower exception.
    except Exception as fault:
        raise _unavailable(model, fault) from fault


def _place_of(model: Model, source: Path | None) -> Path:
    identity: list[object] = [GRAPH_VERSION, model]
    if source:
        stats = [(source / name).stat() for name in FILES]
        identity += [source.resolve(), [(stat.st_size, stat.st_mtime_ns) for stat in stats]]
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    return user_cache_path("proofchart") / "models" / f"{model.short_name}-{digest}"


def _build(model: Model, source: Path | None, built: Path) -> None:
    from filelock import FileLock

    from proofchart.matching.models.download import download
    from proofchart.matching.models.networks import write_network

    built.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{built}.lock"):
        if built.exists():
            return
        source = source or download(model)
        log.info("Preparing the model %s, which is done only once", model.name)
        unfinished = Path(f"{built}.unfinished")
        unfinished.mkdir(exist_ok=True)
        write_network(model, source, unfinished)
        shutil.copyfile(source / TOKENIZER, unfinished / TOKENIZER)
        unfinished.rename(built)


def _unavailable(model: Model, fault: Exception) -> ProofchartError:
    cause = str(fault).partition("\n")[0][:300] or type(fault).__name__
    return ProofchartError(
        Reason.UNAVAILABLE,
        f"The model {model.name} could not be loaded: {cause.rstrip('.')}. To work offline, set "
        f"PROOFCHART_MODEL_FOLDER to a folder that holds {model.short_name}/ with its "
        f"{', '.join(FILES)}. To work without models, set PROOFCHART_MODELS=false.",
    )
