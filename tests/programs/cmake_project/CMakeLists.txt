cmake_minimum_required(VERSION 3.20)
project(user CXX)
find_package(sprig 0.1 REQUIRED)

add_executable(user user.cpp)
target_compile_options(user PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(user PRIVATE sprig::sprig)
sprig_add_shaders(user EMBED SOURCES "the shaders/tint.frag")
sprig_add_shaders(user OUTPUT_DIRECTORY modules OPTIONS -O SOURCES "the shaders/lighting.frag" "the shaders/blur.comp")
