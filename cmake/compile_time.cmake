# Most of a file's compile time goes into library headers and their templates. A unity build pays
# for both once a layer, and precompiling pays for the headers once a target.

# Precompiles the standard headers, and those that further arguments name.
function(qixel_precompile target)
  if(QIXEL_PRECOMPILE)
    set(standard algorithm array bit charconv cmath complex functional map memory numeric optional
        span stdexcept string variant vector)
    list(TRANSFORM standard REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${standard} ${ARGN})
  endif()
endfunction()

# Compiles each layer of the core, or a whole front end, as one unit. So private names must differ
# within it. Without QIXEL_UNITY, it precompiles as above.
function(qixel_compile_together target)
  if(NOT QIXEL_UNITY)
    qixel_precompile(${target} ${ARGN})
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # g++ takes an included source for a header, where a private type would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    file(READ ${source} text)
    if(text MATCHES "\n#define (FMT|HWY|ZLIB)_")
      continue()  # It configures a library's header, so it must be the first to include it.
    elseif(text MATCHES "\n#include <Eigen/Eigenvalues>")
      set(group eigenvalues)  # One solver takes as long to compile as a whole layer.
    else()
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
      string(REGEX MATCH "^(core/)?[^/]+" layer ${path})
      cmake_path(GET layer FILENAME group)
    endif()
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()
