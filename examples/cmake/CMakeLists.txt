cmake_minimum_required(VERSION 3.24)
project(collatz LANGUAGES CXX CUDA)

# Outside this repository, use FetchContent or find_package: see docs/cpp.md.
add_subdirectory(../.. aleator)

add_executable(collatz main.cu paths.cu)
target_link_libraries(collatz PRIVATE aleator::device)

# The same kernels in a CUDA graph, on two streams, and in large blocks.
add_executable(launches launches.cu paths.cu)
target_link_libraries(launches PRIVATE aleator::device)
