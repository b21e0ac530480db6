pkg_check_modules(check QUIET IMPORTED_TARGET check)
if(NOT check_FOUND)
  message(STATUS "The library Check is missing, so the tests are left out")
  return()
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC sd_cli sd_api PkgConfig::check)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}"
                                               HAS_NATIVE=$<TARGET_EXISTS:specdiff-native>)
target_compile_options(test_support PUBLIC -Wall -Wextra -O1)

# One program for each folder.
get_property(folders GLOBAL PROPERTY SPECDIFF_FOLDERS)
foreach(folder ${folders} faults)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    add_test(NAME ${folder} COMMAND test_${folder})
  endif()
endforeach()
target_link_options(test_diff PRIVATE LINKER:--wrap=cblas_sgemm)
target_link_options(test_faults PRIVATE LINKER:--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=pwrite,--wrap=realpath,--wrap=aglasterr)
set_tests_properties(faults PROPERTIES ENVIRONMENT CK_TIMEOUT_MULTIPLIER=5)
set_tests_properties(faults lang cli PROPERTIES COST 100) # the long ones start first
if(IS_DIRECTORY /dev/shm) # thousands of runs each wait for their files to reach the disk
  set_property(TEST faults APPEND PROPERTY ENVIRONMENT TMPDIR=/dev/shm)
endif()

add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs.py $<TARGET_FILE:specdiff>)
if(NOT SPECDIFF_SANITIZE)
  add_test(NAME spin COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lang/promela/against_spin.py $<TARGET_FILE:specdiff>)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install)
  add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/viz/browser $<TARGET_FILE:specdiff>)
  set_tests_properties(browser PROPERTIES COST 100)
endif()

# All the headers as one unit, which compiles only if no name means two things.
list(TRANSFORM folders REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.h" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(CONCAT includes ${headers})
file(CONFIGURE OUTPUT headers.c CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/headers.c)
list(TRANSFORM folders PREPEND sd_ OUTPUT_VARIABLE libraries)
target_link_libraries(all_headers PRIVATE ${libraries})
specdiff_warnings(all_headers)

# Built with the tests, so that they keep compiling and the linter knows their flags.
add_executable(example_counter ../examples/library/counter.c)
target_include_directories(example_counter PRIVATE ../include)
target_link_libraries(example_counter PRIVATE libspecdiff)
