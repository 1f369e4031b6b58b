#include "formats/import/collector.hpp"
#include "formats/import/reading_order.hpp"

namespace qixel {

using namespace formats;

namespace {

[[noreturn]] void refuse(FileKind kind, ByteView bytes, const std::string& expected) {
  if (kind == FileKind::unknown) {
    fail(bytes.empty() ? "the file is empty" : "not a kind of file that qixel reads; " + expected);
  }
  fail(expected + ", found a " + std::string(name_of(kind)) + " file");
}

Labels parse_labels(ByteView bytes) {
  switch (const FileKind kind = sniff(bytes)) {
    case FileKind::idx:
      return labels_from_array(read_idx(bytes));
    case FileKind::npy:
      return labels_from_array(read_npy(bytes));
    case FileKind::csv:
      return read_label_csv(text_of(bytes));
    default:
      refuse(kind, bytes, "expected labels as IDX, npy or UTF-8 text");
  }
}

}  // namespace

struct DataReader::State {
  Notes notes;
  Plan plan;
  Collector collector;
  std::size_t steps_taken = 0;
  /// From a labels file, and how many of them have been given to items.
  std::optional<Labels> file_labels;
  std::size_t labels_used = 0;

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

  void expect_data() const {
    if (step().purpose != Purpose::data) {
      fail("expected labels as IDX, npy or text; are the images and labels swapped?");
    }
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
      fail(std::string("there are ") + (is_last_for_labels() ? "" : "at least ") +
           std::to_string(labels_used + count) + " pictures, but the labels file has " +
           std::to_string(all.size()) + " labels");
    }
    const auto first = all.begin() + std::exchange(labels_used, labels_used + count);
    const Labels labels{file_labels->classes, {first, first + count}};
    if (is_last_for_labels()) {
      file_labels.reset();
    }
    return collector.select(count, labels, names);
  }

  void add_array(const LabelledArray& data, std::span<const std::string> names = {}) {
    const ReadOptions& options = collector.options();
    if (const auto axes = state_axes(data.array)) {
      Vectors states = read_states(data.array, *axes, select(axes->count, data.labels, names));
      const auto encoding = likely_encoding(states, axes->patches, options, notes);
      collector.add_states({std::move(states), encoding, {}, {}});
      return;
    }
    const std::size_t label_count =
        file_labels ? file_labels->class_of.size() - labels_used : data.labels.class_of.size();
    PictureArray pictures(data.array, label_count, options.channels, notes);
    for (const std::size_t item : select(pictures.axes().count, data.labels, names)) {
      collector.add_picture(pictures.picture(item), true);
    }
  }

  void add_circuit_set(DataSet set) {
    const auto items = select(item_count(set), set.labels, set.names);
    collector.add_states(items.size() == item_count(set) ? std::move(set) : subset(set, items));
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
  if (done || state_->steps_taken == state_->plan.steps.size()) {
    return std::nullopt;
  }
  return state_->plan.steps[state_->steps_taken++].input;
}

void DataReader::add_image(const ImageView& image) {
  state_->expect_data();
  check_image_size(image.width, image.height);
  const Step& step = state_->step();
  const Labels labels = step.folder_class.empty() ? Labels{} : Labels{{step.folder_class}, {0}};
  if (!state_->select(1, labels, {&step.name, 1}).empty()) {
    state_->collector.add_picture(image, false);
  }
}

void DataReader::add_members(Members members) {
  state_->expect_data();
  const FileKind kind = stored_kind(members);
  if (kind == FileKind::model) {
    fail("expected data, found a model");
  }
  if (kind == FileKind::circuit_set) {
    state_->add_circuit_set(circuit_set_from_members(std::move(members)));
    return;
  }
  if (kind == FileKind::state_set) {
    state_->add_circuit_set(state_set_from_members(std::move(members)));
    return;
  }
  std::vector<std::string> names;
  if (members.contains("patches") && members.contains("side")) {  // From `to_members`.
    state_->collector.suggest(*get_encoding(members));
    names = members.contains("names") ? member_texts(members, "names") : names;
  }
  state_->add_array(find_npz_data(members, state_->collector.options().test_split, state_->notes),
                    names);
}

void DataReader::add_hdf5(const Hdf5Source& source) {
  state_->expect_data();
  const Select select = [&](std::size_t count, const Labels& labels) {
    return state_->select(count, labels);
  };
  state_->collector.add_states(
      read_pennylane(source, state_->collector.options(), select, state_->notes));
}

void DataReader::add_bytes(ByteView bytes) {
  if (state_->step().purpose != Purpose::data) {
    state_->file_labels = parse_labels(bytes);
    state_->labels_used = 0;
    return;
  }
  switch (const FileKind kind = sniff(bytes)) {
    case FileKind::idx: {
      Array array = read_idx(bytes);
      if (array.shape.size() == 3) {
        array.shape.push_back(1);  // In IDX the first axis always counts pictures.
      }
      return state_->add_array({std::move(array), {}});
    }
    case FileKind::npy:
      return state_->add_array({read_npy(bytes), {}});
    case FileKind::cifar:
      return state_->add_array(read_cifar(bytes));
    case FileKind::csv:
      return state_->add_array(read_pixel_csv(text_of(bytes), state_->notes));
    default:
      refuse(kind, bytes, "expected PNG, JPEG, IDX, npy, npz, UTF-8 CSV, CIFAR-10 or HDF5 data");
  }
}

ReadResult DataReader::finish() {
  DataSet data = state_->collector.finish(state_->notes);
  return {std::move(data), state_->plan.skipped, std::move(state_->notes)};
}

}  // namespace qixel
