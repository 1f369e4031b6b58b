#include <qixel/workflows/reading.hpp>

#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

TEST_CASE("a set from memory can be cut down by class and count") {
  const Bytes pixels = random_bytes(4 * 4);
  const Array labels = texts_array(Texts{"b", "a", "c", "b"});
  const ReadResult all = read_array(borrow_array(pixels, {4, 2, 2}), labels, with_side(2));
  CHECK(pixels_of(all) == pixels);
  const DataSet some = select_items(all.data, Texts{"b", "c"}, 2);
  CHECK(some.labels.classes == Texts{"b", "c"});
  CHECK(text_of(std::get<Pictures>(some.items).pixels).substr(4) == text_of(pixels).substr(8, 4));
  CHECK_FAILS(select_items(all.data, Texts{"d"}), "no class \"d\"");
}

TEST_CASE("a test set must not be the training set, or a part of it") {
  const auto pictures = [](std::size_t count, std::uint64_t seed) {
    return DataSet{Pictures{random_bytes(4 * count, seed)}, Encoding{2}, {}, {}};
  };
  CHECK_FAILS(check_test_apart(pictures(9, 1), pictures(9, 1)), "same items");
  CHECK_FAILS(check_test_apart(pictures(3, 1), pictures(9, 1)), "same items");
  CHECK_FAILS(check_test_apart(pictures(9, 1), pictures(3, 1)), "same items");
  CHECK_NOTHROW(check_test_apart(pictures(9, 1), pictures(9, 2)));
  const DataSet truth_table = vector_set(std::vector<double>{0, 1, 1, 0, 0, 1, 1, 0}, 2);
  CHECK_NOTHROW(check_test_apart(truth_table, truth_table));
}
