qixel_find(CLI11 libcli11-dev)

# Everything but `main`; a library, so that make_assets can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main.cpp$")
add_library(qixel_cli STATIC ${sources})
target_include_directories(qixel_cli PUBLIC .)
target_link_libraries(qixel_cli PUBLIC qixel::files qixel_private PRIVATE CLI11::CLI11)
# The work is in the core, so optimising this further would only lengthen the build.
target_compile_options(qixel_cli PRIVATE $<IF:$<BOOL:${QIXEL_QUICK}>,-O0,-O1>)
qixel_compile_together(qixel_cli <filesystem> <nlohmann/json.hpp>)

add_executable(qixel main.cpp)
target_link_libraries(qixel PRIVATE qixel_cli)

# The build folder has the bundled data where an installation has it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/qixel SYMBOLIC)

add_executable(make_assets EXCLUDE_FROM_ALL ../scripts/make_assets.cpp)
target_link_libraries(make_assets PRIVATE qixel_cli)
add_executable(shrink_model EXCLUDE_FROM_ALL ../scripts/shrink_model.cpp)
target_link_libraries(shrink_model PRIVATE qixel::files)
