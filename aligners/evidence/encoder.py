"""Vectors of sentences, and of their words in context, from a neural encoder. Each text is embedded once."""

from collections.abc import Sequence
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from aligners.errors import InputError
from aligners.evidence.encoder_cache import cached
from aligners.evidence.in_context import Reading
from aligners.evidence.side import sentence_word_spans, sentence_words
from aligners.evidence.vectors import normalise
from aligners.methods.base import Progress, quietly

LABSE = "sentence-transformers/LaBSE"
TEXTS_A_STEP = 16
PIECES_A_STEP = 256
DEPTH = 2 / 3  # of the layer that words are read from: below it they are mostly spelling, and above it all alike


def missing() -> str:
    if find_spec("sentence_transformers"):
        return ""
    return 'This needs the neural extra, a download of about 3 GB. In alignui’s folder, run: pip install ".[neural]"'


@lru_cache(maxsize=1)
def load(name: str) -> Any:
    """By hub name or folder. It goes to a GPU if there is one."""
    if advice := missing():
        raise InputError(advice)
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(name).eval()
        model[0].auto_model.config.output_hidden_states = True
    except (AttributeError, OSError, ValueError) as error:
        raise InputError(
            f"The model “{name}” could not be loaded. Give the name of a sentence-transformers model on the hub, "
            "which needs the internet the first time, or a folder that holds one."
        ) from error
    return model


def read_texts(name: str, texts: Sequence[str], progress: Progress = quietly) -> Reading:
    """The model is loaded only if some text is not in the cache."""
    records = cached(f"words of {_identity(name)}", texts, partial(_records, name), TEXTS_A_STEP, progress)
    # A record is the sentence's vector, which takes two rows, and then a row for each word.
    rows = [
        np.frombuffer(record, np.int8).reshape(len(sentence_words(text)) + 2, -1)
        for text, record in zip(texts, records, strict=True)
    ]
    sentences = np.array([each[:2].ravel().view("<f2") for each in rows], dtype=np.float32)
    return Reading(sentences, np.concatenate([each[2:] for each in rows]))


def _records(name: str, texts: list[str]) -> list[bytes]:
    import torch

    model = load(name)
    pieces = model.tokenizer(
        texts,
        padding=True,
        truncation=True,
        max_length=model.max_seq_length,
        return_offsets_mapping=True,
        return_tensors="pt",
    )
    places = pieces.pop("offset_mapping").numpy()
    with torch.inference_mode():
        found = model(dict(pieces.to(model.device)))
    layers = found["all_layer_embeddings"]
    inner = layers[round(DEPTH * (len(layers) - 1))].float().cpu().numpy()
    sentences = found["sentence_embedding"].float().cpu().numpy()
    normalise(sentences)
    # Both kinds of vector are given one width. Zeros change no cosine.
    width = max(inner.shape[-1], sentences.shape[-1])
    records = []
    for text, sentence, vectors, (starts, ends) in zip(texts, sentences, inner, places.transpose(0, 2, 1), strict=True):
        spans = np.array(sentence_word_spans(text))
        words = ((starts < spans[:, 1:]) & (ends > spans[:, :1])).astype(np.float32) @ vectors
        words *= 127 / np.maximum(np.abs(words).max(axis=1, keepdims=True), 1e-9)
        sentence, words = (
            np.pad(sentence, (0, width - len(sentence))),
            np.pad(words, ((0, 0), (0, width - words.shape[1]))),
        )
        records.append(sentence.astype("<f2").tobytes() + words.round().astype(np.int8).tobytes())
    return records


def embed_pieces(name: str, pieces: Sequence[str], progress: Progress = quietly) -> np.ndarray:
    """Each of the model's word pieces as if it were a whole sentence."""

    def embed(batch: list[str]) -> list[bytes]:
        import torch

        model = load(name)
        first, last = model.tokenizer.cls_token_id, model.tokenizer.sep_token_id
        numbers = model.tokenizer.convert_tokens_to_ids(batch)
        ids = torch.tensor([[first, number, last] for number in numbers], device=model.device)
        with torch.inference_mode():
            vectors = model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})["sentence_embedding"]
        return [vector.tobytes() for vector in vectors.cpu().numpy().astype("<f2")]

    records = cached(f"pieces of {_identity(name)}", pieces, embed, PIECES_A_STEP, progress)
    return np.array([np.frombuffer(record, "<f2") for record in records], dtype=np.float32)


def input_vectors(name: str, pieces: Sequence[str]) -> np.ndarray:
    model = load(name)
    table = model[0].auto_model.get_input_embeddings().weight
    return table[model.tokenizer.convert_tokens_to_ids(list(pieces))].detach().float().cpu().numpy()


def _identity(name: str) -> str:
    """A folder's model may be replaced by another."""
    folder = Path(name)
    if not folder.is_dir():
        return name
    return f"{folder.resolve()} {max((file.stat().st_mtime_ns for file in folder.iterdir()), default=0)}"
