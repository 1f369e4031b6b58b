# The modules of the npm package. qixel-lite.wasm has the calls on one picture, for a quick start.

# Emscripten's own std::string has no call inlined, so code that makes text compiles its own. The
# glue is built for size, but not at -Oz: the linker would give the whole core its slow loops.
set(own_strings -D_LIBCPP_DISABLE_EXTERN_TEMPLATE)
target_compile_options(qixel_jobs PRIVATE ${own_strings})
set_target_properties(qixel_numerics qixel_jobs PROPERTIES POSITION_INDEPENDENT_CODE OFF)
add_compile_options($<IF:$<BOOL:${QIXEL_QUICK}>,-O0,-Os> -finline-functions ${own_strings})

add_executable(declarations glue/declarations.cpp)
target_link_libraries(declarations PRIVATE qixel::core qixel_private)
target_link_options(declarations PRIVATE -O1 -sSINGLE_FILE -sENVIRONMENT=node)
set_target_properties(declarations PROPERTIES SUFFIX .cjs)

# src/engine.ts fetches and instantiates a module itself, so bin/qixel.mjs serves Node as well.
# It also serves both modules, because at -O2 their imports keep their names.
add_link_options($<IF:$<BOOL:${QIXEL_QUICK}>,-O1,-O2> --bind --no-entry -sENVIRONMENT=web
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sUSE_ES6_IMPORT_META=0 -sINCOMING_MODULE_JS_API=instantiateWasm)

# The rest of glue/ serves only the full module.
file(GLOB full_glue CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} glue/*.cpp)
set(lite_glue
  glue/bind.cpp glue/circuits.cpp glue/compiled.cpp glue/convert.cpp glue/data_set.cpp
  glue/pictures.cpp glue/sniff.cpp glue/state.cpp glue/value.cpp)
list(REMOVE_ITEM full_glue ${lite_glue} glue/declarations.cpp)

add_library(qixel_glue OBJECT ${lite_glue})
target_link_libraries(qixel_glue PUBLIC qixel::core qixel_private)
qixel_compile_together(qixel_glue)
link_libraries(qixel_glue)

add_executable(qixel_wasm ${full_glue})
qixel_compile_together(qixel_wasm)
set_target_properties(qixel_wasm PROPERTIES OUTPUT_NAME qixel SUFFIX .mjs)
add_executable(qixel_wasm_lite)
set_target_properties(qixel_wasm_lite PROPERTIES OUTPUT_NAME qixel-lite SUFFIX .mjs)
# Each file names its table kBindings, which a unity build must tell apart.
set_target_properties(qixel_glue qixel_wasm PROPERTIES UNITY_BUILD_UNIQUE_ID kBindings)

# The first figure waits for all of qixel-lite.wasm. So it has its own copy, built for size, of the
# layers that take little time on one picture. Their Highway kernels still come from the core.
if(QIXEL_UNITY)
  file(GLOB_RECURSE cold CONFIGURE_DEPENDS
    ../core/base/text.cpp ../core/image/*.cpp ../core/encoding/*.cpp ../core/formats/*.cpp)
  foreach(source IN LISTS cold)
    file(STRINGS ${source} is_kernel REGEX "^#define HWY_")
    if(NOT is_kernel)
      target_sources(qixel_wasm_lite PRIVATE ${source})
    endif()
  endforeach()
  target_compile_options(qixel_wasm_lite PRIVATE -fno-math-errno)
  target_link_libraries(qixel_wasm_lite PRIVATE hwy::hwy)
  qixel_compile_together(qixel_wasm_lite)
endif()
