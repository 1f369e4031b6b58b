#include <qixel/exports.hpp>
#include <qixel/formats/stored.hpp>

#include "formats/csv/tables.hpp"
#include "formats/import/array_items.hpp"
#include "formats/import/file_names.hpp"
#include "formats/import/reading_order.hpp"
#include "formats/import/state_encoding.hpp"
#include "formats/stored/shared_members.hpp"

namespace qixel {

using namespace formats;

namespace {

[[noreturn]] void refuse_kind(ByteView bytes, std::string_view name, std::string_view expected) {
  if (const FileKind kind = sniff(bytes); kind != FileKind::unknown) {
    fail("{}, found a {} file", expected, name_of(kind));
  }
  if (bytes.empty()) {
    fail("the file is empty");
  }
  const std::string_view advice = advice_for_name(name);
  fail("not a kind of file that qixel reads; {}", advice.empty() ? expected : advice);
}

/// Whether this is an array of just one word or whole number for each item.
bool holds_labels(ByteView bytes) {
  const FileKind kind = sniff(bytes);
  if (kind != FileKind::idx && kind != FileKind::npy) {
    return false;
  }
  const Array array = kind == FileKind::idx ? read_idx(bytes) : read_npy(bytes);
  const bool is_text = array.dtype.kind == 'U' || array.dtype.kind == 'S';
  return (array.shape.size() == 1 || (array.shape.size() == 2 && array.shape[1] == 1)) &&
         array.dtype.kind != 'c' && (is_text || value_range(array).whole);
}

}  // namespace

Labels parse_labels(ByteView bytes, const ReadOptions& options, Notes& notes) {
  switch (sniff(bytes)) {
    case FileKind::idx:
      return labels_from_array(read_idx(bytes), notes);
    case FileKind::npy:
      return labels_from_array(read_npy(bytes), notes);
    case FileKind::csv:
      return read_label_csv(text_of(bytes), options);
    default:
      refuse_kind(bytes, "", "expected labels as IDX, npy or UTF-8 text");
  }
}

struct DataReader::State {
  Notes notes;
  Plan plan;
  Collector collector;
  std::size_t steps_taken = 0;
  /// From a labels file, and how many of them have been given to items.
  std::optional<Labels> file_labels;
  std::size_t labels_used = 0;
  bool second_of_pair_is_labels = false;
  std::size_t damaged = 0;
  std::string first_damage;

  State(std::span<const Input> inputs, ReadOptions options)
      : plan(plan_reading(inputs, options, notes)), collector(std::move(options)) {}

  const Step& step() const {
    if (steps_taken == 0) {
      fail("DataReader::next must be called before a file is added");
    }
    return plan.steps[steps_taken - 1];
  }

  bool labels_cover_all() const noexcept {
    return !plan.steps.empty() && plan.steps[0].purpose == Purpose::labels_of_all;
  }

  bool is_last_for_labels() const noexcept {
    return !labels_cover_all() || steps_taken == plan.steps.size();
  }

  bool is_among_pictures() const {
    return plan.steps.size() > 1 && step().purpose == Purpose::data && is_picture_name(step().name);
  }

  /// False for a file that is only being looked at, and whose turn comes later.
  bool takes_data() const {
    if (step().purpose == Purpose::labels_of_all || step().purpose == Purpose::labels_of_next) {
      fail("expected labels as IDX, npy or text; are the images and labels swapped?");
    }
    return step().purpose != Purpose::look_for_labels;
  }

  /// Returns false, and keeps nothing, if the file is to be read as data.
  bool take_labels(ByteView bytes) {
    const Purpose purpose = step().purpose;
    if (purpose == Purpose::look_for_labels) {
      second_of_pair_is_labels = holds_labels(bytes);
      if (!second_of_pair_is_labels) {
        return true;
      }
    } else if (purpose == Purpose::data || purpose == Purpose::second_of_pair ||
               (purpose == Purpose::first_of_pair && !holds_labels(bytes))) {
      return false;
    } else if (std::exchange(second_of_pair_is_labels, false)) {
      file_labels.reset();  // Both are lists of numbers, so both are vectors.
      return false;
    }
    file_labels = parse_labels(bytes, collector.options(), notes);
    labels_used = 0;
    if (file_labels->classes.empty()) {
      file_labels.reset();
    }
    return true;
  }

