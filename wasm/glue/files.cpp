// What src/files/ asks of core/formats, which makes every decision about a file.
#include <qixel/model_file.hpp>
#include <qixel/workflows/classifying.hpp>
#include <qixel/workflows/reading.hpp>

#include "bind.hpp"
#include "models.hpp"
#include "upload.hpp"

namespace qixel::glue {
namespace {

std::vector<Input> read_inputs(const Arg& list) {
  std::vector<Input> inputs;
  for (const Arg& input : list.list()) {
    const InputRole role = input["found"].boolean() ? InputRole::found : InputRole::named;
    const Bytes raw = input["nameBytes"].value_or(Bytes{});
    inputs.push_back({raw.empty() ? input["name"].text() : std::string(raw.begin(), raw.end()),
                      input["labels"].value_or(false) ? InputRole::labels : role});
  }
  return inputs;
}

val read_result_to_js(const ReadResult& read) {
  val result = to_js(read.data);
  set(result, "skipped", to_js(read.skipped));
  set(result, "notes", to_js(read.notes));
  set(result, "summary", to_js(read.summary));
  set(result, "split", to_js(read.split));
  return result;
}

/// A step chooses the next input, and `add` then takes its contents. The progress is the order in
/// which the inputs will be chosen, unless the reader has enough sooner.
class ReadJob : public Job {
 public:
  explicit ReadJob(const Arg& args) : ReadJob(read_inputs(args["inputs"]), options_of(args)) {}

  bool step() override { return reader_.next().has_value(); }
  val progress() override { return copy_out(order_); }
  val result() override { return read_result_to_js(reader_.finish()); }

  void add(const Arg& args) {
    if (args["deepImage"].given()) {
      with_deep_image(args["deepImage"],
                      [&](const DeepImageView& image) { reader_.add_deep_image(image); });
    } else if (args["image"].given()) {
      reader_.add_image(read_image(args["image"]).view());
    } else if (args["damage"].given()) {
      reader_.add_damaged(args["damage"].as<std::string>());
    } else if (args["members"].given()) {
      reader_.add_members(read_members(args["members"]));
    } else if (const Arg file = args["hdf5"]; file.given()) {
      reader_.add_hdf5(read_hdf5(file));
    } else {
      reader_.add_bytes(take_bytes(args["bytes"]).bytes);
    }
  }

 private:
  ReadJob(const std::vector<Input>& inputs, const ReadOptions& options) : reader_(inputs, options) {
    DataReader rehearsal(inputs, options);
    while (const auto index = rehearsal.next()) {
      order_.push_back(*index);
    }
  }

  static ReadOptions options_of(const Arg& args) {
    args["options"].allow_only({row_names<ReadOptions>(), "colour labels forModel"});
    const ReadOptions options = read_data_options(args["options"]);
    const Arg model = args["options"]["forModel"];
    return model.given() ? read_options_for(read_model(model), options) : options;
  }

  DataReader reader_;
  std::vector<std::uint32_t> order_;
};

/// That of a typed array: flat, unless one is given.
Shape read_shape(const Arg& values, const Arg& given) {
  const std::size_t length = values["length"].integer();
  if (!given.given()) {
    return {length};
  }
  Shape shape;
  double size = 1;
  for (const Arg& extent : given.list()) {
    size *= shape.emplace_back(extent.integer());
  }
  if (size != length) {
    fail("{} does not fit {} values", given.name(), length);
  }
  return shape;
}

ReadResult read_typed_array(const Arg& values, const Arg& options) {
  options.allow_only({row_names<ReadOptions>(), "colour shape labels"});
  const ReadOptions read = read_data_options(options);
  Array array = take_bytes(values);
  array.dtype = values.dtype();
  array.shape = read_shape(values, options["shape"]);
  const auto labels = options["labels"].given()
                          ? std::optional(texts_array(options["labels"].texts()))
                          : std::nullopt;
  ReadResult result;
  values.blame([&] { result = read_array(array, labels, read); });
  return result;
}

/// Its result is each member of a set's or a model's file, as a header and elements. They are
/// views of our memory, so JavaScript must have copied them before its next call.
class StoredFile : public Job {
 public:
  explicit StoredFile(const Arg& args) {
    const Arg value = args["value"];
    members_ = value["members"].given() ? to_members(model_ = read_model(value))
                                        : to_members(data_ = read_data_set(value));
    if (value["shard"].given()) {
      put_shard(members_, read_shard(value["shard"]));
    }
    for (const auto& [name, array] : members_) {
      headers_.push_back(npy_header(array.dtype, array.shape));
    }
  }

  val result() override {
    val result = val::object();
    for (auto header = headers_.begin(); const auto& [name, array] : members_) {
      set(result, name.c_str(),
          list_of(std::array{ByteView(*header++), array.bytes}, view_of<const std::uint8_t>));
    }
    return result;
  }

 private:
  Model model_;
  DataSet data_;
  Members members_;  // They borrow from one of the two above.
  std::vector<Bytes> headers_;
};

const Bindings kBindings{
    {"reader", start<ReadJob>},
    {"add",
     [](const Arg& args) {
       find_job<ReadJob>(args["job"]).add(args);
       return val::undefined();
     }},
    {"dataSet", "values options",
     [](const Arg& values, const Arg& options) {
       return read_result_to_js(read_typed_array(values, options));
     }},
    {"select", "data options",
     [](const DataSet& data, const Arg& options) {
       options.allow_only({"classes limit"});
       const ReadOptions chosen = read_data_options(options);
       return select_items(data, chosen.classes, chosen.limit);
     }},
    {"isNpz", "entries", [](const std::vector<std::string>& entries) { return is_npz(entries); }},
    {"storedKind", "members",
     [](const Arg& members) { return stored_kind(read_members(members)); }},
    {"labelPaths", "path", [](const std::string& path) { return usual_label_paths(path); }},
    {"storedFile", start<StoredFile>},
    {"npyHeader", "values shape",
     [](const Arg& values, const Arg& shape) {
       const Dtype dtype = values.dtype();
       return npy_header(dtype, read_shape(values, shape));
     }},
};

}  // namespace
}  // namespace qixel::glue
