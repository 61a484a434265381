"""Run a method. The command line, the pages and the API all come through here."""

from collections.abc import Mapping, Sequence

from aligners.bitext import Bitext
from aligners.errors import InputError
from aligners.methods import DEFAULT, get_method
from aligners.methods.base import Progress, Request, Resources, Result, quietly


def align_corpus(
    bitexts: Sequence[Bitext],
    *,
    method: str = DEFAULT,
    parameters: Mapping[str, object] | None = None,
    resources: Resources | None = None,
    explain: bool = False,
    progress: Progress = quietly,
) -> Result:
    """Align documents of one language pair, learning from all of them."""
    chosen = get_method(method)
    if advice := chosen.missing():
        raise InputError(advice)
    settings = chosen.settings(parameters or {})
    if not any(bitext.source or bitext.target for bitext in bitexts):
        return Result([[] for _ in bitexts])
    return chosen.run(Request(bitexts, resources or Resources(), settings, explain, progress))
