// The features of the C API, called once for each item, or for 256 to predict.
#include <qixel/qixel.h>
#include <qixel/exports.hpp>

#include "jobs.hpp"

namespace qixel::bench {
namespace {

constexpr qixel_encoding kDefaults{};
constexpr int kSide = 32;
constexpr int kQubits = 11;

using State = std::array<double, 1 << kQubits>;

void require(qixel_status status) {
  if (status != QIXEL_OK) {
    fail(qixel_last_error());
  }
}

std::vector<qixel_image> images_of(const DataSet& data) {
  const Bytes& pixels = std::get<Pictures>(data.items).pixels;
  std::vector<qixel_image> images;
  for (std::size_t at = 0; at < pixels.size(); at += kSide * kSide) {
    images.push_back({kSide, kSide, 1, &pixels[at]});
  }
  return images;
}

/// Times encoding each picture and `use(state)`.
template <class Use>
void with_states(const Case& job, const Timer& time, Use use) {
  const DataSet data = load(job);
  const std::vector<qixel_image> images = images_of(data);
  State state{};
  time([&] {
    for (const qixel_image& image : images) {
      require(qixel_encode(&kDefaults, &image, state.data(), state.size()));
      use(state);
    }
  });
}

void decode(const Case& job, const Timer& time) {
  Bytes pixels(kSide * kSide);
  with_states(job, time, [&](const State& state) {
    require(qixel_decode(&kDefaults, state.data(), state.size(), pixels.data(), pixels.size()));
  });
}

void compile(const Case& job, const Timer& time) {
  qixel_compile_options options{};
  options.effort = "fast";
  std::vector<qixel_gate> gates(1000);
  qixel_circuit_info info{};
  with_states(job, time, [&](const State& state) {
    require(qixel_compile(state.data(), state.size(), &kDefaults, &options, gates.data(),
                          gates.size(), &info));
  });
}

void simulate(const Case& job, const Timer& time) {
  const DataSet data = load(job);
  const auto& set = std::get<CircuitSet>(data.items);
  std::vector<qixel_gate> gates;
  for (const Gate& gate : set.layout(0).gates) {
    gates.push_back({static_cast<std::uint8_t>(gate.kind), gate.wire, gate.target, 0});
  }
  State state{};
  time([&] {
    for (auto angle = set.angles.begin(); angle != set.angles.end();) {
      for (qixel_gate& gate : gates) {
        gate.angle = gate.kind == QIXEL_RY ? *angle++ : 0;
      }
      require(qixel_simulate(kQubits, gates.data(), gates.size(), state.data(), state.size()));
    }
  });
}

void predict(const Case& job, const Timer& time) {
  qixel_model* model = nullptr;
  require(qixel_model_load(job.model.c_str(), &model));
  const DataSet data = load(job);
  const std::vector<qixel_image> images = images_of(data);
  std::array<std::size_t, 256> found{};
  time([&] {
    for (std::size_t first = 0; first < images.size(); first += found.size()) {
      const std::size_t count = std::min(found.size(), images.size() - first);
      require(qixel_predict_batch(model, &images[first], count, found.data(), nullptr, 0));
    }
  });
  qixel_model_free(model);
}

}  // namespace

Jobs c_jobs() {
  return {
      {"C encode", [](auto& job, auto& time) { with_states(job, time, [](const State&) {}); }},
      {"C decode", decode},
      {"C compile", compile},
      {"C simulate", simulate},
      {"C predict", predict},
  };
}

}  // namespace qixel::bench
