cmake_minimum_required(VERSION 3.18)
project(counter C)

find_package(specdiff 1 REQUIRED)
add_executable(counter counter.c)
target_link_libraries(counter PRIVATE specdiff::specdiff)
