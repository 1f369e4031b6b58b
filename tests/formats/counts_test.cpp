#include <qixel/formats/counts.hpp>

#include "support/testing.hpp"

using namespace qixel;

namespace {

using Weights = std::vector<double>;

MeasuredCounts parsed(const std::string& json, const CountsOptions& options = {}) {
  return parse_counts(bytes_of(json), options);
}

}  // namespace

TEST_CASE("every spelling of a key gives the same outcome") {
  const Weights expected{0, 0, 0, 2, 5, 0, 0, 0};
  for (const char* json :
       {R"({"001": 5, "110": 2})", R"({"0 01": 5, "1 10": 2})", R"({"0x1": 5, "0x6": 2})",
        R"({"0b1": 5, "0b110": 2})", R"({"1": 5, "6": 2})", R"({"1": 5, "6": 2, "3": -1e-6})",
        R"({"001 0000": 5, "110 0000": 2})", R"({"00 001": 5, "00 110": 2})",
        R"({"shots": 7, "counts": {"001": 5, "110": 2}})",
        R"({"results": [{"data": {"counts": {"0x1": 5, "0x6": 2}}}]})",
        R"({"measurementCounts": {"100": 5, "011": 2}})",
        R"({"layout": [3, 0, 2], "counts": {"01000": 5, "10101": 2}})"}) {
    INFO(json);
    CHECK(parsed(json).weights() == expected);
  }
  CHECK(parsed(R"({"100": 5, "011": 2})", {KeyOrder::pennylane}).weights() == expected);
  CHECK(parsed(R"({"00010": 5, "10101": 2})", {KeyOrder::braket, {3, 0, 2}}).weights() == expected);
  CHECK(parsed(R"({"1": 4})", {.qubits = 2}).weights() == Weights{0, 0, 4, 0});
  CHECK(parsed(R"({"10": 4})", {.qubits = 4}).weights()[0b0101] == 4);
}

TEST_CASE("keys as wide as a device need a layout") {
  const std::string bits = "1" + std::string(131, '0') + "1";
  for (const std::string& key : {bits, "0x1" + std::string(32, '0') + "1",
                                 std::string("5444517870735015415413993718908291383297")}) {
    const std::string json = R"({")" + key + R"(": 3})";
    CHECK(parsed(json, {{}, {132, 7, 0}}).weights()[0b101] == 3);
    CHECK_FAILS(parsed(json), "133 bits, over the limit of 26; if they cover a whole device");
  }
  CHECK_FAILS(parsed(R"({"011": 1})", {{}, {0, 3}}), "only 3 bits");
  CHECK_FAILS(parsed(R"({"011": 1})", {{}, {1, 1}}), "twice");
}

TEST_CASE("a list has a row for each circuit") {
  const MeasuredCounts counts = parsed(R"([{"01": 3}, {"10": 1, "11": 2}])");
  REQUIRE(counts.count() == 2);
  CHECK(counts.weights(0) == Weights{0, 0, 3, 0});
  CHECK(counts.weights(1) == Weights{0, 1, 0, 2});
}

TEST_CASE("our counts say what they are of") {
  const DataSet data{Vectors{2, {0, 0.6, 0, 0.8}},
                     Encoding{2, 1, PixelOrder::snake, 1, EncodingKind::amplitude},
                     {{"é\""}, {0}},
                     {"a.png"},
                     {0.1}};
  const std::vector<std::uint32_t> shots{0, 5, 0, 2};
  const std::string json = counts_json(shots, data, 0);
  CHECK(json.find(R"("10": 5)") != std::string::npos);
  for (const MeasuredCounts& read :
       {parsed(json), counts_from_members(counts_members(borrow_array(shots), data))}) {
    CHECK(read.weights() == Weights{0, 5, 0, 2});
    CHECK(read.order_known);
    CHECK(read.about.encoding == data.encoding);
    CHECK(read.about.norms == data.norms);
    CHECK(read.about.names == data.names);
    CHECK(read.about.labels.classes == data.labels.classes);
  }
}

TEST_CASE("counts are told from pixels and states") {
  const std::vector<std::int64_t> equal{1, 2, 3, 4, 4, 4, 1, 1};
  CHECK(is_counts(borrow_array(equal, {2, 4}), {}));
  CHECK(is_counts(borrow_array(equal), {}));
  CHECK_FALSE(is_counts(borrow_array(equal, {4, 2}), {}));
  CHECK(is_counts(borrow_array(Weights{0.5, 0.25, 0.25, 0}), {}));
  CHECK_FALSE(is_counts(borrow_array(Weights{0, 1, 0, 0}), {}));
  CHECK_FAILS(is_counts(borrow_array(std::span(equal).first(4)), {}), "pixels or counts");
}

TEST_CASE("bad counts are refused") {
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {R"({"01": 1, "1": 1})", "not of 2 bits"},
           {R"({"shots": 1})", "bit strings"},
           {R"({"1": -1})", "is -1"},
           {R"({"1": 0})", "no counts"},
           {"{}", "no counts"},
           {"[]", "no counts"},
           {"[1, 2]", "an object of counts"},
           {R"({"encoding": 3, "counts": {"1": 1}})", "beside the counts"},
           {std::string(1000, '[') + std::string(1000, ']'), "nested"}}) {
    const std::string json = text;
    CHECK_FAILS(parsed(json), message);
  }
}
