# Needs clang; scripts/fuzz builds and runs it. Only the parsers and their callers are compiled for
# coverage, so the rest of the core is shared with the sanitize preset's tests.
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/core/formats/*.cpp ${PROJECT_SOURCE_DIR}/core/workflows/*.cpp)
add_executable(fuzz_parsers EXCLUDE_FROM_ALL targets.cpp ${parsers})
target_compile_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_parsers PRIVATE qixel::core qixel_private -fsanitize=fuzzer)
qixel_compile_together(fuzz_parsers)
