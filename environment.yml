# Builds the library, the program and their tests without root, on Linux or macOS:
#   micromamba create -f environment.yml && micromamba activate qixel
#   cmake --preset conda && cmake --build build/conda && ctest --test-dir build/conda
name: qixel
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  # qixel::core
  - eigen >=3.4
  - libhwy >=1.0.3
  - fmt
  - fast_float
  - utfcpp
  - nlohmann_json
  # qixel::files
  - zlib
  - libzip
  - libpng
  - libjpeg-turbo
  - libexif
  - hdf5
  # The program
  - cli11
  # Tests
  - catch2
