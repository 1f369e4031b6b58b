// Rewrites a model for assets/ in a fraction of its size. Run it through scripts/make-assets.
#include <cmath>
#include <cstdio>

#include <qixel/files.hpp>
#include <qixel/model_file.hpp>

namespace {

/// Keeps 7 significant bits of each value, so that the file deflates.
void coarsen(std::vector<double>& values) {
  constexpr int kBits = 7;
  for (double& value : values) {
    int exponent = 0;
    const double mantissa = std::round(std::ldexp(std::frexp(value, &exponent), kBits));
    value = std::ldexp(mantissa, exponent - kBits);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::fputs("Usage: shrink_model MODEL.npz OUT.npz\n", stderr);
    return 2;
  }
  qixel::Model model = qixel::read_model(argv[1]);
  coarsen(model.preparation.axes);
  coarsen(model.training.mean);
  coarsen(model.training.mean_square);
  qixel::OutputFile file(argv[2]);
  qixel::write_npz(file, qixel::to_members(model), /*compress=*/true);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "shrink_model: %s\n", error.what());
  return 1;
}
