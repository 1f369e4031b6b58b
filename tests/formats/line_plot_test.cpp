#include <qixel/line_plot.hpp>

#include "support/testing.hpp"

using namespace qixel;

namespace {

bool shows(const Plot& plot, std::string_view part) {
  return plot_svg({&plot, 1}).find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("a plot spans its frame, on a linear or a logarithmic axis") {
  Plot plot{"x", "y", {{"", {0, 2, 3, 4}, {0, 20, NAN, 40}}}};
  CHECK(shows(plot, "M72.0 288.0L264.0 162.0L456.0 36.0"));
  plot.lines[0].y = {0.01, 0.1, 0, 1};
  plot.logarithmic = true;
  CHECK(shows(plot, "M72.0 288.0L264.0 162.0L456.0 36.0"));
  CHECK(shows(plot, ">0.01<"));
}

TEST_CASE("a plot takes any text, one point or none") {
  const Plot plot{"<x>", "a&b", {{"</svg>", {3}, {0.5}}, {"unseen", {1}, {NAN}}}};
  CHECK(shows(plot, ">&#60;/svg&#62;<"));
  CHECK(shows(plot, "a&#38;b"));
  CHECK(!shows(plot, "unseen"));
  CHECK(!shows(plot, "nan"));
  CHECK(!shows(Plot{}, "nan"));
}
