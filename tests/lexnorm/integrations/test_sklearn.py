import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from lexnorm.errors import ModelError
from lexnorm.integrations.sklearn import NormalizerTransformer


@pytest.fixture(scope="module")
def transformer(model_path):
    return NormalizerTransformer(model_path).fit()


def test_a_classifier_trained_on_standard_text_understands_noisy_text(model_path):
    steps = NormalizerTransformer(model_path), CountVectorizer(), LogisticRegression()
    grid = {"normalizertransformer__protect": [("ppl", "2moro"), ()]}
    texts = ["so many people", "so many tomorrow", "so many ppl", "so many 2moro"]
    search = GridSearchCV(make_pipeline(*steps), grid, cv=[([0, 1], [2, 3])], refit=False)
    assert list(search.fit(texts, [0, 1, 0, 1]).cv_results_["mean_test_score"]) == [0.5, 1]


def test_tables_keep_their_shape_and_missing_values(transformer):
    table = np.array([["thank u", 1], [None, 2], ["nan", 3]], dtype=object)
    columns = ColumnTransformer([("clean", transformer, [0])], remainder="passthrough")
    assert columns.fit_transform(table).tolist() == [["thank you", 1], [None, 2], ["nan", 3]]
    assert list(columns.get_feature_names_out()) == ["clean__x0", "remainder__x1"]


def test_any_sequence_of_texts(transformer):
    assert transformer.transform(iter(["thank u", ""])) == ["thank you", ""]
    assert transformer.transform(np.array(["thank u"])) == ["thank you"]
    assert transformer.transform([]) == []
    with pytest.raises(ValueError, match="not a single text"):
        transformer.transform("thank u")


def test_a_pickle_holds_only_the_settings(transformer):
    stored = pickle.dumps(transformer)
    assert len(stored) < 1000
    assert pickle.loads(stored).transform(["thank u"]) == ["thank you"]


def test_new_settings_take_effect(transformer):
    changed = clone(transformer).fit().set_params(replacements={"u": "ewe"})
    assert changed.transform(["thank u"]) == ["thank ewe"]


def test_a_bad_model_is_refused_in_fit(tmp_path):
    with pytest.raises(ModelError, match=r"model\.json"):
        NormalizerTransformer(tmp_path).fit(["a"])
