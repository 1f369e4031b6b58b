# A classifier on a bare Cortex-M4F, from the same sources as the library. See docs/devices.md.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(qixel_cortex_m LANGUAGES CXX)

set(EXPORTS ${PROJECT_BINARY_DIR} CACHE PATH "The folder that holds model.h and circuit.h")
set(core ${PROJECT_SOURCE_DIR}/../../core)
find_path(HIGHWAY hwy/highway.h PATHS /usr/include /usr/local/include REQUIRED)

add_executable(classify.elf main.cpp board.cpp
  ${core}/encoding/amplitudes.cpp ${core}/encoding/encode.cpp
  ${core}/sim/blocks.cpp ${core}/sim/gates.cpp ${core}/learn/vqc/readout.cpp)
target_compile_features(classify.elf PRIVATE cxx_std_20)
target_compile_definitions(classify.elf PRIVATE HWY_COMPILE_ONLY_SCALAR)
target_include_directories(classify.elf PRIVATE ${core}/include ${core} ${EXPORTS})

set(processor -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16)
# Highway's folder comes last, so that the host's C headers beside it cannot hide newlib's.
target_compile_options(classify.elf PRIVATE ${processor} -O2 -Wall -Wextra -Wno-psabi
  -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections -idirafter${HIGHWAY})
# With no system calls supplied, anything that needed a heap would fail to link.
target_link_options(classify.elf PRIVATE ${processor} -nostartfiles --specs=nano.specs
  -T${PROJECT_SOURCE_DIR}/memory.ld LINKER:--gc-sections,--print-memory-usage)
