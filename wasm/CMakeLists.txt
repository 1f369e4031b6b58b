# The modules of the npm package. qixel-lite.wasm has the calls on one picture, for a quick start.

# Emscripten's own std::string has no call inlined, so code that makes text compiles its own. The
# glue is built for size, but not at -Oz: the linker would give the whole core its slow loops.
set(own_strings -D_LIBCPP_DISABLE_EXTERN_TEMPLATE)
get_target_property(text_sources qixel_core SOURCES)
list(FILTER text_sources INCLUDE REGEX "/core/formats/")
set_source_files_properties(${text_sources} TARGET_DIRECTORY qixel_core
  PROPERTIES COMPILE_OPTIONS "-O2;${own_strings}")
set_target_properties(qixel_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-Os -finline-functions ${own_strings})

# src/engine.ts fetches and instantiates a module itself, so bin/qixel.mjs serves Node as well.
# It also serves both modules, because at -O2 their imports keep their names.
add_link_options(-O2 --bind --no-entry -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sUSE_ES6_IMPORT_META=0 -sINCOMING_MODULE_JS_API=instantiateWasm)

add_library(qixel_glue OBJECT
  glue/bind.cpp glue/circuits.cpp glue/from_js.cpp glue/options.cpp glue/pictures.cpp
  glue/sniff.cpp glue/to_js.cpp glue/value.cpp)
target_link_libraries(qixel_glue PUBLIC qixel::core)
link_libraries(qixel_glue)

add_executable(qixel_wasm
  glue/compile_set.cpp glue/files.cpp glue/hdf5.cpp glue/models.cpp glue/predict.cpp glue/qasm.cpp
  glue/sets.cpp glue/train.cpp glue/upload.cpp)
set_target_properties(qixel_wasm PROPERTIES OUTPUT_NAME qixel SUFFIX .mjs)
add_executable(qixel_wasm_lite)
set_target_properties(qixel_wasm_lite PROPERTIES OUTPUT_NAME qixel-lite SUFFIX .mjs)
