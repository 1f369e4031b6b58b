// The one function of the C API that opens a file, and so belongs to qixel::files.
#include <qixel/files.hpp>

#include "c_api/boundary.hpp"
#include "c_api/model.hpp"

qixel_status qixel_model_load(const char* path, qixel_model** model) {
  using namespace qixel;
  return c_api::guarded([&] {
    *c_api::required(model, "model") = nullptr;
    *model = new qixel_model(read_model(c_api::required(path, "path")));
  });
}
