target_sources(qixel_core PRIVATE boundary.cpp functions.cpp model.cpp)
if(TARGET qixel_files)
  target_sources(qixel_files PRIVATE load_model.cpp)
endif()