  /// A labels file overrules a file's own labels.
  std::vector<std::size_t> select(std::size_t count, const Labels& own,
                                  std::span<const std::string> names = {}) {
    if (!file_labels) {
      return collector.select(count, own, names);
    }
    const std::vector<std::uint32_t>& all = file_labels->class_of;
    const std::size_t left = all.size() - labels_used;
    if (count > left || (count < left && is_last_for_labels())) {
      fail("there are {}{} items, but the labels file has {} labels",
           is_last_for_labels() ? "" : "at least ", labels_used + count, all.size());
    }
    const auto first = all.begin() + std::exchange(labels_used, labels_used + count);
    const Labels labels{file_labels->classes, {first, first + count}};
    if (is_last_for_labels()) {
      file_labels.reset();
    }
    return collector.select(count, labels, names);
  }

  bool select_picture(int width, int height) {
    check_image_size(width, height);
    const std::string& folder = step().folder_class;
    return takes_data() &&
           !select(1, folder.empty() ? Labels{} : Labels{{folder}, {0}}, {&step().name, 1}).empty();
  }

  void add_array(LabelledArray data, std::span<const std::string> names = {}) {
    const Select select_items = [&](std::size_t count, const Labels& labels) {
      return select(count, labels, names);
    };
    add_array_items(std::move(data), file_labels ? file_labels->class_of.size() - labels_used : 0,
                    select_items, collector, notes);
  }

  /// An IDX file or a table, upright.
  void add_published(LabelledArray data) {
    const Shape& shape = data.array.shape;
    if (is_emnist_name(step().name) && collector.options().axes.empty() &&
        (shape.size() == 3 || (shape.size() == 2 && shape[1] == 28 * 28))) {
      data.axes = shape.size() == 3 ? Axes{"n", "w", "h"} : Axes{"n", "wh"};
      notes.push_back(
          formatted("turned EMNIST's transposed pictures upright; --axes {} keeps them as stored",
                    shape.size() == 3 ? "n,h,w" : "n,hw"));
    }
    add_array(std::move(data));
  }

  void add_set(DataSet set) {
    const auto items = select(item_count(set), set.labels, set.names);
    collector.add_states(items.size() == item_count(set) ? std::move(set) : subset(set, items));
  }

