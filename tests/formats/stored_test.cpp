#include <numbers>

#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

TEST_CASE("a circuit set survives its members, which borrow the angles") {
  const DataSet set = sample_set();
  const Members members = to_members(set);
  CHECK(members.at("angles").bytes.data() ==
        borrow_array(std::get<CircuitSet>(set.items).angles).bytes.data());
  const DataSet again = circuit_set_from_members(members);
  check_same_circuits(again, set);
  CHECK(std::get<CircuitSet>(again.items).psnrs == std::vector{20.0, 10.5, 100.0});
  CHECK(again.names == set.names);
}

TEST_CASE("16-bit angles come back as rounded_angle says, with the state's sign") {
  const DataSet set = sample_set();
  const auto& angles = std::get<CircuitSet>(set.items).angles;
  const DataSet again = circuit_set_from_members(to_members(set, AngleStorage::int16));
  for (std::size_t i = 0; i < angles.size(); ++i) {
    CHECK(std::get<CircuitSet>(again.items).angles[i] == rounded_angle(angles[i]));
  }
  for (const double angle : {0.0, 7.0, -100.0, 2 * std::numbers::pi, -2 * std::numbers::pi}) {
    CHECK(std::abs(std::cos(rounded_angle(angle) / 2) - std::cos(angle / 2)) < 5e-5);
    CHECK(std::abs(std::sin(rounded_angle(angle) / 2) - std::sin(angle / 2)) < 5e-5);
    CHECK(rounded_angle(rounded_angle(angle)) == rounded_angle(angle));
  }
}

TEST_CASE("a stored set is validated") {
  const DataSet set = sample_set();
  const auto load_with = [&](const std::string& name, const Array& array) {
    Members members = to_members(set);
    members[name] = array;
    return circuit_set_from_members(members);
  };
  const auto gates = [](std::uint8_t kind, std::uint8_t wire) {
    return copy_array(Bytes{kind, wire, 0, 1, 0, 2, 0, 2, 0, 0, 1, 0}, {4, 3});
  };
  CHECK(item_count(load_with("gates", gates(0, 2))) == 3);
  CHECK(item_count(load_with("unknown", scalar_array(1))) == 3);
  CHECK_FAILS(load_with("gates", gates(0, 3)), "wire");
  CHECK_FAILS(load_with("gates", gates(2, 0)), "neither an RY nor a CNOT");
  CHECK_FAILS(load_with("format_version", scalar_array(kFormatVersion + 1)), "newer");
  CHECK_FAILS(load_with("format", text_array("model")), "expected a circuit set, found a model");
  CHECK_FAILS(load_with("angles", copy_array(std::vector<double>{0, 1, NAN, 3, 4})), "NaN");
  CHECK_FAILS(load_with("angles", copy_array(std::vector<double>(4))), "too few");
  CHECK_FAILS(load_with("angles", copy_array(std::vector<double>(6))), "6 values, not 5");
  CHECK_FAILS(load_with("layout_of", copy_array(std::vector{0, 2, 0})), "layout 2");
  CHECK_FAILS(load_with("first_gate", copy_array(std::vector{0, 9, 4})), "first_gate");
  CHECK_FAILS(load_with("fidelities", copy_array(std::vector{0, 2, 0})), "out of range");
  CHECK_FAILS(load_with("labels", copy_array(std::vector{1, 2, 3})), "not among the classes");
  CHECK_FAILS(load_with("names", text_array("a")), "3 items but 1 names");
  CHECK_FAILS(load_with("side", scalar_array(4)), "qubits");
}

TEST_CASE("a stored set is selected from, and never re-encoded") {
  const DataSet set = sample_set();
  ReadOptions options;
  options.classes = {"=1+1"};
  const DataSet chosen = read_members(to_members(set), options).data;
  CHECK(std::get<CircuitSet>(chosen.items).angles == std::vector{7.0});
  CHECK(chosen.names == Texts{set.names[1]});
  CHECK_FAILS(read_members(to_members(set), with_side(8)), "holds 2x2 grey pictures in snake");
}

TEST_CASE("stored pictures keep their encoding, labels and names") {
  DataSet pictures = sample_set();
  pictures.items = Pictures{random_bytes(12)};
  const ReadResult again = read_members(to_members(pictures));
  CHECK(pixels_of(again) == random_bytes(12));
  CHECK(again.data.encoding == pictures.encoding);
  CHECK(labels_of(again.data) == labels_of(pictures));
  CHECK(again.data.names == pictures.names);
}

TEST_CASE("a contact sheet is a grid with lines between the pictures") {
  const Bytes pixels{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  constexpr std::uint8_t kLine = 128;
  const Image sheet = contact_sheet(pixels, 2, 1);
  CHECK(sheet.width == 5);
  CHECK(Bytes(sheet.pixels.begin() + 5, sheet.pixels.begin() + 18) ==
        Bytes{3, 4, kLine, 7, 8, kLine, kLine, kLine, kLine, kLine, 9, 10, kLine});
  CHECK(contact_sheet(pixels, 2, 1, 3).height == 2);
  CHECK(contact_sheet(pixels, 2, 3).pixels == pixels);
  CHECK_FAILS(contact_sheet({}, 2, 1), "one or more");
}
