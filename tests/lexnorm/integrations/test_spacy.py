import pickle

import pytest

from lexnorm.errors import ModelError

spacy = pytest.importorskip("spacy")

REPLACEMENTS = {"dont": "don't", "no thing": "nothing", "idk": "i don't know"}


@pytest.fixture(scope="module")
def nlp(model_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexnorm", config={"model": str(model_path), "replacements": REPLACEMENTS})
    return nlp


def norms(doc):
    return [token.norm_ for token in doc]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thank u,  PPL!", ["thank", "you", ",", " ", "people", "!"]),
        ("we dont know", ["we", "do", "not", "know"]),
        ("no thing here", ["nothing", " ", "here"]),
        ("idk", ["i don't know"]),
        ("", []),
    ],
)
def test_norms_are_set_and_the_text_stays(nlp, text, expected):
    doc = nlp(text)
    assert (doc.text, norms(doc)) == (text, expected)


def test_batches_give_the_same_norms(nlp):
    texts = ["thank u", "", "so many ppl"]
    assert list(map(norms, nlp.pipe(texts, batch_size=2))) == [norms(nlp(text)) for text in texts]


def test_a_pipeline_survives_saving_and_pickling(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert norms(copy("thank u")) == ["thank", "you"]


def test_a_bad_model_is_refused_at_once(tmp_path):
    with pytest.raises(ModelError, match=r"model\.json"):
        spacy.blank("en").add_pipe("lexnorm", config={"model": str(tmp_path)})
