target_sources(qixel_core PRIVATE
  additions.cpp compiler.cpp edit.cpp estimates.cpp fit.cpp fringe.cpp growth.cpp layers.cpp
  placement.cpp plan.cpp search.cpp spares.cpp workbench.cpp)
