# qixel_private: the core's private headers, and the header-only libraries behind them.
add_library(qixel_private INTERFACE)
target_include_directories(qixel_private INTERFACE
  ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/core/include)

# Only a library's own entries are linked into the include path, so that a build for another
# processor does not also see the host's C library in /usr/include.
set(linked_headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${linked_headers})
target_include_directories(qixel_private SYSTEM INTERFACE ${linked_headers})

function(qixel_use_headers debian_package header)
  string(MAKE_C_IDENTIFIER QIXEL_${header} found)
  find_path(${found} ${header} NO_CMAKE_FIND_ROOT_PATH HINTS $ENV{CONDA_PREFIX}/include
    PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES eigen3 utf8cpp)
  qixel_require(${found} ${header} ${debian_package})
  string(REGEX REPLACE "/.*" "" entry ${header})
  file(CREATE_LINK ${${found}}/${entry} ${linked_headers}/${entry} SYMBOLIC)
endfunction()

qixel_use_headers(libeigen3-dev Eigen/Core)
qixel_use_headers(libfmt-dev fmt/core.h)
qixel_use_headers(libfast-float-dev fast_float/fast_float.h)
qixel_use_headers(libutfcpp-dev utf8/cpp17.h)
qixel_use_headers(nlohmann-json3-dev nlohmann/json.hpp)
if(EMSCRIPTEN)
  # With one static target, Highway needs none of its compiled parts.
  qixel_use_headers(libhwy-dev hwy/highway.h)
  add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
  target_include_directories(hwy::hwy INTERFACE ${linked_headers})
else()
  qixel_find(hwy libhwy-dev NO_MODULE GLOBAL)
endif()
