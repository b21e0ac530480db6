function(specdiff_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra)
  if(SPECDIFF_STRICT)
    target_compile_options(${target} PRIVATE -Wconversion -Wshadow -Wmissing-prototypes -Werror)
  endif()
endfunction()

# specdiff_folder(NAME USES...) makes the library sd_NAME from a folder's sources and assets (base/asset.h).
function(specdiff_folder name)
  set_property(GLOBAL APPEND PROPERTY SPECDIFF_FOLDERS ${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${name}/*.sql ${name}/*.html ${name}/*.css ${name}/*.js)
  if(assets OR NOT sources)
    set(table ${PROJECT_BINARY_DIR}/assets/${name}.c)
    add_custom_command(
      OUTPUT ${table}
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${assets}" -DOUTPUT=${table} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
      DEPENDS ${assets} cmake/Embed.cmake
      VERBATIM)
    list(APPEND sources ${table})
  endif()
  add_library(sd_${name} STATIC ${sources})
  specdiff_warnings(sd_${name})
  foreach(used ${ARGN})
    if(TARGET sd_${used})
      set(used sd_${used})
    endif()
    target_link_libraries(sd_${name} PUBLIC ${used})
  endforeach()
endfunction()

# specdiff_program(NAME FOLDER) makes and installs a program from a folder's main.c.
function(specdiff_program name folder)
  add_executable(${name} ${folder}/main.c)
  target_link_libraries(${name} PRIVATE sd_${folder})
  specdiff_warnings(${name})
  install(TARGETS ${name})
endfunction()
