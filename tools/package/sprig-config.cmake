# find_package(sprig) gives the program sprig::compiler; the libraries sprig::sprig, sprig::static and
# sprig::shaderc; and sprig_add_shaders(), which needs CMake 3.20.
get_filename_component(_sprig_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_sprig_import name kind file)
  add_library(sprig::${name} ${kind} IMPORTED)
  set_target_properties(sprig::${name} PROPERTIES
    IMPORTED_LOCATION "${_sprig_prefix}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_sprig_prefix}/include"
    INTERFACE_LINK_LIBRARIES m)
endfunction()

if(NOT TARGET sprig::compiler)
  add_executable(sprig::compiler IMPORTED)
  set_target_properties(sprig::compiler PROPERTIES IMPORTED_LOCATION "${_sprig_prefix}/bin/sprig")
  _sprig_import(sprig SHARED libsprig.so)
  _sprig_import(static STATIC libsprig.a)
  _sprig_import(shaderc SHARED libsprig-shaderc.so)
endif()
unset(_sprig_prefix)

# sprig_add_shaders(TARGET [EMBED] [OUTPUT_DIRECTORY folder] [OPTIONS option...] SOURCES file...)
#
# Compiles each file to NAME.spv as a part of TARGET, and again when it or a file that it includes changes.
# With EMBED, "blur.frag" becomes the array blur_frag in "blur.frag.h", which TARGET can include.
function(sprig_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED OUTPUT_DIRECTORY "OPTIONS;SOURCES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "sprig_add_shaders: list the shaders after SOURCES")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${target}_shaders")
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  file(MAKE_DIRECTORY "${folder}")

  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    set(output "${folder}/${name}.spv")
    set(format)
    if(arg_EMBED)
      string(MAKE_C_IDENTIFIER "${name}" array)
      set(output "${folder}/${name}.h")
      set(format "--embed=${array}")
    endif()
    add_custom_command(
      OUTPUT "${output}"
      COMMAND sprig::compiler ${arg_OPTIONS} ${format} -MD -MF "${output}.d" -o "${output}" "${source}"
      DEPENDS "${source}" sprig::compiler
      DEPFILE "${output}.d"
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endforeach()
  if(arg_EMBED)
    target_include_directories(${target} PRIVATE "${folder}")
  endif()
endfunction()
