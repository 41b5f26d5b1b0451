cmake_minimum_required(VERSION 3.25)
project(cradle LANGUAGES CXX)

find_package(carom 0.1 REQUIRED)

add_executable(cradle cradle.cpp)
target_link_libraries(cradle PRIVATE carom::core)
