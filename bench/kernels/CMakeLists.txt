add_executable(qixel_bench inputs.cpp main.cpp states.cpp training.cpp yardstick.cpp)
target_include_directories(qixel_bench PRIVATE .)
target_compile_definitions(qixel_bench
  PRIVATE QIXEL_BENCH_INPUTS="${PROJECT_SOURCE_DIR}/build/bench/inputs")
target_link_libraries(qixel_bench PRIVATE qixel::core qixel_private hwy::hwy)
qixel_compile_together(qixel_bench)
if(EMSCRIPTEN)  # scripts/build-wasm qixel_bench && node build/wasm/bin/qixel_bench.cjs
  set_target_properties(qixel_bench PROPERTIES SUFFIX .cjs)
  target_link_options(qixel_bench PRIVATE -O2 -sSINGLE_FILE -sEXIT_RUNTIME -sNODERAWFS)
endif()
