#include <algorithm>

#include <qixel/device_header.hpp>
#include <qixel/learn/hardware.hpp>
#include <qixel/model_file.hpp>
#include <qixel/workflows/exporting.hpp>
#include <qixel/workflows/simulation.hpp>

#include "circuit/wiring.hpp"
#include "formats/export/program_text.hpp"
#include "workflows/device_sampler.hpp"

namespace qixel {

ExportPlan plan_export(std::string_view extension, bool is_folder, const ExportOptions& options) {
  if (is_folder) {
    return {ExportTarget::folder, options.format.value_or(ExportFormat::qasm2), options.device,
            options.measure};
  }
  if (extension == ".h5" || extension == ".csv") {
    if (options.format || options.device || options.measure) {
      fail("--{} does not apply to a {} file",
           options.format ? "format" : (options.device ? "device" : "measure"), extension);
    }
    return {extension == ".h5" ? ExportTarget::hdf5 : ExportTarget::csv};
  }
  std::optional<ExportFormat> usual;
  for (std::size_t i = Names<ExportFormat>::values.size(); i-- > 0;) {
    const auto format = static_cast<ExportFormat>(i);
    usual = file_extension(format) == extension ? format : usual;
  }
  if (!options.format && !usual) {
    fail("the output must be a folder, or end in .qasm, .py, .svg, .txt, .h5, .csv or .h");
  }
  const ExportFormat format = options.format.value_or(usual.value_or(ExportFormat::text));
  if (usual && usual != ExportFormat::text && file_extension(format) != extension) {
    fail("that --format writes a {} file, not {}", file_extension(format), extension);
  }
  return {ExportTarget::file, format, options.device, options.measure};
}

void check_export(const ExportPlan& plan, FileKind input, bool after, bool originals) {
  const bool whole_set = plan.target == ExportTarget::hdf5 || plan.target == ExportTarget::csv;
  if (originals && plan.target != ExportTarget::hdf5) {
    fail("--originals applies only to an .h5 output");
  }
  if (after && (input != FileKind::model || whole_set || plan.format == ExportFormat::header)) {
    fail("--after applies only to a model that is exported as a circuit");
  }
  if ((input == FileKind::qasm || input == FileKind::model) && !after &&
      plan.target != ExportTarget::file) {
    fail("the input is one circuit, so the output must end in .qasm, .py, .svg, .txt or .h");
  }
}

Export::Export(ExportSource source, const ExportPlan& plan, FileSink sink)
    : source_(std::move(source)),
      format_(plan.format),
      device_(plan.device),
      measure_(plan.measure),
      sink_(std::move(sink)),
      result_{1, {}} {
  if (!source_.circuits) {
    return;
  }
  DataSet& data = *source_.circuits;
  check_export(plan, source_.model ? FileKind::model : FileKind::circuit_set,
               source_.model.has_value(), false);
  if (source_.model) {
    prepare_for(*source_.model, data);
    check_has_states(data);
  } else {
    check_has_circuits(data);
  }
  if (plan.target == ExportTarget::folder) {
    result_.count = item_count(data) * patch_count(data);
  } else if (patch_count(data) > 1) {
    fail("has a circuit for each patch, so the output must be a folder");
  } else if (item_count(data) > 1) {
    result_.notes.push_back(
        formatted("exporting the first of {}; --index picks another, and a folder takes all",
                  count_of(item_count(data), "circuit")));
  }
  if (const Program first = program(0);
      source_.model && first.physical.empty() && !fitting_chain(first)) {
    result_.notes.emplace_back(
        "the set's circuits and the model's do not fit one line of qubits, so there is no "
        "initial_layout, and a device will need SWAPs; compile the set with --chain " +
        wire_list(program_of(*source_.model).chain, ","));
  }
}

/// Every exported program is made here.
Program Export::program(std::size_t index) const {
  const auto& [given, circuits, model, first_item] = source_;
  Program made = given.value_or(Program{});
  if (model) {
    made = circuits ? program_of(*model, *circuits, index) : program_of(*model);
  } else if (circuits) {
    made = program_of(*circuits, index);
  }
  if (device_) {
    // A model's items all go to the same qubits, so that one readout suits them.
    const bool on_its_line = model && fitting_chain(made) == made.chain;
    made.physical = physical_qubits(on_its_line ? place(*device_, *model)
                                                : place(*device_, with_measurements(made)));
  }
  return measure_ ? with_measurements(std::move(made)) : made;
}

std::string Export::text(std::size_t index) const {
  return source_.model && format_ == ExportFormat::header ? model_header(*source_.model)
                                                          : export_program(program(index), format_);
}

std::string Export::file_name(std::size_t index) const {
  const std::size_t patches = source_.circuits ? patch_count(*source_.circuits) : 1;
  const std::size_t digits = formatted("{}", (result_.count - 1) / patches).size();
  return formatted("{:0{}}{}{}", source_.first_item + index / patches, digits,
                   patches > 1 ? formatted("-{:02}", index % patches) : "",
                   file_extension(format_));
}

bool Export::step(const ParallelFor& parallel_for) {
  constexpr std::size_t kFilesInStep = 256;
  const std::size_t most = source_.model ? loadings_per_step(*source_.model) : kFilesInStep;
  const std::size_t count = std::min(most, result_.count - done_);
  parallel_for(count, [&](std::size_t i) { sink_(file_name(done_ + i), text(done_ + i)); });
  done_ += count;
  return done_ < result_.count;
}

SetProgress Export::progress() const noexcept {
  return {static_cast<double>(done_), static_cast<double>(result_.count)};
}

std::string export_text(ExportSource source, ExportFormat format) {
  std::string text;
  Export(std::move(source), {ExportTarget::file, format},
         [&](const std::string& /*name*/, std::string_view file) { text = file; })
      .step();
  return text;
}

}  // namespace qixel
