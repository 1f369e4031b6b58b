#include <qixel/formats.hpp>
#include <qixel/mps.hpp>
#include <qixel/workflows/compiling.hpp>

#include "../compile/targets.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

DataSet blob_set(const Encoding& encoding, int count) {
  Pictures pictures;
  for (int seed = 0; seed < count; ++seed) {
    const std::vector<std::uint8_t> pixels = blobs(encoding, seed);
    pictures.pixels.insert(pictures.pixels.end(), pixels.begin(), pixels.end());
  }
  return {std::move(pictures), encoding, {}, {}};
}

DataSet table(int count, int length) {
  Random random(1);
  std::vector<double> values(count * length);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = (3 + random.normal()) * (1 + i % length);
  }
  return vector_set(values, length);
}

CompileSetOptions quickly() {
  return {fast(), {}};
}

}  // namespace

TEST_CASE("shards of a prepared set merge into the whole, through their files") {
  const bool pictures = GENERATE(true, false);
  const DataSet data = pictures ? blob_set(amplitudes(8, 1, 4), 3) : table(3, 13);
  CompileSetOptions options = quickly();
  (pictures ? options.centre : options.standardise) = true;
  const DataSet whole = compile_set(plan_compile(data, options)).data;
  CHECK(whole.preparation != Preparation{});
  CHECK(whole.norms.size() == circuits_of(whole).size());
  CHECK(circuits_of(whole).layouts.size() == 1);

  std::vector<Part> parts;
  for (const std::uint32_t index : {3, 1, 2}) {
    const CompileJob job = plan_compile(data, options, Shard{index, 3});
    const DataSet part = compile_set(job).data;
    Members members = to_members(part);
    put_shard(members, job.shard.value_or(Shard{}));
    parts.push_back(part_from_members("part", members));
  }
  const DataSet merged = merge_parts(std::move(parts));
  CHECK(circuits_of(merged).angles == circuits_of(whole).angles);
  CHECK(merged.norms == whole.norms);
  CHECK(merged.preparation == whole.preparation);
  CHECK(merged.length == data.length);
}

TEST_CASE("the PSNR of centred amplitudes is against the picture as it was given") {
  const DataSet data = blob_set(amplitudes(16), 2);
  CompileSetOptions options = quickly();
  options.centre = true;
  options.depth = 2;
  const DataSet compiled = compile_set(plan_compile(data, options)).data;
  const std::vector<double> state = reference_state(circuits_of(compiled).circuit(1));
  std::vector<float> pixels(256);
  decode_item(compiled, 1, std::vector<float>(state.begin(), state.end()), std::span(pixels));
  double squares = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    squares += std::pow(pixels[i] - std::get<Pictures>(data.items).pixels[256 + i] / 255.0, 2);
  }
  CHECK(std::abs(circuits_of(compiled).psnrs[1] + 10 * std::log10(squares / 256)) < 1e-3);
  CHECK(circuits_of(compiled).psnrs[1] > 23);
}

TEST_CASE("a black picture keeps the set's layout, or as amplitudes is named") {
  const auto with_black = [](const Encoding& encoding) {
    DataSet data = blob_set(encoding, 2);
    std::fill_n(std::get<Pictures>(data.items).pixels.begin(), 64, 0);
    data.names = {"night.png", "day.png"};
    return data;
  };
  const CompiledSet result = compile_set(plan_compile(with_black(Encoding{8}), quickly()));
  CHECK(circuits_of(result.data).layouts.size() == 1);
  CHECK_FAILS(plan_compile(with_black(amplitudes(8)), quickly()), "night.png is all black");
}

TEST_CASE("a job's digest changes with anything that shapes its result") {
  const DataSet data = table(4, 6);
  const std::uint64_t digest = plan_compile(data, {}).digest;
  DataSet longer = data;
  longer.norms[2] *= 2;
  CHECK(plan_compile(longer, {}).digest != digest);
  std::vector<CompileSetOptions> others(4);
  others[0].standardise = true;
  others[1].shared_layout = false;
  others[2].chain = {2, 0, 1};
  others[3].seed = 1;
  for (const CompileSetOptions& options : others) {
    CHECK(plan_compile(data, options).digest != digest);
  }
  CHECK(plan_compile(data, {}, Shard{2, 2}).digest == digest);
}

TEST_CASE("a poor picture and a missed goal are said aloud") {
  const DataSet data = blob_set(Encoding{16}, 2);
  CompileSetOptions options = quickly();
  options.cnots = 4;
  const CompiledSet poor = compile_set(plan_compile(data, options));
  const CompileQuality quality = judge_quality(poor, options);
  REQUIRE(quality.notes.size() == 1);
  CHECK(quality.notes[0].find("hard to recognise") != std::string::npos);
  CHECK(quality.no_cnot_fidelity == poor.curve.front().fidelity);
  options.cnots = quality.suggested_cnots;
  CHECK(judge_quality(compile_set(plan_compile(data, options)), options).notes.empty());
  options.psnr = 40;
  CHECK(judge_quality(poor, options).unreached == 2);
}

TEST_CASE("on a device, CNOTs are spent only while they gain more than they spoil") {
  std::vector<double> values(64);
  values[0] = 1;
  values[0b001100] = 0.9;
  values[0b011110] = 0.1;
  const auto cnots_at = [&](double error) {
    CompileSetOptions options = quickly();
    options.device = uniform_device({.two_qubit_error = error});
    return summarize(compile_set(plan_compile(vector_set(values, 64), options)).data).cnots;
  };
  CHECK(cnots_at(0.5) == 0);
  CHECK(cnots_at(0.05) == 1);
  CHECK(cnots_at(1e-5) >= 3);
}

TEST_CASE("the entropies of a large state come in steps, and are those of its pairs") {
  // Wire i is paired with wire 17 - i, in cos t |00> + sin t |11>.
  Vectors state{18, std::vector<double>(1 << 18)};
  std::vector<double> expected(17);
  for (int half = 0; half < 512; ++half) {
    int mirrored = 0;
    double amplitude = 1;
    for (int wire = 0; wire < 9; ++wire) {
      const int bit = half >> (8 - wire) & 1;
      mirrored |= bit << wire;
      amplitude *= bit == 1 ? std::sin(0.1 + 0.1 * wire) : std::cos(0.1 + 0.1 * wire);
    }
    state.amplitudes[half << 9 | mirrored] = amplitude;
  }
  for (int bond = 0; bond < 17; ++bond) {
    for (int wire = 0; wire <= std::min(bond, 16 - bond); ++wire) {
      const double p = std::pow(std::sin(0.1 + 0.1 * wire), 2);
      expected[bond] -= p * std::log2(p) + (1 - p) * std::log2(1 - p);
    }
  }
  // Turning single wires keeps the entropies, and fills the density matrices.
  for (std::size_t bit = 1; bit < state.amplitudes.size(); bit *= 2) {
    for (std::size_t i = 0; i < state.amplitudes.size(); ++i) {
      if ((i & bit) == 0) {
        double& low = state.amplitudes[i];
        double& high = state.amplitudes[i | bit];
        high = 0.6 * std::exchange(low, 0.8 * low - 0.6 * high) + 0.8 * high;
      }
    }
  }
  const DataSet data{std::move(state), {}, {}, {}};
  CHECK(max_difference(mean_bond_entropies(data, plain_chain(18)), expected) < 1e-9);
}
