// Amplitude pictures and tables: what a model learns about its input, and does to new data.
#include <qixel/formats.hpp>
#include <qixel/model_file.hpp>

#include "learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

constexpr Encoding kAmplitudes{4, 1, PixelOrder::rows, 1, EncodingKind::amplitude};

/// The class is the sign of `tiny`, which the other columns dwarf. `order` picks the columns.
DataSet table(std::size_t count, const std::vector<std::size_t>& order = {0, 1, 2, 3}) {
  const std::array<std::string, 5> names{"tiny", "huge", "offset", "fixed", "unused"};
  Random random(count);
  std::vector<double> rows;
  Labels labels{{"no", "yes"}, {}};
  for (std::size_t item = 0; item < count; ++item) {
    labels.class_of.push_back(item % 2);
    const std::array row{1e-3 * ((item % 2 == 0 ? -1 : 1) + 0.1 * random.normal()),
                         1e3 * random.normal(), 50 + random.normal(), 7.0, random.normal()};
    for (const std::size_t column : order) {
      rows.push_back(row[column]);
    }
  }
  DataSet data = vector_set(rows, order.size());
  data.labels = labels;
  for (const std::size_t column : order) {
    data.features.push_back(names[column]);
  }
  return data;
}

TrainOptions small_options(ModelKind kind) {
  TrainOptions options;
  options.model = kind;
  if (kind != ModelKind::svm) {
    options.epochs = 12;
    options.batch = 8;
  }
  return options;
}

Model stored(const Model& model) {
  return model_from_members(to_members(model));
}

double accuracy_on(const Model& model, const DataSet& data) {
  return evaluate(model, predict(model, data), data.labels).accuracy;
}

}  // namespace

TEST_CASE("every model learns a table whose columns are in different units", "[slow]") {
  const auto kind = static_cast<ModelKind>(GENERATE(range(0, 6)));
  INFO(name_of(kind));
  const Model model = stored(trained(table(120), small_options(kind)));
  CHECK(model.qubits == 3);
  CHECK(accuracy_on(model, table(41)) > 0.95);
  CHECK(accuracy_on(model, table(1)) == 1);
}

TEST_CASE("every model learns amplitude pictures, centred or not, and applies that itself",
          "[slow]") {
  const auto kind = static_cast<ModelKind>(GENERATE(range(0, 6)));
  TrainOptions options = small_options(kind);
  options.centre = GENERATE(false, true);
  Encoding encoding = kAmplitudes;
  encoding.channels = GENERATE(1, 3);
  // An MPS's score is linear in each patch, so centred noise would give it a random sign.
  const bool takes_patches =
      kind == ModelKind::mps ? options.centre == false : kind >= ModelKind::svm;
  encoding.patches = takes_patches && encoding.channels == 1 ? 4 : 1;
  INFO(name_of(kind) << " " << encoding.channels);
  Trainer trainer(spots(90, {"a", "b", "c"}, encoding), options);
  finish(trainer);
  const Model model = stored(trainer.model());
  CHECK(model.preparation.centre.empty() != options.centre);
  const DataSet data = spots(90, {"a", "b", "c"}, {4, encoding.channels});
  const DataSet held_out = subset(data, trainer.validation_items());
  const double loss = evaluate(model, predict(model, held_out), held_out.labels).loss;
  CHECK(std::abs(loss - trainer.validation().loss) < 1e-6);
  // Three of the four patches hold only noise, which centring magnifies.
  const double floor = options.centre == true && encoding.patches > 1 ? 0.65 : 0.95;
  CHECK(accuracy_on(model, spots(31, {"a", "b", "c"}, encoding)) > floor);
}

TEST_CASE("the preparation is learnt from each fold's training items alone") {
  const DataSet data = table(40);
  TrainOptions options;
  options.folds = 4;
  options.fold = GENERATE(0, 3);
  const Trainer trainer(data, options);
  double sum = 0;
  for (const std::size_t item : trainer.training_items()) {
    sum += data.norms[item] * std::get<Vectors>(data.items).amplitudes[4 * item + 1];
  }
  CHECK(std::abs(trainer.model().preparation.feature_means[1] - sum / 30) < 1e-9);
}

TEST_CASE("new rows are matched to the model's columns by name") {
  const Model model = stored(trained(table(60), small_options(ModelKind::vqc)));
  const std::vector<double> expected = predict(model, table(9)).scores;
  CHECK(max_difference(predict(model, table(9, {3, 4, 1, 0, 2})).scores, expected) < 1e-3);
  CHECK_FAILS(predict(model, table(9, {0, 1, 3, 4})), "no column \"offset\"");
  DataSet unnamed = table(9);
  unnamed.features.clear();
  CHECK(predict(model, unnamed).scores == expected);
  unnamed = table(9, {0, 1, 2});
  unnamed.features.clear();
  CHECK_FAILS(predict(model, unnamed), "rows of 4 features, but these have 3");
}

TEST_CASE("unit vectors are not standardised, and only what is new needs format version 2") {
  const auto version = [](const DataSet& data) {
    return member_scalar<int>(to_members(untrained(data, {})), "format_version");
  };
  DataSet states = table(20);
  CHECK(version(states) == 2);
  std::fill(states.norms.begin(), states.norms.end(), 1);
  CHECK(untrained(states, {}).preparation == Preparation{});
  CHECK(version(spots(20, {"a", "b"})) == 1);
  CHECK(version(spots(20, {"a", "b"}, kAmplitudes)) == 2);
}

TEST_CASE("what cannot be prepared as the model's items were is refused") {
  DataSet data = spots(600, {"a", "b"}, kAmplitudes);
  TrainOptions options;
  options.centre = true;
  const Model model = untrained(data, options);
  Vectors states{4, std::vector<double>(16, 0.25)};
  CHECK_FAILS(predict(model, {states, kAmplitudes, {}, {}}), "must first be centred");
  std::fill_n(std::get<Pictures>(data.items).pixels.begin() + 16 * 555, 16, 0);
  CHECK_FAILS(predict(model, data), "item 555 is all black");
  CHECK_FAILS(Trainer(data, options), "item 555 is all black");
}

TEST_CASE("an exported circuit states the model's preparation") {
  const Model model = untrained(table(20), {});
  const std::string means = "means: " + csv_number(model.preparation.feature_means[0]);
  const std::vector<std::string> notes = program_of(model).notes;
  CHECK(
      std::any_of(notes.begin(), notes.end(), [&](auto& note) { return note.starts_with(means); }));
}
