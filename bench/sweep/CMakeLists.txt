find_package(hwy REQUIRED NO_MODULE)
find_package(PNG REQUIRED)
find_package(HDF5 COMPONENTS C)
if(HDF5_FOUND)
  add_executable(qixel_sweep c_jobs.cpp cpp_jobs.cpp floors.cpp main.cpp
    ../kernels/yardstick.cpp)
  target_include_directories(qixel_sweep PRIVATE . ../kernels ${PROJECT_SOURCE_DIR}/core)
  target_link_libraries(qixel_sweep PRIVATE qixel::files hwy::hwy PNG::PNG HDF5::HDF5)
endif()
