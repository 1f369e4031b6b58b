find_package(Catch2 REQUIRED)

add_library(qixel_test_support STATIC support/main.cpp)
target_include_directories(qixel_test_support PUBLIC .)
target_link_libraries(qixel_test_support PUBLIC qixel::core qixel_private Catch2::Catch2)
target_compile_definitions(qixel_test_support
  PUBLIC QIXEL_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# Optimising test code costs more time than running it.
target_compile_options(qixel_test_support PUBLIC -O0)

# Holds the precompiled Catch2 for all the programs.
add_library(qixel_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
target_link_libraries(qixel_test_headers PRIVATE qixel_test_support)
qixel_precompile(qixel_test_headers support/testing.hpp)

# Cases tagged [data] are a test of their own, which shows as skipped without QIXEL_TEST_DATA.
function(qixel_add_tests layer)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} tagged REGEX "\\[data\\]\"")
    if(tagged)
      add_test(NAME ${layer} COMMAND test_${layer} ~[data])
      add_test(NAME ${layer}_data COMMAND test_${layer} [data])
      set_property(TEST ${layer}_data PROPERTY SKIP_REGULAR_EXPRESSION "skipped: QIXEL_TEST_DATA")
      return()
    endif()
  endforeach()
  set(filter "")
  if(CMAKE_CROSSCOMPILING)
    set(filter ~[slow])  # Under an emulator these take minutes each, and add no kernel.
  endif()
  add_test(NAME ${layer} COMMAND test_${layer} ${filter})
endfunction()

# One program per layer, from every file in its folder. Further arguments are libraries to link.
function(qixel_test layer)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(test_${layer} ${sources})
    target_link_libraries(test_${layer} PRIVATE qixel_test_support ${ARGN})
    if(QIXEL_PRECOMPILE)
      target_precompile_headers(test_${layer} REUSE_FROM qixel_test_headers)
    endif()
    qixel_add_tests(${layer} ${sources})
  endif()
endfunction()

foreach(layer base image encoding circuit sim device data mps compile learn formats workflows)
  qixel_test(${layer})
endforeach()
if(TARGET qixel::files)
  qixel_test(native qixel::files)

  # The code that threads share, under ThreadSanitizer. The rest comes from the ordinary libraries.
  file(GLOB threaded CONFIGURE_DEPENDS native/journal_test.cpp native/thread_pool_test.cpp
       ../core/native/journal.cpp ../core/native/thread_pool.cpp)
  add_executable(test_threads EXCLUDE_FROM_ALL ${threaded})
  target_compile_options(test_threads PRIVATE -fsanitize=thread -g1)
  target_link_libraries(test_threads PRIVATE qixel_test_support qixel::files -fsanitize=thread)
endif()
option(QIXEL_BUILD_FUZZERS "Add the libFuzzer program (needs clang)" OFF)
if(QIXEL_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
find_package(Threads REQUIRED)
qixel_test(c_api Threads::Threads)
