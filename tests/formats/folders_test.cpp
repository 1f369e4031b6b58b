#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

/// Reads a folder in which each picture is one grey pixel, or a red one if its name says so.
ReadResult read_folder(const Texts& paths, ReadOptions options = {}) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    inputs.push_back({"/home/.hidden/" + path, InputRole::found});
  }
  options.side = 2;
  DataReader reader(inputs, options);
  while (const auto index = reader.next()) {
    const bool red = paths[*index].find("red") != std::string::npos;
    reader.add_image({1, 1, 4, red ? Bytes{200, 0, 0, 255} : Bytes{99, 99, 99, 255}});
  }
  return reader.finish();
}

/// Reads files that are given by path.
ReadResult read_files(const std::map<std::string, Bytes>& files, InputRole role,
                      const ReadOptions& options = {}) {
  std::vector<Input> inputs;
  inputs.reserve(files.size());
  for (const auto& file : files) {
    inputs.push_back({file.first, role});
  }
  DataReader reader(inputs, options);
  while (const auto index = reader.next()) {
    reader.add_bytes(files.at(inputs[*index].path));
  }
  return reader.finish();
}

}  // namespace

TEST_CASE("class folders give labels and a stable order, and junk is counted") {
  Texts paths{"pets/dog/10.png",
              "pets/dog/2.JPG",
              "pets/b\u00eate/a.jpeg",
              "pets/dog/more/1.png",
              "pets/.DS_Store",
              "pets/dog/Thumbs.db",
              "pets/README.md",
              "pets/dog/._2.JPG",
              "__MACOSX/pets/dog/._10.png",
              "pets/.ipynb_checkpoints/a.png"};
  Random random(1);
  for (int round = 0; round < 5; ++round) {
    random.shuffle(paths);
    const ReadResult result = read_folder(paths);
    CHECK(result.data.names ==
          Texts{"b\u00eate/a.jpeg", "dog/2.JPG", "dog/10.png", "dog/more/1.png"});
    CHECK(labels_of(result.data) == Texts{"b\u00eate", "dog", "dog", "dog"});
    CHECK(result.skipped == 6);
  }
}

TEST_CASE("pictures are grey unless one has colour") {
  CHECK(pixels_of(read_folder({"a.png", "b.png"})) == Bytes(8, 99));
  const Bytes mixed = pixels_of(read_folder({"a.png", "red.png", "z.png"}));
  REQUIRE(mixed.size() == 36);
  CHECK(Bytes{mixed[11], mixed[12], mixed[13], mixed[35]} == Bytes{99, 200, 0, 99});
}

TEST_CASE("a limit is shared among class folders") {
  const Texts paths{"a/1.png", "a/2.png", "a/3.png", "b/1.png", "b/2.png", "c/1.png"};
  ReadOptions options;
  options.limit = 4;
  CHECK(labels_of(read_folder(paths, options).data) == Texts{"a", "a", "b", "c"});
  options.classes = {"a", "b"};
  CHECK(labels_of(read_folder(paths, options).data) == Texts{"a", "a", "b", "b"});
  options.classes = {"d"};
  CHECK_FAILS(read_folder(paths, options), "no class \"d\"");
}

TEST_CASE("splits are not classes, but a class may be called train") {
  const Texts paths{"train/cat/1.png", "train/dog/1.png", "val/cat/2.png", "val/dog/2.png"};
  CHECK(read_folder(paths).data.names == Texts{"cat/1.png", "dog/1.png"});
  ReadOptions options;
  options.test_split = true;
  CHECK(read_folder(paths, options).data.names == Texts{"cat/2.png", "dog/2.png"});
  CHECK(labels_of(read_folder({"car/1.png", "train/1.png"}).data) == Texts{"car", "train"});
}

TEST_CASE("a picture outside the class folders is read, and the user is told") {
  const ReadResult result = read_folder({"a/1.png", "b/1.png", "cover.png"});
  CHECK(item_count(result.data) == 3);
  CHECK(result.data.labels.class_of.empty());
  CHECK(result.notes == Texts{"\"cover.png\" is in no class folder, so folders are not labels"});
  CHECK_FAILS(read_folder({"README"}), "found no pictures");
}