  void add_program(const Program& program) {
    DataSet set = data_set_of(program);
    if (!described_item(program) && collector.options().as != ItemKind::vectors) {
      Vectors state{qubit_count(set), std::vector<double>(state_size(set))};
      StateReader<double>(set).read(0, state.amplitudes);
      set.encoding = likely_encoding(state, 1, collector.options());
    }
    if (set.names.empty()) {
      set.names = {step().name};
    }
    add_set(std::move(set));
  }
};

DataReader::DataReader(std::vector<Input> inputs,  // NOLINT(performance-unnecessary-value-param)
                       ReadOptions options)
    : state_(std::make_unique<State>(inputs, std::move(options))) {}
DataReader::DataReader(DataReader&&) noexcept = default;
DataReader::~DataReader() = default;

std::optional<std::size_t> DataReader::next() {
  // Past the limit, files matter only for checking the number of labels and the classes' names.
  const bool done = state_->collector.is_full() && !state_->labels_cover_all() &&
                    state_->collector.options().classes.empty();
  const std::size_t steps = state_->plan.steps.size();
  if (done || state_->steps_taken == steps - (state_->second_of_pair_is_labels ? 1 : 0)) {
    return std::nullopt;
  }
  return state_->plan.steps[state_->steps_taken++].input;
}

void DataReader::add_image(const ImageView& image) {
  if (state_->collector.options().white) {
    std::vector<std::uint16_t> samples(image.pixels.begin(), image.pixels.end());
    for (std::size_t i = image.channels; image.channels % 2 == 0 && i <= samples.size();
         i += image.channels) {
      samples[i - 1] *= 257;  // Alpha has a range of its own.
    }
    add_deep_image({image.width, image.height, image.channels, samples});
  } else if (state_->select_picture(image.width, image.height)) {
    state_->collector.add_picture(image, false);
  }
}

void DataReader::add_deep_image(const DeepImageView& image) {
  if (state_->select_picture(image.width, image.height)) {
    state_->collector.add_picture(image);
  }
}

void DataReader::add_members(Members members) {
  if (!state_->takes_data()) {
    return;
  }
  const FileKind kind = stored_kind(members);
  if (kind == FileKind::model) {
    fail("expected data, found a model");
  }
  if (kind != FileKind::npz) {
    const auto read =
        kind == FileKind::state_set ? state_set_from_members : circuit_set_from_members;
    return state_->add_set(read(std::move(members)));
  }
  const bool is_ours = members.contains("patches") && members.contains("side");  // `to_members`.
  std::vector<std::string> names;
  if (is_ours) {
    state_->collector.suggest(get_encoding(members).value_or(Encoding{}), get_preparation(members));
    names = members.contains("names") ? member_texts(members, "names") : names;
  }
  for (LabelledArray& data :
       find_npz_data(members, state_->collector.options(), state_->plan.split, state_->notes)) {
    if (is_ours && data.array.shape.size() == 4) {
      data.axes = {"n", "h", "w", "c"};
      data.white = 255;
    }
    state_->add_array(std::move(data), names);
  }
}

void DataReader::add_hdf5(const Hdf5Source& source) {
  const Select select = [&](std::size_t count, const Labels& labels) {
    return state_->select(count, labels);
  };
  if (state_->takes_data()) {
    state_->collector.add_states(
        read_pennylane(source, state_->collector.options(), select, state_->notes));
  }
}

void DataReader::add_bytes(ByteView bytes) {
  if (state_->take_labels(bytes)) {
    return;
  }
  const FileKind kind = sniff(bytes);
  if (state_->is_among_pictures() && (kind == FileKind::unknown || kind == FileKind::csv)) {
    return add_damaged(bytes.empty() ? "the file is empty" : "not a PNG or JPEG picture");
  }
  switch (kind) {
    case FileKind::idx: {
      LabelledArray data{read_idx(bytes)};
      if (data.array.shape.size() == 1) {
        fail("expected pictures, found {}; are the images and labels swapped?",
             count_of(data.array.size(), "label"));
      }
      data.is_table = true;  // In IDX the first axis always counts items.
      data.axes = data.array.shape.size() == 3 ? Axes{"n", "h", "w"} : Axes{};
      return state_->add_published(std::move(data));
    }
    case FileKind::npy:
      return state_->add_array({read_npy(bytes)});
    case FileKind::qasm:
      return state_->add_program(read_qasm(text_of(bytes)));
    case FileKind::cifar:
      return state_->add_array(read_cifar(bytes));
    case FileKind::csv:
      return state_->add_published(read_table(text_of(bytes), state_->collector.options(),
                                              state_->file_labels.has_value(), state_->notes));
    default:
      refuse_kind(bytes, state_->step().name,
                  "expected PNG, JPEG, IDX, npy, npz, UTF-8 CSV, CIFAR-10, HDF5 or OpenQASM data");
  }
}

void DataReader::add_damaged(std::string_view cause) {
  if (!state_->is_among_pictures()) {
    fail("{}", cause);
  }
  if (!state_->collector.options().skip_damaged) {
    fail("{}; to leave out such pictures, give --skip-damaged", cause);
  }
  if (state_->damaged++ == 0) {
    state_->first_damage = formatted("{} ({})", one_line(state_->step().name), cause);
  }
  if (state_->file_labels && state_->labels_used < state_->file_labels->class_of.size()) {
    ++state_->labels_used;
  }
}

ReadResult DataReader::finish() {
  if (state_->damaged > 0) {
    state_->notes.push_back(formatted("left out {}, starting with {}",
                                      count_of(state_->damaged, "damaged picture"),
                                      state_->first_damage));
  }
  DataSet data = state_->collector.finish(state_->notes);
  note_similar_classes(data.labels.classes, state_->notes);
  Source& source = state_->collector.source();
  if (const auto* pictures = std::get_if<Pictures>(&data.items);
      pictures != nullptr && source.white == 0) {
    source.add_values(value_range(borrow_array(pictures->pixels)), 255);
    if (source.values.high > 0 && white_of_whole_numbers(source.values.high) < 255) {
      state_->notes.push_back(
          formatted("no value is over {0} of 255, which is nearly black; if that means white, give "
                    "--white {0}",
                    source.values.high));
    }
  }
  ReadResult result{std::move(data), state_->plan.skipped, std::move(state_->notes), "",
                    state_->plan.split};
  result.matches = state_->collector.matches();
  result.summary = summary_line(result, source);
  return result;
}

}  // namespace qixel
