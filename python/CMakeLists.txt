# Lays out the whole package in python/qixel of the build folder, from where it can be imported.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module
             OPTIONAL_COMPONENTS Development.SABIModule)
qixel_require(Python_FOUND "Python's headers" python3-dev)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
set(package ${CMAKE_CURRENT_BINARY_DIR}/qixel)

file(GLOB sources CONFIGURE_DEPENDS glue/*.cpp)
list(FILTER sources EXCLUDE REGEX "/write_fields.cpp$")
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE qixel::files qixel_private)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_options(_core PRIVATE $<$<BOOL:${QIXEL_QUICK}>:-O0>)
qixel_compile_together(_core)

add_executable(write_fields glue/write_fields.cpp)
target_link_libraries(write_fields PRIVATE qixel::core qixel_private)
target_compile_options(write_fields PRIVATE -O0)
add_custom_command(OUTPUT ${package}/_fields.py COMMAND write_fields > ${package}/_fields.py
                   DEPENDS write_fields)
nanobind_add_stub(python_package MODULE qixel._core OUTPUT ${package}/_core.pyi
                  PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR} DEPENDS _core ${package}/_fields.py)
add_dependencies(python_package qixel)

file(GLOB modules CONFIGURE_DEPENDS qixel/*.py qixel/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules ITEMS ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/share)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  # Libraries outside the system's folders, as with conda, are still found once installed.
  set_target_properties(_core qixel PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS _core DESTINATION qixel)
  install(FILES ${package}/_fields.py ${package}/_core.pyi DESTINATION qixel)
  install(FILES qixel_command.py DESTINATION .)
  install(TARGETS qixel DESTINATION qixel/bin)
  install(DIRECTORY ../assets/ DESTINATION qixel/share/qixel)
endif()
