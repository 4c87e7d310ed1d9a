"""Token types and their options as arrays, which serve one batch of messages after another."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from lexnorm.model.catalogue import Catalogue, Growing, lengths_of, starts_of
from lexnorm.model.options import Options
from lexnorm.model.reading import TokenView
from lexnorm.text.tokens import corpus_form

Case = tuple[str, Options]  # a unit with its options
NO_CASE = -1


class _Columns:
    """Growing arrays of one length, by name."""

    def __init__(self, whole: str, fractional: str = "") -> None:
        self._columns = {name: Growing(np.zeros(0, np.int32)) for name in whole.split()}
        self._columns |= {name: Growing(np.zeros(0)) for name in fractional.split()}

    def __getitem__(self, name: str) -> np.ndarray:
        return self._columns[name].rows

    def extend(self, **added: np.ndarray) -> None:
        for name, column in self._columns.items():
            column.extend(added[name])


class TypeTable:
    """Texts are numbers in `spellings`. A start and a length mark corpus forms in `forms`."""

    def __init__(self) -> None:
        self.spellings = Catalogue()
        self.forms = Growing(np.zeros(0, np.int32))
        self.views: list[TokenView] = []
        self.of_views = _Columns("folded kind shape unknown case start length", "chance")
        self.cases: list[Case] = []
        self.of_cases = _Columns("unit phrase first_option options")
        self.of_options = _Columns("phrase", "gate_log_odds")
        self.phrases = Catalogue()  # units and options, each of which may be several words
        self.of_phrases = _Columns("first_word last_word start length")
        self._case_numbers: dict[tuple[str, int], int] = {}

    def add_views(self, views: Sequence[TokenView]) -> range:
        """Their numbers."""
        if views:
            folded, kind, shape, unknown, chance, likely, options = zip(*views, strict=True)
            case = np.full(len(views), NO_CASE)
            cased = [at for at, found in enumerate(options) if found]
            case[cased] = self.numbered_cases([(folded[at], options[at]) for at in cased])
            self.of_views.extend(
                folded=self.spellings.numbered(folded),
                kind=np.array(kind),
                shape=np.fromiter(shape, int),
                unknown=np.array(unknown),
                chance=np.array(chance),
                case=case,
                **self._add_forms(likely),
            )
            self.views += views
        return range(len(self.views) - len(views), len(self.views))

    def numbered_cases(self, cases: Sequence[Case]) -> np.ndarray:
        known, first = self._case_numbers, len(self.cases)
        numbers = [known.setdefault((unit, id(found)), len(known)) for unit, found in cases]
        if new := {at: case for at, case in zip(numbers, cases, strict=True) if at >= first}:
            self._add_cases(list(new.values()))
        return np.array(numbers, int)

    def _add_cases(self, cases: Sequence[Case]) -> None:
        units, options = zip(*cases, strict=True)
        words = [found.words for found in options]
        counts = lengths_of(words)
        self.of_cases.extend(
            unit=self.spellings.numbered(units),
            phrase=self.phrases.numbered(units),
            first_option=len(self.of_options["phrase"]) + starts_of(counts)[:-1],
            options=counts,
        )
        self.of_options.extend(
            phrase=self.phrases.numbered(chain.from_iterable(words)),
            gate_log_odds=np.concatenate([found.features[:, -1] for found in options]),
        )
        new = self.phrases.texts[len(self.of_phrases["start"]) :]
        self.of_phrases.extend(
            first_word=self.spellings.numbered([text.partition(" ")[0] for text in new]),
            last_word=self.spellings.numbered([text.rpartition(" ")[2] for text in new]),
            **self._add_forms([list(map(corpus_form, text.split())) for text in new]),
        )
        self.cases += cases

    def _add_forms(self, pieces: Sequence[Sequence[str]]) -> dict[str, np.ndarray]:
        lengths, first = lengths_of(pieces), len(self.forms)
        self.forms.extend(self.spellings.numbered(chain.from_iterable(pieces)))
        return {"start": first + starts_of(lengths)[:-1], "length": lengths}
