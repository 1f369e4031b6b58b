find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What the subcommands stand on; a library, so that tests and benchmarks can link it.
add_library(qixel_cli STATIC
  bundled_data.cpp compile_set.cpp interrupt.cpp journal.cpp outputs.cpp parser.cpp progress.cpp
  report.cpp set_report.cpp text.cpp thread_pool.cpp)
target_include_directories(qixel_cli PUBLIC .)
target_link_libraries(qixel_cli
  PUBLIC qixel::files nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE CLI11::CLI11)
# These two hold the large header libraries, and do too little work to repay optimising them.
set_source_files_properties(parser.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(qixel ${commands}
  circuit_input.cpp main.cpp models.cpp options.cpp output_folder.cpp state_file.cpp
  train_arguments.cpp)
target_link_libraries(qixel PRIVATE qixel_cli)

# The build folder has the bundled data where an installation has it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/qixel SYMBOLIC)

add_executable(make_assets EXCLUDE_FROM_ALL ../scripts/make_assets.cpp)
target_link_libraries(make_assets PRIVATE qixel_cli)
