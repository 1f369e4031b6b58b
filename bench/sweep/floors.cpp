// What reading and writing cost in the libraries alone, where Python's overhead would hide it.
#include <hdf5.h>
#include <png.h>

#include <charconv>
#include <cstdio>
#include <filesystem>
#include <regex>

#include <qixel/files.hpp>

#include "jobs.hpp"
#include "yardstick.hpp"

namespace qixel::bench {
namespace {

void require(bool succeeded) {
  if (!succeeded) {
    fail("a library call failed");
  }
}

void decode_pngs(const Case& job, const Timer& time) {
  time([&] {
    Bytes pixels;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(job.input)) {
      if (entry.is_regular_file()) {
        png_image png{};
        png.version = PNG_IMAGE_VERSION;
        require(png_image_begin_read_from_file(&png, entry.path().c_str()) != 0);
        pixels.resize(PNG_IMAGE_SIZE(png));
        require(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0);
      }
    }
  });
}

void read_hdf5_lists(const Case& job, const Timer& time) {
  time([&] {
    const hid_t file = H5Fopen(job.input.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    std::array<double, 1024> values{};
    const H5O_iterate_t read = [](hid_t root, const char* name, const H5O_info_t* info, void* to) {
      if (info->type != H5O_TYPE_DATASET) {
        return 0;
      }
      const hid_t data = H5Dopen2(root, name, H5P_DEFAULT);
      const hid_t type = H5Dget_type(data);
      return H5Dread(data, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, to) | H5Tclose(type) |
             H5Dclose(data);
    };
    require(H5Ovisit2(file, H5_INDEX_NAME, H5_ITER_NATIVE, read, &values, H5O_INFO_BASIC) >= 0);
    H5Fclose(file);
  });
}

void copy_hdf5(const Case& job, const Timer& time) {
  time([&] {
    const hid_t from = H5Fopen(job.input.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    const hid_t to = H5Fcreate(job.output.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    require(H5Ocopy(from, "/", to, "copy", H5P_DEFAULT, H5P_DEFAULT) >= 0);
    H5Fclose(to);
    H5Fclose(from);
  });
}

/// Every whole number of a file, with no thought for rows, quotes or other kinds of number.
void parse_numbers(const Case& job, const Timer& time) {
  const Bytes bytes = read_file(job.input);
  const std::string_view text = text_of(bytes);
  time([&] {
    volatile int last = 0;
    for (const char* at = text.begin(); at < text.end(); ++at) {
      int value = 0;
      at = std::from_chars(at, text.end(), value).ptr;
      last = value;
    }
    require(last >= 0);
  });
}

/// Writes a text again, `count` times, from its numbers and the pieces between them.
void print_numbers(const Case& job, const Timer& time) {
  struct Piece {
    std::string before;
    double number;
    bool whole;
  };
  const std::string text(text_of(read_file(job.input)));
  const std::regex number(R"(\d+(\.\d+)?)");
  std::vector<Piece> pieces;
  for (std::sregex_iterator at(text.begin(), text.end(), number), end; at != end; ++at) {
    pieces.push_back({at->prefix(), std::stod(at->str()), !(*at)[1].matched});
  }
  time([&] {
    for (std::size_t i = 0; i < job.count; ++i) {
      std::string out;
      std::array<char, 32> digits{};
      for (const auto& [before, value, whole] : pieces) {
        const auto end = whole ? std::to_chars(digits.begin(), digits.end(), long(value))
                               : std::to_chars(digits.begin(), digits.end(), value);
        out.append(before).append(digits.data(), end.ptr - digits.data());
      }
      require(!out.empty());
    }
  });
}

}  // namespace

Jobs floor_jobs() {
  return {
      {"Y", [](const Case&, const Timer&) { std::printf("%.12f\n", yardstick()); }},
      {"libpng", decode_pngs},
      {"libhdf5 read", read_hdf5_lists},
      {"libhdf5 copy", copy_hdf5},
      {"from_chars", parse_numbers},
      {"to_chars", print_numbers},
  };
}

}  // namespace qixel::bench
