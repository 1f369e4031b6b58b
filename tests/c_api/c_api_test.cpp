#include <qixel/qixel.h>

#include <future>
#include <numbers>
#include <numeric>

#include "c_api/model.hpp"
#include "support/testing.hpp"

using qixel::testing::max_difference;

namespace {

constexpr qixel_encoding kEncoding{4, 0, "rows", 0, nullptr};
constexpr qixel_compile_options kOptions{2, 0, 0, "fast", nullptr, nullptr, nullptr, 0};
constexpr std::array<std::uint8_t, 16> kPixels{0,  10, 20,  30,  40,  250, 60,  70,
                                               80, 90, 100, 110, 120, 130, 255, 150};
constexpr qixel_image kImage{4, 4, 1, kPixels.data()};

std::vector<double> encoded() {
  std::vector<double> state(32);
  REQUIRE(qixel_encode(&kEncoding, &kImage, state.data(), state.size()) == QIXEL_OK);
  return state;
}

/// The message, if the call failed with this status.
std::string refusal(qixel_status status, qixel_status expected = QIXEL_BAD_INPUT) {
  return status == expected ? qixel_last_error() : "another status";
}

}  // namespace

TEST_CASE("C: a picture encodes by the definition and decodes to itself") {
  int qubits = 0;
  CHECK(qixel_qubit_count(&kEncoding, &qubits) == QIXEL_OK);
  CHECK(qubits == 5);
  const std::vector<double> state = encoded();
  CHECK(std::abs(state[16 + 5] - std::sin(250 * std::numbers::pi / 510) / 4) < 1e-15);
  std::array<std::uint8_t, 16> pixels{};
  CHECK(qixel_decode(&kEncoding, state.data(), 32, pixels.data(), 16) == QIXEL_OK);
  CHECK(pixels == kPixels);
  CHECK(std::string(qixel_version()) == qixel::version());
}

TEST_CASE("C: compile says how much room it needs, and its gates have the fidelity given") {
  const std::vector<double> target = encoded();
  qixel_circuit_info info{};
  CHECK(qixel_compile(target.data(), 32, &kEncoding, &kOptions, nullptr, 0, &info) ==
        QIXEL_BUFFER_TOO_SMALL);
  std::vector<qixel_gate> gates(info.gate_count);
  REQUIRE(qixel_compile(target.data(), 32, &kEncoding, &kOptions, gates.data(), gates.size(),
                        &info) == QIXEL_OK);
  std::vector<double> state(32);
  REQUIRE(qixel_simulate(info.qubits, gates.data(), gates.size(), state.data(), 32) == QIXEL_OK);
  const double overlap = std::inner_product(state.begin(), state.end(), target.begin(), 0.0);
  CHECK(std::abs(overlap * overlap - info.fidelity) < 1e-12);
  CHECK(info.fidelity > 0.95);
  CHECK(info.cnots <= 16);
}

TEST_CASE("C: bad arguments give a status and a message, and leave buffers alone") {
  std::vector<double> state(32, 7);
  CHECK(refusal(qixel_encode(&kEncoding, &kImage, state.data(), 31), QIXEL_BUFFER_TOO_SMALL) ==
        "state needs room for 32, not 31");
  CHECK(refusal(qixel_encode(&kEncoding, nullptr, state.data(), 32)) == "image is null");
  CHECK(refusal(qixel_encode(&kEncoding, &kImage, nullptr, 32)) == "state is null");
  const qixel_image negative{-4, 4, 1, kPixels.data()};
  CHECK(qixel_encode(&kEncoding, &negative, state.data(), 32) == QIXEL_BAD_INPUT);
  const qixel_encoding spiral{4, 1, "spiral", 1, nullptr};
  CHECK(refusal(qixel_encode(&spiral, &kImage, state.data(), 32)).starts_with("order must be"));
  for (const qixel_gate gate :
       {qixel_gate{QIXEL_CNOT, 0, 5, 0}, qixel_gate{2, 0, 1, 0}, qixel_gate{QIXEL_RY, 0, 0, NAN}}) {
    CHECK(qixel_simulate(5, &gate, 1, state.data(), 32) == QIXEL_BAD_INPUT);
  }
  CHECK(qixel_simulate(67, nullptr, 0, state.data(), 32) == QIXEL_BAD_INPUT);
  qixel_circuit_info info{};
  CHECK(qixel_compile(state.data(), 31, nullptr, nullptr, nullptr, 0, &info) == QIXEL_BAD_INPUT);
  CHECK(state == std::vector<double>(32, 7));
}

