// A training run, alone or as a member of a team; see src/pool/team.ts.
#include <qixel/workflows/training.hpp>

#include "bind.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

Trainer make_trainer(const Arg& data, const Arg& given) {
  const auto options = given.options<TrainOptions>("resume");
  auto resume = given["resume"].as<std::optional<Model>>();
  given.blame([&] { resume ? check_resumable(*resume, options) : check(options); });
  return start_training(data.as<DataSet>(), options, std::move(resume));
}

struct TrainJob : Job {
  explicit TrainJob(const Arg& args) : trainer(make_trainer(args["data"], args["options"])) {}

  bool step() override { return trainer.step(); }
  val progress() override { return to_js(RunProgress{trainer.progress(), trainer.model().curve}); }
  val result() override { return to_js(trained_so_far(trainer)); }

  Trainer trainer;
};

Trainer& trainer_of(const Arg& job) {
  return find_job<TrainJob>(job).trainer;
}

const Bindings kTrainBindings{
    {"trainer", start<TrainJob>},
    {"foldOptions", "options", fold_options},
    {"meanAccuracy", "accuracies", mean_accuracy},
    {"teamSize", "job most bytes",
     [](const Arg& job, int most, double bytes) {
       return useful_workers(trainer_of(job), most, bytes);
     }},
    {"computeShare", "job index count",
     [](const Arg& job, std::size_t index, std::size_t count) {
       return trainer_of(job).compute_share({index, count});
     }},
    {"stepWithShares", "job shares",
     [](const Arg& job, const std::vector<std::vector<double>>& shares) {
       std::vector<double> joined;
       for (const std::vector<double>& share : shares) {
         joined.insert(joined.end(), share.begin(), share.end());
       }
       return trainer_of(job).step(joined);
     }},
};

}  // namespace
}  // namespace qixel::glue
