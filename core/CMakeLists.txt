include(../cmake/header_libraries.cmake)

add_library(qixel_core STATIC)
add_library(qixel::core ALIAS qixel_core)
target_compile_features(qixel_core PUBLIC cxx_std_20)
target_include_directories(qixel_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(qixel_core PRIVATE hwy::hwy)

# Layers that are compiled alike. Each layer uses only those before it.
function(qixel_layers group)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "c_api/load_model.cpp$")  # It is in qixel::files.
  add_library(${group} OBJECT ${sources})
  target_link_libraries(${group} PRIVATE qixel_private hwy::hwy)
  # A project that takes qixel in and chooses no build type still gets a fast one.
  target_compile_options(${group} PRIVATE $<$<CONFIG:>:-O2>)
  set_target_properties(${group} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  qixel_compile_together(${group})
  qixel_precompile(${group})  # There are enough units to repay it.
  target_sources(qixel_core PRIVATE $<TARGET_OBJECTS:${group}>)
endfunction()

qixel_layers(qixel_numerics base image encoding circuit sim device data mps compile learn)
qixel_layers(qixel_jobs formats workflows c_api)

# Setting errno would keep square roots from vectorising.
target_compile_options(qixel_numerics PRIVATE -fno-math-errno)
target_compile_options(qixel_jobs PRIVATE $<IF:$<BOOL:${QIXEL_QUICK}>,-O0,$<$<CONFIG:Release>:-O2>>)
set_property(SOURCE base/base.cpp PROPERTY COMPILE_DEFINITIONS QIXEL_VERSION="${PROJECT_VERSION}")

if(QIXEL_BUILD_FILES)
  add_subdirectory(native)
endif()
