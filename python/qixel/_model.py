"""Training classifiers and applying them."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core, _display, _fields, _options
from ._circuits import CircuitSet
from ._exporting import Exportable
from ._sources import FilePath, source_of


def _square_confusion(*evaluations: _fields.Evaluation | None) -> None:
    for evaluation in filter(None, evaluations):
        classes = len(evaluation.class_accuracy)
        evaluation.confusion = evaluation.confusion.reshape(classes, classes)


class Model(Exportable):
    """A trained classifier, with its preparation and class names. `qixel.train` makes one.

    Attributes
    ----------
    summary
        Its settings, classes, features, loss curve and any hardware that it was trained for.
    training
        The results on validation and test items; None for a model from a file.
    refit_accuracies
        After `refit`: the accuracy on those items before and after, of which the second is
        optimistic.
    """

    training: _fields.TrainingResult | None = None
    refit_accuracies: tuple[float, float] | None = None

    def __init__(self, model: _core.Model) -> None:
        self._model = model
        self.summary: _fields.ModelSummary = model.summary()

    def _exported(self) -> tuple[_core.Source | None, _core.Model | None]:
        return None, self._model

    def _source(self, data: Any, labels: Any, options: Any) -> _core.Source:
        return source_of(data, labels, options, self.summary.features)

    @property
    def encoding(self) -> _fields.Encoding | None:
        """How it turns a picture into a state; None if it was trained on vectors."""
        return self._model.encoding

    @property
    def parameters(self) -> dict[str, NDArray[np.float64]]:
        """The trained arrays, by their names in a model file."""
        return self._model.parameters

    @property
    def readout(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Of a linear VQC: (weights, bias). Scores are `weights @ probabilities + bias`."""
        return self._model.readout()

    def predict(self, data: Any, **options: Unpack[_options.Classifying]) -> NDArray[Any]:
        """Each item's class: as integers if all classes are whole numbers, else as strings.

        It takes what `classify` does.
        """
        return self._model.predict(self._source(data, None, options), options)

    @_options.documented(
        _fields.ClassifyOptions, _fields.CountsOptions, _fields.ReadOptions, _options.RunOptions
    )
    def classify(
        self,
        data: Any,
        labels: Any = None,
        *,
        output: FilePath | None = None,
        seen: FilePath | None = None,
        **options: Unpack[_options.Classifying],
    ) -> _fields.Predictions:
        """Predictions, scores and probabilities, and with labels an `evaluation`.

        Parameters
        ----------
        data
            Anything that `qixel.read` takes; or for a linear VQC the counts of its circuits, as a
            Sampler's result, dictionaries or a file.
        output
            Also write each item's scores to this CSV file.
        seen
            Also write the pictures as the model saw them to this PNG file.
        """
        found = self._model.classify(self._source(data, labels, options), output, seen, options)
        found.scores = found.scores.reshape(len(found.class_of), -1)
        found.probabilities = found.probabilities.reshape(found.scores.shape)
        _square_confusion(found.evaluation)
        return found

    def after(self, data: Any, **options: Unpack[_options.Reading]) -> "LoadedModel":
        """For hardware: compiles a loading circuit for each item, and puts this VQC after it."""
        circuits = self._model.loading(self._source(data, None, options), options)
        return LoadedModel(self, CircuitSet(circuits))

    @_options.documented(_fields.PredictOptions, _fields.CountsOptions)
    def refit(
        self, data: Any, labels: Any = None, **options: Unpack[_options.Refitting]
    ) -> "Model":
        """A linear VQC with the same gates, and its readout fitted to a device as it is today.

        It takes the counts of a few hundred labelled items, or items and a `device` to simulate.
        """
        refitted, before, after = self._model.refit(self._source(data, labels, options), options)
        model = Model(refitted)
        model.refit_accuracies = before, after
        return model

    def save(self, path: FilePath) -> None:
        """Writes an .npz file for `qixel.load`, the command line and the page."""
        self._model.save(path)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_model": self._model.members()}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(state, _model=_core.model_from_members(state["_model"]))

    def _accuracy(self) -> str:
        training = self.training
        return f"{training.accuracy:.2%}" if training and training.validation.count else ""

    def __repr__(self) -> str:
        summary = self.summary
        size = f"{summary.qubits} qubits, {len(summary.classes)} classes"
        accuracy = self._accuracy() and f", validation accuracy {self._accuracy()}"
        return f"<qixel.Model: {summary.settings.model}, {size}{accuracy}>"

    def _repr_html_(self) -> str:
        summary = self.summary
        rows = {
            "model": f"{summary.settings.model}, {summary.parameter_count:,} parameters",
            "qubits": summary.qubits,
            "classes": ", ".join(summary.classes),
            "items are": summary.preparation,
            "hardware": summary.hardware and summary.hardware.description,
            "validation accuracy": self._accuracy(),
        }
        table = _display.table((label, text) for label, text in rows.items() if text)
        return table + _display.drawing(self._model.curve_svg(), "Loss and accuracy by epoch")


class LoadedModel(Exportable):
    """Circuits that load an item, classify and measure. `Model.after` makes them.

    Run `to_qiskit()` with `angles` as its parameter values, and give the result to `model.predict`.
    """

    _is_template = True

    def __init__(self, model: Model, circuits: CircuitSet) -> None:
        self.model = model
        self.circuits = circuits

    def _exported(self) -> tuple[_core.Source | None, _core.Model | None]:
        return source_of(self.circuits), self.model._model

    @property
    def angles(self) -> NDArray[np.float64]:
        """A row for each item."""
        return self.circuits.angles

    def __repr__(self) -> str:
        return f"<qixel.LoadedModel: {len(self.circuits):,} items, {self.circuits.qubits} qubits>"


@_options.documented(_fields.TrainOptions, _fields.ReadOptions, _options.RunOptions)
def train(
    data: Any,
    labels: Any = None,
    *,
    test: Any = None,
    test_labels: Any = None,
    resume: Model | None = None,
    output: FilePath | None = None,
    **options: Unpack[_options.Training],
) -> Model:
    """Trains a classifier on labelled pictures, tables, states or circuits.

    Parameters
    ----------
    data, labels
        As for `read`.
    test, test_labels
        Data to report on, in `model.training.test`. It takes no part in training.
    resume
        Go on with this model on the same data, up to `epochs` in all.
    output
        Also save the model there. Work is checkpointed beside it, so the same call goes on after
        Ctrl-C or a crash.
    """
    if resume is not None and not isinstance(resume, Model):
        raise TypeError("resume must be a Model; qixel.load opens a saved one")
    held_out = None if test is None else source_of(test, test_labels, options)
    source = source_of(data, labels, options)
    resumed = resume._model if resume else None
    trained, result = _core.train(source, held_out, resumed, output, options)
    _square_confusion(result.validation, result.test)
    model = Model(trained)
    model.training = result
    return model
