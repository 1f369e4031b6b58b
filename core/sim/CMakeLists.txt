target_sources(qixel_core PRIVATE
  blocks.cpp data_set.cpp gates.cpp growth.cpp sampling.cpp schedule.cpp simulator.cpp
  state_reader.cpp)
