"""A spaCy component that sets `token.norm_`: `nlp.add_pipe("lexnorm", config={"model": DIR})`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from lexnorm.resources.model_names import model_folder
from lexnorm.streams.engine import Engine, EngineSettings
from lexnorm.text.changes import Change, apply_changes

# spaCy reads an empty norm as "not set", and would give the token's own text.
_MERGED = " "


class NormalizerComponent:
    """Norms are in lower case, as spaCy's own are. The text and the tokens stay as they were."""

    def __init__(self, nlp: Language, settings: EngineSettings) -> None:
        self._nlp = nlp
        self._settings = settings

    @cached_property
    def engine(self) -> Engine:
        return self._settings.load()

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "engine"}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        """Set the norms of many documents, a batch at a time.

        >>> import spacy
        >>> nlp = spacy.blank("en")
        >>> component = nlp.add_pipe("lexnorm", config={"model": str(model_path)})
        >>> [doc[-1].norm_ for doc in component.pipe([nlp.make_doc("come home 2moro")])]
        ['tomorrow']
        """
        for batch in minibatch(docs, batch_size):
            found = self.engine.normalizer.analyze_many([doc.text for doc in batch])
            for doc, changes in zip(batch, found, strict=True):
                for span, text in _changed_spans(doc, changes):
                    self._set_norms(span, text)
                yield doc

    def _set_norms(self, span: Span, text: str) -> None:
        tokens = [token for token in span if not token.is_space]
        # spaCy cuts `dont` in two, and `don't` likewise: then each piece gets its counterpart.
        norms = [piece.norm_ for piece in self._nlp.make_doc(text)]
        if len(tokens) == 1 or len(norms) != len(tokens):
            norms = [text.strip().lower() or _MERGED, *[_MERGED] * len(tokens)]
        for token, norm in zip(tokens, norms, strict=False):
            token.norm_ = norm


def _changed_spans(doc: Doc, changes: Sequence[Change]) -> Iterator[tuple[Span, str]]:
    """Runs of spaCy's tokens with their new text. Its token boundaries need not be ours."""
    groups: list[tuple[Span, list[Change]]] = []
    for change in changes:
        span = doc.char_span(change.start, change.end, alignment_mode="expand")
        if span is None:
            continue
        earlier: list[Change] = []
        if groups and span.start < groups[-1][0].end:
            previous, earlier = groups.pop()
            span = doc[previous.start : span.end]
        groups.append((span, [*earlier, change]))
    for span, group in groups:
        shift = span.start_char
        inside = [replace(c, start=c.start - shift, end=c.end - shift) for c in group]
        yield span, apply_changes(span.text, inside)


@Language.factory(
    "lexnorm",
    default_config={
        "model": None,
        "threshold": None,
        "protect": [],
        "replacements": {},
        "forbid": [],
    },
    assigns=["token.norm"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    threshold: float | None,
    protect: list[str],
    replacements: dict[str, str],
    forbid: list[str],
) -> NormalizerComponent:
    """What `add_pipe` calls. The options are those of `Normalizer.load`.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("lexnorm", config={"model": str(model_path), "protect": ["plz"]})
    >>> [token.norm_ for token in nlp("plz come home 2moro")]
    ['plz', 'come', 'home', 'tomorrow']
    """
    pairs = tuple(replacements.items())
    settings = EngineSettings(model_folder(model), threshold, tuple(protect), pairs, tuple(forbid))
    component = NormalizerComponent(nlp, settings)
    component.engine = settings.load()  # refuse a bad model now, not at the first text
    return component
