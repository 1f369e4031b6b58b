// What src/files/ asks when it opens a container or a picture.
#include <qixel/formats/archive.hpp>

#include "bind.hpp"

namespace qixel::glue {

void with_deep_image(const Arg& image, const std::function<void(const DeepImageView&)>& use) {
  DeepImageView view{
      image["width"].integer(), image["height"].integer(), image["channels"].integer(), {}};
  std::vector<std::uint16_t> samples(std::size_t{1} * view.width * view.height * view.channels);
  view_of(std::span(samples)).call<void>("set", image["pixels"].raw());
  view.pixels = samples;
  use(view);
}

namespace {

const Bindings kBindings{
    {"checkUnpacked", "packed unpacked", check_unpacked_size},
    {"checkArchive", "size packed unpacked", check_archive_size},
    {"checkImage", "width height", check_image_size},
    {"sniffBytes", "", [] { return kSniffBytes; }},
    {"sniff", "head", [](const Bytes& head) { return sniff(head); }},
    {"to8Bits", "image",
     [](const Arg& deep) {
       Image image;
       with_deep_image(deep, [&](const DeepImageView& view) { image = to_8_bits(view); });
       return image;
     }},
};

}  // namespace
}  // namespace qixel::glue
