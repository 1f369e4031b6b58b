cmake_minimum_required(VERSION 3.25)
project(picture_to_qasm LANGUAGES CXX)

find_package(qixel 0.3 REQUIRED)
add_executable(picture_to_qasm main.cpp)
target_link_libraries(picture_to_qasm PRIVATE qixel::files)
