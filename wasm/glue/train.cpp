// A training run, alone or as a member of a team; see src/pool/team.ts.
#include <algorithm>
#include <cmath>

#include "bind.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

// Half of what WebAssembly can address, which leaves the rest for the data and for copies.
constexpr std::uint64_t kMemoryLimit = std::uint64_t{1} << 30;

TrainOptions read_options(const Arg& options) {
  options.allow_only({"model recipe depth epochs batch rate patience copies patches bond",
                      "warmStart penalty validation folds fold seed resume"});
  TrainOptions result;
  options["model"].into(result.model);
  options["recipe"].into(result.recipe);
  options["depth"].into(result.depth);
  options["epochs"].into(result.epochs);
  options["batch"].into(result.batch);
  options["rate"].into(result.rate);
  options["patience"].into(result.patience);
  options["copies"].into(result.copies);
  options["patches"].into(result.patches);
  options["bond"].into(result.bond);
  options["warmStart"].into(result.warm_start);
  options["penalty"].into(result.penalty);
  options["validation"].into(result.validation);
  options["folds"].into(result.folds);
  options["fold"].into(result.fold);
  options["seed"].into(result.seed);
  result.memory_limit = kMemoryLimit;
  if (!options["resume"].given()) {
    options.blame([&] { check(result); });
  }
  return result;
}

Trainer make_trainer(const Arg& data, const Arg& options) {
  const TrainOptions given = read_options(options);
  if (!options["resume"].given()) {
    return {read_data_set(data), given};
  }
  Model model = read_model(options["resume"]);
  options.blame([&] { check_resumable(model, given); });
  return {read_data_set(data), std::move(model), given.epochs, kMemoryLimit};
}

class TrainJob : public Job {
 public:
  explicit TrainJob(const Arg& args) : trainer_(make_trainer(args["data"], args["options"])) {}

  bool step() override { return trainer_.step(); }

  val progress() override {
    const TrainProgress progress = trainer_.progress();
    return object({{"phase", to_js(name_of(progress.phase))},
                   {"fraction", to_js(progress.fraction)},
                   {"steps", to_js(static_cast<double>(progress.steps))},
                   {"loss", to_js(progress.loss)},
                   {"accuracy", to_js(progress.accuracy)},
                   {"curve", curve_to_js(trainer_.model())}});
  }

  val result() override {
    if (trainer_.progress().phase == Phase::fit) {
      fail("there is no model until the phase 'fit' is over");
    }
    return object({{"model", model_to_js(trainer_.model())},
                   {"validation", evaluation_to_js(trainer_.validation())},
                   {"validationItems", copy_out(trainer_.validation_items())}});
  }

  Trainer& trainer() noexcept { return trainer_; }

 private:
  Trainer trainer_;
};

Trainer& trainer_of(const Arg& args) {
  return find_job<TrainJob>(args["job"]).trainer();
}

/// As many workers as pay for themselves, up to `most`. Work is counted in amplitudes times
/// parameters, of which one core does about 10^10 a second.
val team_size(const Arg& args) {
  constexpr double kMessageWork = 1e6;  // A step costs each worker a message from each other one.
  constexpr double kStartWork = 2e9;    // Starting a worker and copying a set to it.
  constexpr double kTeamBytes = 1e9;    // Each worker holds all the data.
  const Trainer& trainer = trainer_of(args);
  const Model& model = trainer.model();
  const double item = std::ldexp(static_cast<double>(parameter_count(model)), model.qubits);
  const double left = item * static_cast<double>(trainer.training_items().size()) *
                      model.settings.epochs * (1 - trainer.progress().fraction);
  const double most = std::min({args["most"].number(), left / kStartWork,
                                std::sqrt(item * model.settings.batch / kMessageWork),
                                kTeamBytes / args["bytes"].number()});
  // The fewest that leave the busiest of them no more to do.
  const auto runs = static_cast<double>(trainer.share_limit());
  return to_js(std::ceil(runs / std::ceil(runs / std::max(std::floor(most), 1.0))));
}

val compute_share(const Arg& args) {
  const int count = args["count"].integer(1);
  const Share share{static_cast<std::size_t>(args["index"].integer(0, count - 1)),
                    static_cast<std::size_t>(count)};
  return copy_out(trainer_of(args).compute_share(share));
}

val step_with_shares(const Arg& args) {
  std::vector<double> joined;
  for (const Arg& share : args["shares"].list()) {
    const auto values = share.array<double>();
    joined.insert(joined.end(), values.begin(), values.end());
  }
  return val(trainer_of(args).step(joined));
}

const Bindings kBindings{
    {"trainer", start<TrainJob>},
    {"teamSize", team_size},
    {"computeShare", compute_share},
    {"stepWithShares", step_with_shares},
};

}  // namespace
}  // namespace qixel::glue
