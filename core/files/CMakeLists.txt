find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(LIBEXIF REQUIRED IMPORTED_TARGET libexif)
find_package(HDF5 COMPONENTS C)

add_library(qixel_files STATIC
  counts.cpp input_file.cpp jpeg.cpp orientation.cpp output_file.cpp png.cpp read_data.cpp
  single_file.cpp zip_read.cpp zip_write.cpp)
add_library(qixel::files ALIAS qixel_files)
target_include_directories(qixel_files PRIVATE ..)
target_link_libraries(qixel_files
  PUBLIC qixel::core
  PRIVATE ZLIB::ZLIB PNG::PNG JPEG::JPEG $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          PkgConfig::LIBZIP PkgConfig::LIBEXIF)
set_target_properties(qixel_files PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(HDF5_FOUND)
  target_sources(qixel_files PRIVATE hdf5_read.cpp hdf5_write.cpp)
  target_link_libraries(qixel_files PRIVATE HDF5::HDF5)
  target_compile_definitions(qixel_files PUBLIC QIXEL_HAS_HDF5)
else()
  target_sources(qixel_files PRIVATE hdf5_absent.cpp)
endif()