TEST_CASE("split folders are told by the words in their names") {
  const auto [train, test] =
      GENERATE(table<std::string, std::string>({{"seg_train/seg_train/", "seg_test/seg_test/"},
                                                {"training_set/", "test_set/"},
                                                {"trainingSet/", "TestSet/"}}));
  const Texts paths{train + "cat/1.png", train + "dog/1.png", test + "cat/2.png",
                    test + "dog/2.png", "pred/3.png"};
  CHECK(read_folder(paths).data.names == Texts{"cat/1.png", "dog/1.png"});
  CHECK(read_folder({"cat/train/1.png", "cat/test/2.png", "dog/train/1.png"}).data.names ==
        Texts{"cat/1.png", "dog/1.png"});
  CHECK(read_folder({"car/1.png", "test_tube/1.png", "train/1.png"}).data.labels.classes.size() ==
        3);
}

TEST_CASE("class folders in an old code page stay distinct") {
  CHECK(read_folder({"\xEA\xEE\xF2/1.png", "\xEA\xE8\xF2/1.png"}).data.labels.classes ==
        Texts{R"(\xEA\xE8\xF2)", R"(\xEA\xEE\xF2)"});
}

TEST_CASE("a format that is not read gets advice") {
  CHECK_FAILS(read_folder({"cat/1.bmp", "dog/1.webp"}), "convert pictures to PNG or JPEG");
  CHECK_FAILS(read_folder({"data_batch_1", "test_batch"}), "its binary version");
  CHECK(read_folder({"1.png", "2.bmp"}).notes.at(0).starts_with("cannot read 2.bmp"));
}

TEST_CASE("files give one split, once, whether they are found or chosen together") {
  const InputRole role = GENERATE(InputRole::found, InputRole::named);
  const Bytes training = idx_bytes({0, 0}, {2, 1, 1});
  const std::map<std::string, Bytes> mnist{
      {"raw/t10k-labels.idx1-ubyte", idx_bytes({5}, {1})},
      {"raw/t10k-images.idx3-ubyte", idx_bytes({0}, {1, 1, 1})},
      {"raw/train-images-idx3-ubyte", training},
      {"raw/train-images-idx3-ubyte.gz", training},
      {"raw/train-labels-idx1-ubyte.gz", idx_bytes({3, 4}, {2})}};
  const std::map<std::string, Bytes> kaggle{
      {"mnist_test.csv", text_bytes("label,a\n5,0.5\n")},
      {"mnist_train.csv", text_bytes("label,a\n3,0.5\n4,2\n")}};
  for (const auto& files : {mnist, kaggle}) {
    ReadOptions options;
    CHECK(labels_of(read_files(files, role, options).data) == Texts{"3", "4"});
    options.test_split = true;
    CHECK(labels_of(read_files(files, role, options).data) == Texts{"5"});
    options.all_splits = true;
    CHECK(item_count(read_files(files, role, options).data) == 3);
  }
  auto both = mnist;
  both.insert(kaggle.begin(), kaggle.end());
  CHECK_FAILS(read_files(both, InputRole::found), "several data sets");
}

TEST_CASE("two arrays are paired by their contents") {
  const Bytes images = idx_bytes({0, 0}, {2, 1, 1});
  const Bytes labels = idx_bytes({3, 4}, {2});
  const auto read = [](const Bytes& x, const Bytes& y) {
    return read_files({{"x-ubyte (1)", x}, {"y.idx", y}}, InputRole::named).data;
  };
  CHECK(labels_of(read(images, labels)) == Texts{"3", "4"});
  CHECK(labels_of(read(labels, images)) == Texts{"3", "4"});
  CHECK(item_count(read(images, images)) == 4);
  CHECK(item_count(read(npy_bytes(std::vector{1, 2, 3}), npy_bytes(std::vector{4, 5, 6}))) == 2);
}

TEST_CASE("EMNIST is turned upright") {
  const Bytes file = idx_bytes({10, 20, 30, 40}, {1, 2, 2});
  const ReadResult result =
      read_files({{"emnist-digits-images-idx3-ubyte", file}}, InputRole::named, with_side(2));
  CHECK(pixels_of(result) == Bytes{10, 30, 20, 40});
  CHECK(result.notes.at(0).starts_with("turned EMNIST"));
}

TEST_CASE("kinds are told by content") {
  CHECK(sniff(text_bytes("// a comment\nOPENQASM 2.0;")) == FileKind::qasm);
  CHECK(sniff(text_bytes(" {\"01\": 3}")) == FileKind::json);
  CHECK(sniff(text_bytes("1,2,3")) == FileKind::csv);
  CHECK(sniff(random_bytes(20000)) == FileKind::unknown);
  CHECK_FAILS(read_bytes({}), "empty");
  CHECK_FAILS(read_bytes(text_bytes("{}")), "found a json file");
}