TEST_CASE("C: threads share a model, and each has its own last error") {
  qixel::Pictures pictures;
  qixel::Labels labels{{"dark", "light"}, {}};
  for (std::uint32_t i = 0; i < 20; ++i) {
    pictures.pixels.insert(pictures.pixels.end(), 16, i % 2 * 200 + i);
    labels.class_of.push_back(i % 2);
  }
  const qixel::DataSet data{pictures, qixel::Encoding{.side = 4}, labels, {}};
  qixel::Trainer trainer(data, qixel::TrainOptions{});
  while (trainer.step()) {
  }
  const qixel_model model{trainer.model()};
  const qixel::Predictions expected = qixel::predict(model.model, data);

  CHECK(qixel_qubit_count(&kEncoding, nullptr) == QIXEL_BAD_INPUT);
  std::vector<double> scores(40);
  std::vector<std::size_t> classes(20);
  std::vector<std::future<bool>> threads;
  for (std::size_t i = 0; i < 20; ++i) {
    threads.push_back(std::async(std::launch::async, [&, i] {
      const qixel_image image{4, 4, 1, &pictures.pixels[16 * i]};
      return qixel_predict(&model, &image, &classes[i], &scores[2 * i], 2) == QIXEL_OK &&
             refusal(qixel_predict(nullptr, &image, &classes[i], nullptr, 0)) == "model is null";
    }));
  }
  for (std::future<bool>& thread : threads) {
    CHECK(thread.get());
  }
  CHECK(max_difference(scores, expected.scores) < 1e-3);
  CHECK(std::equal(classes.begin(), classes.end(), expected.class_of.begin()));
  CHECK(std::string(qixel_last_error()) == "qubits is null");

  std::vector<qixel_image> images(20);
  for (std::size_t i = 0; i < 20; ++i) {
    images[i] = {4, 4, 1, &pictures.pixels[16 * i]};
  }
  classes.assign(20, 2);
  const auto batch = [&](std::size_t capacity) {
    return qixel_predict_batch(&model, images.data(), 20, classes.data(), scores.data(), capacity);
  };
  CHECK(batch(39) == QIXEL_BUFFER_TOO_SMALL);
  CHECK(batch(40) == QIXEL_OK);
  CHECK(scores == expected.scores);
  CHECK(std::equal(classes.begin(), classes.end(), expected.class_of.begin()));
  CHECK(std::string(qixel_model_class_name(&model, 1)) == "light");
  CHECK(qixel_model_class_name(&model, 2) == nullptr);
}

TEST_CASE("C: amplitudes are the normalised pixels, and norms bring the brightness back") {
  constexpr qixel_encoding kAmplitude{4, 1, nullptr, 1, "amplitude"};
  std::array<std::uint8_t, 16> dim = kPixels;
  dim[14] = 200;
  const qixel_image image{4, 4, 1, dim.data()};
  const double length = std::sqrt(std::inner_product(dim.begin(), dim.end(), dim.begin(), 0.0));
  std::array<double, 16> state{};
  double norm = 0;
  REQUIRE(qixel_encode(&kAmplitude, &image, state.data(), 16) == QIXEL_OK);
  REQUIRE(qixel_norms(&kAmplitude, &image, &norm, 1) == QIXEL_OK);
  CHECK(std::abs(state[2] - dim[2] / length) < 1e-15);
  std::array<std::uint8_t, 16> pixels{};
  CHECK(qixel_decode_with_norms(&kAmplitude, state.data(), 16, &norm, 1, pixels.data(), 16) ==
        QIXEL_OK);
  CHECK(pixels == dim);
  dim.fill(0);
  CHECK(refusal(qixel_encode(&kAmplitude, &image, state.data(), 16))
            .starts_with("the image is all black"));
}

TEST_CASE("C: vectors are padded, normalised and classified") {
  std::array<double, 4> state{};
  int qubits = 0;
  double norm = 0;
  REQUIRE(qixel_encode_vector(std::array{3.0, 0.0, -4.0}.data(), 3, state.data(), 4, &qubits,
                              &norm) == QIXEL_OK);
  CHECK(state == std::array{0.6, 0.0, -0.8, 0.0});
  CHECK((qubits == 2 && norm == 5));

  std::vector<double> rows;
  qixel::Labels labels{{"low", "high"}, {}};
  for (std::uint32_t i = 0; i < 40; ++i) {
    rows.insert(rows.end(), {1000.0 + i, i % 2 * 0.1, std::sin(i)});
    labels.class_of.push_back(i % 2);
  }
  qixel::DataSet data = qixel::vector_set(rows, 3);
  data.labels = labels;
  qixel::TrainOptions options;
  options.model = qixel::ModelKind::svm;
  qixel::Trainer trainer(data, options);
  while (trainer.step()) {
  }
  const qixel_model model{trainer.model()};
  std::vector<std::size_t> classes(40);
  REQUIRE(qixel_predict_vectors(&model, rows.data(), 40, 3, classes.data(), nullptr, 0) ==
          QIXEL_OK);
  CHECK(std::equal(classes.begin(), classes.end(), labels.class_of.begin()));
  CHECK(qixel_predict_vectors(&model, rows.data(), 30, 4, classes.data(), nullptr, 0) ==
        QIXEL_BAD_INPUT);
}

TEST_CASE("C: a photo is matched to the model's figures, unless that is turned off") {
  qixel::Model untrained;
  untrained.encoding = qixel::Encoding{};
  untrained.figure_style = qixel::handwriting_style(32);
  qixel_model model{untrained};
  std::vector<std::uint8_t> paper(120 * 60, 200);
  for (int y = 10; y < 40; ++y) {
    std::fill_n(&paper[y * 120 + 12], 2, 30);
  }
  const qixel_image photo{120, 60, 1, paper.data()};
  std::vector<std::uint8_t> pixels(1024);
  qixel_image seen{};
  qixel_match match{};
  CHECK(qixel_model_sees(&model, &photo, pixels.data(), 9, &seen, &match) ==
        QIXEL_BUFFER_TOO_SMALL);
  CHECK(seen.width * seen.height * seen.channels == 1024);
  CHECK(qixel_model_sees(&model, &photo, pixels.data(), 1024, &seen, &match) == QIXEL_OK);
  CHECK((match == QIXEL_MATCHED && pixels[0] == 0 && pixels[16 * 32 + 16] > 200));
  qixel_model_set_matching(&model, 0);
  CHECK(qixel_model_sees(&model, &photo, pixels.data(), 1024, &seen, &match) == QIXEL_OK);
  CHECK((match == QIXEL_UNTOUCHED && pixels == std::vector<std::uint8_t>(1024, 200)));
}
