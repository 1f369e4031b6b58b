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
  const ExportFormat qasm = options.is_template ? ExportFormat::qasm3 : ExportFormat::qasm2;
  if (is_folder) {
    return {ExportTarget::folder, options.format.value_or(qasm), options.device, options.measure,
            options.is_template};
  }
  if (extension == ".h5" || extension == ".csv") {
    for_each_field(options, [&](const FieldInfo& field, const auto& given) {
      if (given) {
        fail("--{} does not apply to a {} file", field.name, extension);
      }
    });
    return {extension == ".h5" ? ExportTarget::hdf5 : ExportTarget::csv};
  }
  std::optional<ExportFormat> usual;
  for (std::size_t i = Names<ExportFormat>::values.size(); i-- > 0;) {
    const auto format = static_cast<ExportFormat>(i);
    usual = file_extension(format) == extension ? format : usual;
  }
  usual = usual == ExportFormat::qasm2 ? qasm : usual;
  if (!options.format && !usual) {
    fail("the output must be a folder, or end in .qasm, .py, .svg, .txt, .h5, .csv or .h");
  }
  const ExportFormat format = options.format.value_or(usual.value_or(ExportFormat::text));
  if (usual && usual != ExportFormat::text && file_extension(format) != extension) {
    fail("that --format writes a {} file, not {}", file_extension(format), extension);
  }
  return {ExportTarget::file, format, options.device, options.measure, options.is_template};
}

void check_export(const ExportPlan& plan, FileKind input, bool after, bool originals) {
  const bool whole_set = plan.target == ExportTarget::hdf5 || plan.target == ExportTarget::csv;
  if (originals && plan.target != ExportTarget::hdf5) {
    fail("--originals applies only to an .h5 output");
  }
  if (after && (input != FileKind::model || whole_set || plan.format == ExportFormat::header)) {
    fail("--after applies only to a model that is exported as a circuit");
  }
  const bool is_one = (input == FileKind::qasm || input == FileKind::model) && !after;
  if (is_one && plan.is_template) {
    fail("--template applies to a circuit set, or to a model with --after");
  }
  if (is_one && plan.target != ExportTarget::file) {
    fail("the input is one circuit, so the output must end in .qasm, .py, .svg, .txt or .h");
  }
}

const Layout& shared_layout(const DataSet& data) {
  const CircuitSet& set = circuits_of(data);
  const std::vector<std::uint32_t>& layouts = set.layout_of;
  if (std::adjacent_find(layouts.begin(), layouts.end(), std::not_equal_to()) != layouts.end()) {
    fail("these circuits differ in their gates; compile them with --shared-layout");
  }
  return set.layout(0);
}

Export::Export(ExportSource source, const ExportPlan& plan, FileSink sink)
    : source_(std::move(source)), plan_(plan), sink_(std::move(sink)), result_{1, {}} {
  if (source_.model && plan.device) {
    model_qubits_ = physical_qubits(place(*plan.device, *source_.model));
  }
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
  if (plan.is_template) {
    if (!std::holds_alternative<CircuitSet>(data.items)) {
      if (plan.target != ExportTarget::folder || !source_.model) {
        fail("these items have no circuits yet, so the output must be a folder, for their angles");
      }
      loading_.emplace(*source_.model, std::move(data));
      return;
    }
    shared_layout(data);
  } else if (plan.target == ExportTarget::folder) {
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
  if (plan_.is_template && circuits) {
    // Of the first item's notes, none holds for all. A model's come after those.
    made.notes.erase(made.notes.begin(),
                     made.notes.begin() + std::ssize(program_of(*circuits, 0).notes));
    made.notes.insert(made.notes.begin(),
                      "q[0] is the most significant bit of an amplitude's index");
  }
  if (plan_.device) {
    // A model's items all go to the same qubits, so that one readout suits them.
    const bool on_its_line = model && fitting_chain(made) == made.chain;
    made.physical = on_its_line ? model_qubits_
                                : physical_qubits(place(*plan_.device, with_measurements(made)));
  }
  return plan_.measure ? with_measurements(std::move(made)) : made;
}

std::size_t Export::parameter_count() const {
  return plan_.is_template && source_.circuits ? circuits_of(*source_.circuits).angles_of(0).size()
                                               : 0;
}

std::string Export::text(std::size_t index) const {
  return source_.model && plan_.format == ExportFormat::header
             ? model_header(*source_.model)
             : export_program(program(index), plan_.format, parameter_count());
}

void Export::write_template() {
  sink_(formatted("template{}", file_extension(plan_.format)), text(0));
  if (plan_.target == ExportTarget::folder && source_.circuits) {
    const CircuitSet& set = circuits_of(*source_.circuits);
    std::string rows;
    for (std::size_t index = 0; index < set.size(); ++index) {
      for (const double angle : set.angles_of(index)) {
        rows.append(exact_decimal(angle)).push_back(',');
      }
      rows.back() = '\n';
    }
    sink_("angles.csv", rows);
  }
  done_ = 1;
}

std::string Export::file_name(std::size_t index) const {
  const std::size_t patches = source_.circuits ? patch_count(*source_.circuits) : 1;
  const std::size_t digits = formatted("{}", (result_.count - 1) / patches).size();
  return formatted("{:0{}}{}{}", source_.first_item + index / patches, digits,
                   patches > 1 ? formatted("-{:02}", index % patches) : "",
                   file_extension(plan_.format));
}

bool Export::step(const ParallelFor& parallel_for) {
  constexpr std::size_t kFilesInStep = 256;
  if (loading_) {
    if (!loading_->step(parallel_for)) {
      source_.circuits = loading_->result();
      loading_.reset();
    }
    return true;
  }
  if (plan_.is_template && done_ == 0) {
    write_template();
  }
  const std::size_t most = source_.model ? loadings_per_step(*source_.model) : kFilesInStep;
  const std::size_t count = std::min(most, result_.count - done_);
  parallel_for(count, [&](std::size_t i) { sink_(file_name(done_ + i), text(done_ + i)); });
  done_ += count;
  return done_ < result_.count;
}

SetProgress Export::progress() const noexcept {
  return loading_ ? loading_->progress()
                  : SetProgress{static_cast<double>(done_), static_cast<double>(result_.count)};
}

std::string export_text(ExportSource source, ExportFormat format) {
  std::string text;
  Export(std::move(source), {ExportTarget::file, format},
         [&](const std::string& /*name*/, std::string_view file) { text = file; })
      .step();
  return text;
}

}  // namespace qixel
