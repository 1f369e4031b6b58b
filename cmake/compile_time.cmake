# Most of a file's compile time goes into library headers and their templates. A unity build pays
# for them once a folder, and precompiled headers suit building one changed file.

# Precompiles the standard headers, and those that further arguments name.
function(qixel_precompile target)
  if(QIXEL_PRECOMPILE)
    set(standard algorithm array bit charconv cmath complex functional map memory numeric optional
        span stdexcept string variant vector)
    list(TRANSFORM standard REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${standard} ${ARGN})
  endif()
endfunction()

# Compiles each folder of a target as one unit, so private names must differ within a folder.
# Without QIXEL_UNITY, it precompiles as above.
function(qixel_compile_together target)
  if(NOT QIXEL_UNITY)
    qixel_precompile(${target} ${ARGN})
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    file(READ ${source} text)
    if(text MATCHES "\n#define (FMT|HWY|ZLIB)_")
      continue()  # It configures a library's header, so it must be the first to include it.
    elseif(text MATCHES "\n#include <Eigen/Eigenvalues>")
      set(group eigenvalues)  # One solver takes as long to compile as a whole folder.
    else()
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
    endif()
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()
