// Takes the place of hdf5_read.cpp and hdf5_write.cpp in a build without libhdf5.
#include "native/containers.hpp"

namespace qixel {

Hdf5Source files::open_hdf5(const std::string& /*path*/) {
  fail("this build of qixel has no HDF5 support");
}

void write_hdf5(OutputFile& file, const DataSet& /*data*/, std::optional<int> /*depth*/,
                const DataSet* /*originals*/) {
  fail(file.path() + ": this build of qixel has no HDF5 support");
}

}  // namespace qixel
