// Vectors and tables of features.
#include <complex>

#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

/// The rows as they were before they were padded and normalised.
std::vector<double> rows_of(const DataSet& data) {
  std::vector<double> rows;
  const auto& amplitudes = std::get<Vectors>(data.items).amplitudes;
  for (std::size_t item = 0; item < item_count(data); ++item) {
    for (std::size_t i = 0; i < data.length; ++i) {
      rows.push_back(data.norms[item] * amplitudes[item * state_size(data) + i]);
    }
  }
  return rows;
}

DataSet table(const std::string& text, const ReadOptions& options = {}) {
  return read_bytes(text_bytes(text), options).data;
}

}  // namespace

TEST_CASE("a table of features gives the same however it was saved") {
  const std::string text =
      GENERATE("ash,hue,proline,target\n2.5,-0.1,1065,0\n3,0.25,735,1\n",
               "id,Diagnosis,ash,hue,proline,\n81,0,2.5,-0.1,1065,\n82,1,3,0.25,735,\n",
               "ash;hue;proline;cultivar\r\n2,5;-0,1;1065;0\r\n3;0,25;735;1\r\n",
               "Wines\nash,hue,proline,class,notes\n2.5,-1e-1,+1065,0.0,dry\n3,.25,735,1.0,\n",
               ",0,1,2,3\n0,2.5,-0.1,1065,0\n1,3,0.25,735,1\n", "0,2.5,-0.1,1065\n1,3,0.25,735\n");
  INFO(text);
  const DataSet data = table(text);
  CHECK(qubit_count(data) == 2);
  CHECK(max_difference(rows_of(data), std::vector{2.5, -0.1, 1065.0, 3.0, 0.25, 735.0}) < 1e-12);
  CHECK(labels_of(data) == Texts{"0", "1"});
  CHECK(data.features ==
        (text.find("ash") == std::string::npos ? Texts{} : Texts{"ash", "hue", "proline"}));
}

TEST_CASE("columns are chosen by their headings") {
  const std::string text = "x,y,town,grade\n1.5,2,Rome,7\n3.5,4,Oslo,8\n";
  ReadOptions options;
  options.features = {"y", "x"};
  options.label_column = "grade";
  CHECK(max_difference(rows_of(table(text, options)), std::vector{2.0, 1.5, 4.0, 3.5}) < 1e-12);
  CHECK(labels_of(table(text, options)) == Texts{"7", "8"});
  options.label_column = "none";
  CHECK(labels_of(table(text, options)).empty());
  options.features = {"z"};
  CHECK_FAILS(table(text, options), "no column headed \"z\"");
  CHECK(table(text).features == Texts{"x", "y", "grade"});
  CHECK_FAILS(table("a,town,label\n1,Rome,7\n"), "column 2 is \"Rome\", not a number");
  CHECK_FAILS(table("a,b\n1.5,\"1,065\"\n"), "thousands separators");
}

TEST_CASE("labels are found at either end of a table of pixels") {
  // Dark corners as in digits, or noise as in photos; sorted by class; with pandas' header or none.
  const bool dark = GENERATE(false, true);
  const bool last = GENERATE(false, true);
  const bool numbered = GENERATE(false, true);
  constexpr std::size_t kRows = 600;
  Bytes pixels = random_bytes(kRows * 64);
  std::string text;
  for (int column = 0; numbered && column <= 64; ++column) {
    text += std::to_string(column) + (column < 64 ? "," : "\n");
  }
  Texts labels;
  for (std::size_t row = 0; row < kRows; ++row) {
    if (dark && row % 50 != 0) {
      pixels[row * 64] = pixels[row * 64 + 63] = 0;
    }
    Texts fields(64);
    std::transform(&pixels[row * 64], &pixels[row * 64] + 64, fields.begin(),
                   [](int value) { return std::to_string(value); });
    fields.insert(last ? fields.end() : fields.begin(), labels.emplace_back(row < 520 ? "3" : "7"));
    text += csv_row(fields);
  }
  const ReadResult result = read_bytes(text_bytes(text), with_side(8));
  CHECK(labels_of(result.data) == labels);
  CHECK(pixels_of(result) == pixels);
}

