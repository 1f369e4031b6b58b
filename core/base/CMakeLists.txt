target_sources(qixel_core PRIVATE base.cpp product.cpp random.cpp simd.cpp)
