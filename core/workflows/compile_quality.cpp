// What to tell the user beside a fidelity, which flatters a picture.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/workflows/compiling.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

// Judged by eye on photos: a picture is hard to recognise until its PSNR is this far above that of
// its mean colour alone, unless it is so plain that its PSNR is high anyway.
constexpr double kRecognisableGain = 6.5;
constexpr double kPlainPsnr = 32;
constexpr double kGainPerDoubling = 2;  // Of the CNOTs.

// The gain is judged from a few items, and of large ones from a single one.
constexpr std::size_t kMostJudgedItems = 32;
constexpr std::size_t kJudgedAmplitudes = std::size_t{1} << 18;

// Within each channel.
double pixel_variance(std::span<const float> pixels, std::size_t channels) {
  std::vector<double> means(channels);
  double mean_square = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    means[i % channels] += 1.0 * pixels[i] * channels / pixels.size();
    mean_square += 1.0 * pixels[i] * pixels[i] / pixels.size();
  }
  return mean_square -
         std::inner_product(means.begin(), means.end(), means.begin(), 0.0) / channels;
}

// In dB. A fit's error is nearly uncorrelated with the fit, so the original's variance is their
// sum.
double gain_over_mean_colour(const DataSet& data, const Encoding& encoding) {
  const std::size_t samples = std::clamp<std::size_t>(kJudgedAmplitudes / state_size(data), 1,
                                                      std::min(kMostJudgedItems, item_count(data)));
  StateReader<float> reader(data);
  std::vector<float> states(state_size(data));
  std::vector<float> pixels(picture_size(encoding));
  double gain = 0;
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    const std::size_t item = sample * item_count(data) / samples;
    reader.read(item, states);
    decode_item(data, item, states, std::span(pixels));
    double error = 0;
    for (int patch = 0; patch < encoding.patches; ++patch) {
      error += std::pow(10, -circuits_of(data).psnrs[item * encoding.patches + patch] / 10);
    }
    gain +=
        10 * std::log10(1 + pixel_variance(pixels, encoding.channels) * encoding.patches / error);
  }
  return gain / samples;
}

void note_unreached(CompileQuality& quality, const std::string& goal,
                    std::span<const double> values, double least) {
  const std::size_t count =
      std::count_if(values.begin(), values.end(), [&](double value) { return value < least; });
  quality.unreached = count;
  if (count > 0) {
    quality.notes.push_back(formatted(
        "{} was not reached for {} of {}; the best found are written, the lowest with {:.12g}",
        goal, count, count_of(values.size(), "circuit"),
        *std::min_element(values.begin(), values.end())));
  }
}

void note_unrecognisable(CompileQuality& quality, const DataSet& data, const SetSummary& summary) {
  if (!data.encoding || !(summary.mean_psnr < kPlainPsnr)) {
    return;
  }
  const double lacking = kRecognisableGain - gain_over_mean_colour(data, *data.encoding);
  if (lacking <= 0) {
    return;
  }
  const double one_layer = 2.0 * (qubit_count(data) - 1);
  const double needed =
      std::min(std::max(summary.mean_cnots, one_layer) * std::exp2(lacking / kGainPerDoubling),
               static_cast<double>(summary.exact_cnots));
  const double unit = std::pow(10, std::floor(std::log10(needed))) / 2;
  const int cnots = static_cast<int>(std::ceil(needed / unit) * unit);
  quality.suggested_cnots = cnots;
  quality.notes.push_back(formatted(
      "at {:.1f} dB the {} will be hard to recognise, whatever the fidelity; try about {} CNOTs{}",
      summary.mean_psnr, item_count(data) == 1 ? "picture" : "pictures", cnots,
      cnots > kMaxCnots ? ", in patches" : ""));
}

}  // namespace

CompileQuality judge_quality(const CompiledSet& result, const CompileOptions& options) {
  const CircuitSet& set = circuits_of(result.data);
  const SetSummary summary = summarize(result.data, 0);
  const std::vector<double>& no_cnot = result.no_cnot_fidelities;
  CompileQuality quality{std::accumulate(no_cnot.begin(), no_cnot.end(), 0.0) / no_cnot.size()};
  if (options.fidelity) {
    note_unreached(quality, formatted("fidelity {}", *options.fidelity), set.fidelities,
                   std::min(*options.fidelity, kExactFidelity));
  } else if (options.psnr) {
    note_unreached(quality, formatted("{} dB", *options.psnr), set.psnrs, *options.psnr);
  }
  note_unrecognisable(quality, result.data, summary);
  constexpr double kPoorFidelity = 0.9;
  if (!result.data.encoding && !quality.unreached && summary.mean_fidelity < kPoorFidelity) {
    quality.notes.push_back(
        formatted("the fidelity is only {:.2f}; allow more --cnots, or ask for a --fidelity",
                  summary.mean_fidelity));
  }
  if (static_cast<std::size_t>(summary.cnots) > summary.exact_cnots) {
    quality.notes.push_back(
        formatted("with connectivity all, no more than {} CNOTs prepare these states exactly",
                  summary.exact_cnots));
  }
  return quality;
}

}  // namespace qixel
