"""The graphs, on tiny random weights, against the arithmetic written out plainly."""

import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from proofchart.errors import ProofchartError, Reason
from proofchart.matching.models import Models, encoder
from proofchart.matching.models.catalog import EMBEDDER, ENTAILER, RERANKER
from proofchart.matching.models.products import round_weights

WORDS = ["[UNK]", "[CLS]", "[SEP]", *"abcdefgh"]
SIZE, HEADS, LAYERS, BUCKETS, PLACES = 32, 4, 2, 16, 512
PAIRS = [("a b c", "d"), ("h g f", "e"), ("b", "c c a"), ("a b c d e f g h " * 5, "b a d")]


def write_model(folder, model, seed=0):
    chance, weights = np.random.default_rng(seed), {}
    deberta = model is ENTAILER

    def add(name, *shape, mean=0.0, bias=True):
        weights[f"{name}.weight"] = chance.normal(mean, 0.2, shape)
        if bias:
            weights[f"{name}.bias"] = chance.normal(0, 0.2, shape[0])

    add("embeddings.word_embeddings", len(WORDS), SIZE, bias=False)
    add("embeddings.position_embeddings", PLACES, SIZE, bias=False)
    add("embeddings.token_type_embeddings", 2, SIZE, bias=False)
    add("encoder.rel_embeddings", 2 * BUCKETS, SIZE, bias=False)
    add("embeddings.LayerNorm", SIZE, mean=1)
    add("encoder.LayerNorm", SIZE, mean=1)
    add("pooler.dense", SIZE, SIZE)
    add("classifier", 3 if deberta else 1, SIZE)
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for part in ("query", "key", "value"):
            add(f"{layer}.attention.self.{part}{'_proj' * deberta}", SIZE, SIZE)
        add(f"{layer}.attention.output.dense", SIZE, SIZE)
        add(f"{layer}.attention.output.LayerNorm", SIZE, mean=1)
        add(f"{layer}.intermediate.dense", 4 * SIZE, SIZE)
        add(f"{layer}.output.dense", SIZE, 4 * SIZE)
        add(f"{layer}.output.LayerNorm", SIZE, mean=1)
    config = {
        "model_type": "deberta-v2" if deberta else "bert",
        "hidden_size": SIZE,
        "num_attention_heads": HEADS,
        "num_hidden_layers": LAYERS,
        "layer_norm_eps": 1e-7,
        "position_buckets": BUCKETS,
        "max_position_embeddings": PLACES,
        "id2label": {0: "CONTRADICTION", 1: "entailment", 2: "neutral"},
    }
    place = folder / model.short_name
    place.mkdir(parents=True, exist_ok=True)
    (place / "config.json").write_text(json.dumps(config))
    kind = np.float16 if deberta else np.float32
    save_file({name: w.astype(kind) for name, w in weights.items()}, place / "model.safetensors")
    tokenizer = Tokenizer(
        models.WordLevel({word: n for n, word in enumerate(WORDS)}, unk_token="[UNK]")
    )
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.TemplateProcessing(
        [{"ids": [1]}, {"seq": "A"}, {"ids": [2]}]
    )
    tokenizer.save(str(place / "tokenizer.json"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for model in (EMBEDDER, RERANKER, ENTAILER):
        write_model(tmp_path / "models", model)
    return tmp_path / "models"


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def gelu(x):
    return x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2


def bucket(distance):
    near = BUCKETS // 2
    if abs(distance) > near:
        growth = math.log(abs(distance) / near) / math.log((PLACES - 1) / near)
        distance = int(math.copysign(math.ceil(growth * (near - 1)) + near, distance))
    return distance + BUCKETS


def reference(folder, model, *texts):
    stored = load_file(folder / model.short_name / "model.safetensors")
    w = {name: weight.astype(float) for name, weight in stored.items()}
    deberta = model is ENTAILER

    def dense(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-7)
        return x * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    def heads(x, layer, part):
        projected = dense(x, f"{layer}.attention.self.{part}{'_proj' * deberta}")
        return projected.reshape(*x.shape[:-1], HEADS, -1)

    words = [("[CLS]", 0)]
    words += [(word, n) for n, text in enumerate(texts) for word in [*text.split(), "[SEP]"]]
    x = w["embeddings.word_embeddings.weight"][[WORDS.index(word) for word, _ in words]]
    if not deberta:
        x += w["embeddings.position_embeddings.weight"][: len(x)]
        x += w["embeddings.token_type_embeddings.weight"][[n for _, n in words]]
    x = norm(x, "embeddings")
    apart = [[bucket(i - j) for j in range(len(x))] for i in range(len(x))]
    distances = norm(w["encoder.rel_embeddings.weight"], "encoder")[apart]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        q, k, v = (heads(x, layer, part) for part in ("query", "key", "value"))
        scores = np.einsum("ihd,jhd->hij", q, k)
        if deberta:
            scores += np.einsum("ihd,ijhd->hij", q, heads(distances, layer, "key"))
            scores += np.einsum("jhd,ijhd->hij", k, heads(distances, layer, "query"))
        attention = softmax(scores / math.sqrt(SIZE / HEADS * (3 if deberta else 1)))
        mixed = np.einsum("hij,jhd->ihd", attention, v).reshape(x.shape)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = gelu(dense(x, f"{layer}.intermediate.dense"))
        x = norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    if model is EMBEDDER:
        return x.mean(0) / np.linalg.norm(x.mean(0))
    logits = dense((gelu if deberta else np.tanh)(dense(x[0], "pooler.dense")), "classifier")
    return softmax(logits)[[1, 2, 0]] if deberta else logits[0]


def test_embeddings_match_the_reference(folder):
    texts = ["", *(text for text, _ in PAIRS)]
    expected = [reference(folder, EMBEDDER, text) for text in texts]
    np.testing.assert_allclose(Models(folder).embed(texts), expected, atol=1e-5)


def test_relevance_matches_the_reference(folder):
    expected = [reference(folder, RERANKER, *pair) for pair in PAIRS]
    np.testing.assert_allclose(Models(folder).rerank(PAIRS), expected, atol=1e-5)


@pytest.mark.parametrize(("close_call", "tolerance"), [(0, 0.03), (1, 1e-5)])
def test_stance_is_near_the_reference_and_exact_in_a_close_call(
    folder, monkeypatch, close_call, tolerance
):
    monkeypatch.setattr(encoder, "CLOSE_CALL", close_call)
    expected = [reference(folder, ENTAILER, *pair) for pair in PAIRS]
    np.testing.assert_allclose(Models(folder).entail(PAIRS), expected, atol=tolerance)


def test_rounded_weights_cannot_overflow_sixteen_bits():
    weight = np.random.default_rng(1).uniform(-1, 1, (200, 64)).astype(np.float32)
    rounded, scales = round_weights(weight)
    assert 255 * abs(rounded.astype(int).reshape(-1, 2).sum(axis=1)).max() < 2**15
    np.testing.assert_allclose(rounded * scales[:, None], weight, atol=1 / 127)


def test_a_result_depends_on_neither_its_batch_nor_its_thread(folder):
    loaded = Models(folder)
    for judge in (loaded.rerank, loaded.entail):
        with ThreadPoolExecutor(4) as threads:
            alone = np.concatenate(list(threads.map(judge, [[pair] for pair in PAIRS])))
        np.testing.assert_allclose(judge(PAIRS * 2), [*alone, *alone], atol=1e-6)


def test_a_long_premise_is_cut_and_the_hypothesis_is_not(folder):
    claim = "b " * 399 + "c"
    long, cut = Models(folder).entail([("a " * 109 + "d " * 900, claim), ("a " * 109, claim)])
    assert long.tolist() == cut.tolist()
    assert long.tolist() != Models(folder).entail([("a " * 109, "b " * 399 + "h")])[0].tolist()


def test_a_hypothesis_too_long_to_read_is_neutral(folder):
    assert Models(folder).entail([("a", "a " * 600)]).tolist() == [[0, 1, 0]]


def test_a_source_cannot_end_its_own_premise(folder):
    marked, plain = Models(folder).entail([("a [SEP] b", "c"), ("a b", "c")])
    assert marked.tolist() == plain.tolist()


def test_nothing_in_gives_nothing_out(folder):
    loaded = Models(folder)
    shapes = loaded.embed([]).shape, loaded.rerank([]).shape, loaded.entail([]).shape
    assert shapes == ((0, SIZE), (0,), (0, 3))


def test_new_weights_in_a_folder_are_noticed(folder):
    Models(folder).embed(["a"])
    write_model(folder, EMBEDDER, seed=1)
    expected = [reference(folder, EMBEDDER, "a")]
    np.testing.assert_allclose(Models(folder).embed(["a"]), expected, atol=1e-5)


def test_processes_that_start_together_share_one_build(folder, tmp_path):
    program = (
        "import pathlib, sys; from proofchart.matching.models import Models; "
        "print(Models(pathlib.Path(sys.argv[1])).entail([('a', 'b')]))"
    )
    command = [sys.executable, "-c", program, folder]
    with ThreadPoolExecutor(3) as threads:
        answers = set(threads.map(subprocess.check_output, [command] * 3))
    assert len(answers) == len(list(tmp_path.rglob("weights.bin"))) == 1


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("?")])
def test_a_damaged_model_says_what_to_do_and_works_once_mended(folder, file, damage):
    damage(folder / EMBEDDER.short_name / file)
    loaded = Models(folder)
    with pytest.raises(ProofchartError, match=r"MODEL_FOLDER.*PROOFCHART_MODELS=false") as refusal:
        loaded.embed(["a"])
    assert refusal.value.reason is Reason.UNAVAILABLE
    write_model(folder, EMBEDDER)
    assert loaded.embed(["a"]).shape == (1, SIZE)


def test_no_heavy_library_is_imported_before_first_use():
    program = (
        "import sys; from proofchart.matching.models import Models; Models().names; "
        "print({'numpy', 'onnx', 'onnxruntime', 'tokenizers', 'huggingface_hub'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