TEST_CASE("labels stay as typed, and similar ones are pointed out") {
  const auto read = [](const Texts& labels) {
    std::string text = "label,a,b\n";
    for (const std::string& label : labels) {
      text += label + ",0.5,2\n";
    }
    const ReadResult result = read_bytes(text_bytes(text));
    CHECK(labels_of(result.data) == labels);
    return result.notes.empty() ? "" : result.notes[0].substr(0, result.notes[0].find(" look"));
  };
  CHECK(read({"007", "7", "1e3"}) == R"("007" and "7")");
  CHECK(read({"cat", "CAT", "cat.", "dog"}) == R"("CAT" and "cat" and "cat.")");
  CHECK(read({"caf\u00e9", "cafe\u0301", "cafe"}) == "\"cafe\u0301\" and \"caf\u00e9\"");
  CHECK(!read({"\uD55C\uAE00", "\u1112\u1161\u11AB\u1100\u1173\u11AF"}).empty());
  CHECK(read({"a", "A", "-1", "1", "1.5", "15", "b\u00eate", "b\u00e2te"}).empty());
}

TEST_CASE("any real vector is padded and normalised") {
  const ReadResult result = read_bytes(npy_bytes(std::vector{3, 0, -4}));
  CHECK(std::get<Vectors>(result.data.items).amplitudes == std::vector{0.6, 0.0, -0.8, 0.0});
  CHECK(result.data.norms == std::vector{5.0});
  CHECK(result.summary ==
        "1 vector of 3 features, values -4 to 3, as states of 2 qubits; no labels");
  CHECK(rows_of(table("3\n0\n-4\n")) == std::vector{3.0, 0.0, -4.0});
  CHECK_FAILS(read_bytes(npy_bytes(std::vector<double>{1, NAN, 2})), "NaN");
}

TEST_CASE("a global phase is taken off, and other complex vectors are refused") {
  const auto read = [](const std::vector<std::complex<double>>& values) {
    const ByteView bytes(reinterpret_cast<const std::uint8_t*>(values.data()), 16 * values.size());
    return read_bytes(write_npy(borrow_array({'c', 16}, {values.size()}, bytes))).data;
  };
  const std::complex<double> phase = std::polar(1.0, GENERATE(0.7, -1.2, 1.5707963267948966));
  CHECK(max_difference(rows_of(read({3.0 * phase, -phase, 2.0 * phase})),
                       std::vector{3.0, -1.0, 2.0}) < 1e-12);
  CHECK_FAILS(read({3.0 * phase, -1.0, 2.0 * phase}), "complex amplitudes");
}

TEST_CASE("unrelated rows are vectors, and related ones a picture") {
  Random random(1);
  std::vector<double> features(40 * 32);
  std::generate(features.begin(), features.end(), [&] { return random.uniform(); });
  const DataSet data = read_bytes(npy_bytes(features, {40, 32})).data;
  CHECK(max_difference(rows_of(data), features) < 1e-12);
  CHECK_FAILS(read_bytes(npy_bytes(features, {20, 64})), "--as pictures or --as vectors");
  ReadOptions options;
  options.as = ItemKind::vectors;
  CHECK(read_bytes(npy_bytes(features, {20, 8, 8}), options).data.length == 64);
  options.as = ItemKind::pictures;
  CHECK(
      read_bytes(npy_bytes(features, {20, 64}), options).summary.starts_with("20 pictures of 8x8"));

  const Bytes photo = smooth_picture(784, 300);
  CHECK(pixels_of(read_bytes(npy_bytes(photo, {300, 784}))) ==
        prepare({784, 300, 1, photo}, 32, 1).pixels);
}

TEST_CASE("arrays may have a label column, or the names of their features") {
  const std::vector rows{0.5, -2.0, 7.0, 1.5, 3.0, 8.0};
  ReadOptions options;
  options.label_column = "last";
  const DataSet data = read_bytes(npy_bytes(rows, {2, 3}), options).data;
  CHECK(labels_of(data) == Texts{"7", "8"});
  CHECK(max_difference(rows_of(data), std::vector{0.5, -2.0, 1.5, 3.0}) < 1e-12);
  const Members bunch{{"data", borrow_array(rows, {2, 3})},
                      {"target", copy_array(std::vector{0, 1})},
                      {"feature_names", texts_array(Texts{"a", "b", "c"})}};
  CHECK(read_members(bunch).data.features == Texts{"a", "b", "c"});
}
