find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(LIBEXIF REQUIRED IMPORTED_TARGET libexif)
find_package(HDF5 COMPONENTS C)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/hdf5_[a-z]+.cpp$")
add_library(qixel_files STATIC ${sources} ../c_api/load_model.cpp)
add_library(qixel::files ALIAS qixel_files)
target_link_libraries(qixel_files
  PUBLIC qixel::core Threads::Threads
  PRIVATE ZLIB::ZLIB PNG::PNG JPEG::JPEG $<BUILD_INTERFACE:qixel_private>
          PkgConfig::LIBZIP PkgConfig::LIBEXIF)
set_target_properties(qixel_files PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(qixel_files PRIVATE $<$<BOOL:${QIXEL_QUICK}>:-O0>)
if(HDF5_FOUND)
  target_sources(qixel_files PRIVATE hdf5_read.cpp hdf5_write.cpp)
  target_link_libraries(qixel_files PRIVATE HDF5::HDF5)
  target_compile_definitions(qixel_files PUBLIC QIXEL_HAS_HDF5)
else()
  target_sources(qixel_files PRIVATE hdf5_absent.cpp)
endif()
qixel_compile_together(qixel_files <filesystem>)
# test_threads puts its own builds of these in their place.
set_property(SOURCE journal.cpp thread_pool.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
