target_sources(qixel_core PRIVATE circuit.cpp decompose.cpp fusion.cpp layouts.cpp rotation.cpp)
