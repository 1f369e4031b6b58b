target_sources(qixel_core PRIVATE amplitudes.cpp counts.cpp decode.cpp encode.cpp encoding.cpp)
