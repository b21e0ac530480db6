cmake_minimum_required(VERSION 3.18)
project(specdiff VERSION 1.0.0 DESCRIPTION "diff for the behaviour of concurrent systems" LANGUAGES C)

option(SPECDIFF_STRICT "Make warnings errors" OFF)
set(SPECDIFF_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_definitions(_GNU_SOURCE SPECDIFF_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})
if(SPECDIFF_SANITIZE)
  add_compile_options(-fsanitize=${SPECDIFF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${SPECDIFF_SANITIZE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Folder.cmake)

# Each folder with all that it may use; tools/check-includes holds the #include lines to this.
specdiff_folder(base PkgConfig::xxhash PkgConfig::zlib Threads::Threads m)
specdiff_folder(lts base PkgConfig::libcgraph)
specdiff_folder(gen lts)
specdiff_folder(diff lts PkgConfig::openblas PkgConfig::igraph)
specdiff_folder(check gen diff)
specdiff_folder(store check PkgConfig::sqlite3 PkgConfig::jansson)
specdiff_folder(query store)
specdiff_folder(viz store)
specdiff_folder(cli query viz)
specdiff_folder(api store)

target_link_options(sd_cli INTERFACE -no-pie LINKER:--unresolved-symbols=ignore-in-object-files) # until every part is there

add_executable(specdiff cli/main.c)
target_link_libraries(specdiff PRIVATE sd_cli)
specdiff_warnings(specdiff)

# Only what include/specdiff.h declares is exported.
add_library(libspecdiff SHARED $<TARGET_OBJECTS:sd_api>)
target_link_libraries(libspecdiff PRIVATE sd_store)
target_link_options(libspecdiff PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(libspecdiff PROPERTIES OUTPUT_NAME specdiff EXPORT_NAME specdiff VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR})

include(cmake/Install.cmake)
include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
add_subdirectory(bench EXCLUDE_FROM_ALL)
if(SPECDIFF_SANITIZE MATCHES fuzzer)
  add_subdirectory(fuzz)
endif()
