"""The scikit-learn estimator."""

import inspect
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _fields, _messages, _options
from ._data_set import Items
from ._model import train
from ._sources import is_image

# scikit-learn makes its own folds, and means something else by warm_start. Of the options for
# reading, those that drop items are left out too.
_LEFT_OUT = ["folds", "fold", "warm_start"]
_PICTURE_OPTIONS = ["encoding", "size", "channels", "order", "patches", "clean", "white", "axes"]
_OPTIONS = [
    name
    for name in dict.fromkeys(
        [*_fields.TrainOptions.__annotations__, *_PICTURE_OPTIONS, "read_as", "threads", "progress"]
    )
    if name not in _LEFT_OUT
]


def _is_list_of_objects(x: Any) -> bool:
    first = next(iter(x), None) if isinstance(x, list) or hasattr(x, "to_frame") else x
    return isinstance(first, Items | str) or is_image(first) or hasattr(first, "__fspath__")


@_options.documented(_fields.TrainOptions, _options.RunOptions)
class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A quantum classifier for scikit-learn, with the options of `qixel.train`.

    The first axis of `x` counts items. With two axes it is a table, unless `read_as="pictures"` or
    an option for pictures (such as encoding, size or patches) says that each row is
    one. It may also be a DataSet, or a list of Pillow images, paths or circuits.

    Attributes
    ----------
    model_
        The trained `qixel.Model`, to save, export or run on a device.
    classes_
        The labels, in the order of the columns of `predict_proba`.
    """

    def __init__(self, **options: Unpack[_options.Training]) -> None:
        for name in options.keys() - _OPTIONS:
            raise TypeError(_messages.unknown_option(name, _OPTIONS))
        for name in _OPTIONS:
            setattr(self, name, options.get(name))

    def _reading(self, x: Any) -> dict[str, Any]:
        """How `x` is read must not depend on its values, or folds could be read differently."""
        given = {name: getattr(self, name) for name in ("read_as", "axes", "white")}
        if not isinstance(x, np.ndarray) or self.axes is not None or self.read_as == "vectors":
            return given
        if x.ndim == 2 and not any(getattr(self, name) for name in (*_PICTURE_OPTIONS, "read_as")):
            return given | {"read_as": "vectors"}
        return given | {"axes": {2: "n,hw", 3: "n,h,w"}.get(x.ndim)}

    def fit(self, x: Any, y: Any) -> Self:
        """Trains on every item, unless `validation` or `patience` asks for some to be held out."""
        given = x
        if _is_list_of_objects(x):
            y = validate_data(self, y=y)
        else:
            x, y = validate_data(self, x, y, allow_nd=True, ensure_min_samples=2)
        check_classification_targets(y)
        self.classes_, indices = np.unique(y, return_inverse=True)
        names = np.array([str(label) for label in self.classes_.tolist()])
        options = self.get_params() | self._reading(x)
        if self.validation is None and not self.patience:
            options["validation"] = 0
        if hasattr(self, "feature_names_in_") and options["read_as"] == "vectors":
            # So that the saved model matches columns by name.
            x, options["features"] = given, list(self.feature_names_in_)
        self.model_ = train(x, names[indices], **options)
        self._columns = [self.model_.summary.classes.index(name) for name in names]
        return self

    def _classify(self, x: Any) -> _fields.Predictions:
        check_is_fitted(self)
        if not _is_list_of_objects(x):
            x = validate_data(self, x, allow_nd=True, reset=False)
        options = self._reading(x) | {"threads": self.threads, "progress": self.progress}
        return self.model_.classify(x, **options)

    def decision_function(self, x: Any) -> NDArray[np.float64]:
        """A score for each class; with two, how far the second is ahead."""
        scores = self._classify(x).scores[:, self._columns]
        return scores[:, 1] - scores[:, 0] if len(self._columns) == 2 else scores

    def predict_proba(self, x: Any) -> NDArray[np.float64]:
        """The softmax of the scores."""
        return self._classify(x).probabilities[:, self._columns]

    def predict(self, x: Any) -> NDArray[Any]:
        """The class with the highest score."""
        winners = self._classify(x).scores[:, self._columns].argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        return tags


# scikit-learn finds an estimator's parameters in this signature.
Classifier.__init__.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
    + [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in _OPTIONS]
)
