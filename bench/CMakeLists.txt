add_subdirectory(kernels)
if(TARGET qixel::files)
  add_subdirectory(sweep)
endif()
