find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# OpenBLAS's threaded build starts a pool of threads as it is loaded. specdiff prevents that (cli/process.c), but
# libspecdiff cannot. So where Debian's serial build is installed and the search path is the system's, link that, with
# an RPATH, which unlike a RUNPATH also serves the BLAS that igraph loads.
set(serial_blas /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-serial)
if(EXISTS ${serial_blas}/pkgconfig/openblas.pc AND NOT DEFINED ENV{PKG_CONFIG_LIBDIR} AND NOT DEFINED ENV{CONDA_PREFIX})
  set(ENV{PKG_CONFIG_PATH} "$ENV{PKG_CONFIG_PATH}:${serial_blas}/pkgconfig")
  add_link_options(LINKER:--disable-new-dtags,-rpath,${serial_blas})
endif()

# The oldest versions that will do. The views of a database use SQLite's operator ->>, which came with 3.38.
set(unmet "")
foreach(requirement gmp>=6.2 igraph>=0.10 jansson>=2.14 libcgraph>=2.42 libxxhash>=0.8 openblas>=0.3 sqlite3>=3.38 zlib>=1.2)
  string(REGEX MATCH "^[a-z0-9]+" library ${requirement})
  pkg_check_modules(${library} QUIET IMPORTED_TARGET ${requirement})
  if(NOT ${library}_FOUND)
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${library} OUTPUT_VARIABLE version ERROR_QUIET
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT version)
      set(version none)
    endif()
    string(APPEND unmet "  ${requirement} (found: ${version})\n")
  endif()
endforeach()
# GLPK has no pkg-config file.
find_library(glpk_LIBRARY glpk HINTS ${gmp_LIBRARY_DIRS})
find_path(glpk_INCLUDE_DIR glpk.h HINTS ${gmp_INCLUDE_DIRS})
if(NOT glpk_LIBRARY OR NOT glpk_INCLUDE_DIR)
  string(APPEND unmet "  glpk (found: none)\n")
endif()
if(unmet)
  message(FATAL_ERROR "The development files of these libraries are missing or too old:\n${unmet}See docs/install.md.")
endif()

add_library(glpk UNKNOWN IMPORTED)
set_target_properties(glpk PROPERTIES IMPORTED_LOCATION ${glpk_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${glpk_INCLUDE_DIR})

# The C library has iconv. But if GNU's lies beside the other libraries, its header is the one that is found.
find_library(iconv_LIBRARY iconv HINTS ${zlib_LIBRARY_DIRS})
add_library(iconv INTERFACE IMPORTED)
if(iconv_LIBRARY)
  target_link_libraries(iconv INTERFACE ${iconv_LIBRARY})
endif()

# These are optional. libgccjit has no pkg-config file, and lies in GCC's own folders.
find_library(gccjit_LIBRARY gccjit HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
find_path(gccjit_INCLUDE_DIR libgccjit.h HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} PATH_SUFFIXES include)
if(gccjit_LIBRARY AND gccjit_INCLUDE_DIR)
  add_library(gccjit UNKNOWN IMPORTED)
  set_target_properties(gccjit PROPERTIES IMPORTED_LOCATION ${gccjit_LIBRARY}
                                          INTERFACE_COMPILE_OPTIONS -idirafter${gccjit_INCLUDE_DIR})
else()
  message(STATUS "libgccjit is missing, so models will be interpreted")
endif()
pkg_check_modules(mpi QUIET IMPORTED_TARGET ompi-c)
if(NOT mpi_FOUND)
  message(STATUS "Open MPI is missing, so specdiff-mpi is left out")
endif()
