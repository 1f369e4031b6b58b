// The C API's classifiers.
#include "c_api/model.hpp"

#include <algorithm>

#include "c_api/boundary.hpp"

using namespace qixel;
using namespace qixel::c_api;

Predictions qixel_model::predict(const DataSet& data) const {
  Predictions predictions;
  const auto run = [&](Predictor& predictor) {
    while (predictor.step(data, predictions)) {
    }
  };
  predictors_.lend(run, model);
  return predictions;
}

namespace {

void write_predictions(const Predictions& found, std::span<size_t> classes, double* scores,
                       size_t score_capacity) {
  if (scores != nullptr) {
    std::copy(found.scores.begin(), found.scores.end(),
              room_for(found.scores.size(), scores, score_capacity, "scores").begin());
  }
  std::copy(found.class_of.begin(), found.class_of.end(), classes.begin());
}

const Encoding& picture_encoding_of(const qixel_model* model) {
  const std::optional<Encoding>& encoding = required(model, "model")->model.encoding;
  if (!encoding) {
    fail("the model was trained on vectors, not pictures; call qixel_predict_vectors");
  }
  return *encoding;
}

std::pair<Image, Match> as_seen(const qixel_model* model, const qixel_image* image) {
  const Encoding& encoding = picture_encoding_of(model);
  const ImageView original = image_view(image);
  Image seen = prepare(original, encoding.side, encoding.channels);
  const std::optional<FigureStyle>& style = model->model.figure_style;
  const Match match = style && model->matches
                          ? match_figure(*style, original, seen.width, seen.channels, seen.pixels)
                          : Match::alike;
  return {std::move(seen), match};
}

}  // namespace

void qixel_model_set_matching(qixel_model* model, int enabled) {
  if (model != nullptr) {
    model->matches = enabled != 0;
  }
}

qixel_status qixel_model_sees(const qixel_model* model, const qixel_image* image, uint8_t* pixels,
                              size_t pixel_capacity, qixel_image* seen, qixel_match* match) {
  return guarded([&] {
    required(seen, "seen");
    const auto [picture, outcome] = as_seen(model, image);
    *seen = {picture.width, picture.height, picture.channels, pixels};
    if (match != nullptr) {
      *match = static_cast<qixel_match>(outcome);
    }
    std::copy(picture.pixels.begin(), picture.pixels.end(),
              room_for(picture.pixels.size(), pixels, pixel_capacity, "pixels").begin());
  });
}

void qixel_model_free(qixel_model* model) {
  delete model;
}

size_t qixel_model_class_count(const qixel_model* model) {
  return model == nullptr ? 0 : model->model.classes.size();
}

const char* qixel_model_class_name(const qixel_model* model, size_t index) {
  return index < qixel_model_class_count(model) ? model->model.classes[index].c_str() : nullptr;
}

qixel_status qixel_predict(const qixel_model* model, const qixel_image* image, size_t* class_index,
                           double* scores, size_t score_capacity) {
  return qixel_predict_batch(model, image, 1, class_index, scores, score_capacity);
}

qixel_status qixel_predict_batch(const qixel_model* model, const qixel_image* images, size_t count,
                                 size_t* class_indices, double* scores, size_t score_capacity) {
  return guarded([&] {
    const std::span<size_t> classes = room_for(count, class_indices, count, "class_index");
    const Encoding& encoding = picture_encoding_of(model);
    Pictures pictures;
    pictures.pixels.reserve(count * picture_size(encoding));
    for (const qixel_image& image : room_for(count, images, count, "image")) {
      const std::vector<std::uint8_t> pixels = as_seen(model, &image).first.pixels;
      pictures.pixels.insert(pictures.pixels.end(), pixels.begin(), pixels.end());
    }
    write_predictions(model->predict({std::move(pictures), encoding, {}, {}}), classes, scores,
                      score_capacity);
  });
}

qixel_status qixel_predict_vectors(const qixel_model* model, const double* values, size_t count,
                                   size_t length, size_t* class_indices, double* scores,
                                   size_t score_capacity) {
  return guarded([&] {
    const std::span<size_t> classes = room_for(count, class_indices, count, "class_index");
    const DataSet data =
        vector_set(room_for(count * length, values, count * length, "values"), length);
    write_predictions(required(model, "model")->predict(data), classes, scores, score_capacity);
  });
}
