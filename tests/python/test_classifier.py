import pickle

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import qixel


@parametrize_with_checks([qixel.Classifier(), qixel.Classifier(model="svm")])
def test_scikit_learns_check(estimator, check):
    check(estimator)


def test_a_search_over_a_pipeline_survives_pickling():
    x, new, y, truth = train_test_split(*load_wine(return_X_y=True), random_state=0)
    pipeline = make_pipeline(StandardScaler(), PCA(6), qixel.Classifier())
    search = GridSearchCV(pipeline, {"classifier__model": ["vqc", "svm"]}, cv=2, n_jobs=2).fit(x, y)
    copy = pickle.loads(pickle.dumps(search))
    assert copy.score(new, truth) > 0.9
    np.testing.assert_array_equal(copy.predict_proba(new), search.predict_proba(new))


def test_rows_are_a_table_unless_they_are_said_to_be_pictures():
    x, y = load_digits(n_class=3, return_X_y=True)
    table = qixel.Classifier(model="svm").fit(x, y)
    flat = qixel.Classifier(model="svm", size=8).fit(x, y)
    square = qixel.Classifier(model="svm", size=8).fit(x.reshape(-1, 8, 8), y)
    assert table.model_.encoding is None and flat.model_.encoding.side == 8
    for count in (1, 3, 64):  # Each could be taken for one picture.
        np.testing.assert_array_equal(table.predict(x[:count]), y[:count])
        np.testing.assert_array_equal(flat.predict(x[:count]), y[:count])
        np.testing.assert_array_equal(square.predict(x[:count].reshape(-1, 8, 8)), y[:count])


def test_unsigned_pixels_are_not_taken_for_counts():
    x, y = load_digits(n_class=3, return_X_y=True)
    fitted = qixel.Classifier(size=8, epochs=3).fit(x, y)
    np.testing.assert_array_equal(fitted.predict_proba(x.astype("u4")), fitted.predict_proba(x))


def test_a_table_of_one_column():
    x = np.linspace(-1, 3, 40)[:, None]
    assert qixel.Classifier().fit(x, x[:, 0] > 1).predict(x[[0, 8, 31, 39]]).tolist() == [
        0,
        0,
        1,
        1,
    ]


def test_columns_follow_the_classes_where_the_core_sorts_them_otherwise(digits):
    names = np.array(["b10", "b9", "B"])[digits[1]]
    fitted = qixel.Classifier(model="svm", size=8).fit(digits[0], names)
    assert np.mean(fitted.classes_[fitted.predict_proba(digits[0]).argmax(axis=1)] == names) > 0.95
    np.testing.assert_array_equal(fitted.model_.predict(digits[0]), fitted.predict(digits[0]))


@pytest.mark.parametrize(
    "form",
    [
        lambda x: list(map(Image.fromarray, x)),
        lambda x: qixel.compile_set(x, size=8, effort="fast"),
    ],
)
def test_cross_validation_on_images_and_circuits(digits, form):
    scores = cross_val_score(qixel.Classifier(model="svm"), form(digits[0]), digits[1], cv=2)
    assert scores.min() > 0.9


def test_the_model_keeps_a_frames_headings():
    x, y = load_wine(return_X_y=True, as_frame=True)
    assert qixel.Classifier(model="svm").fit(x, y).model_.summary.features == list(x.columns)
