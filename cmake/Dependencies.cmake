find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# OpenBLAS's threaded build starts a pool before main, which hangs under a memory limit. Where the serial build is
# installed beside it, link that, with an RPATH, which unlike a RUNPATH also serves the BLAS that igraph loads.
set(serial_blas /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-serial)
if(EXISTS ${serial_blas}/pkgconfig/openblas.pc)
  set(ENV{PKG_CONFIG_PATH} "$ENV{PKG_CONFIG_PATH}:${serial_blas}/pkgconfig")
  add_link_options(LINKER:--disable-new-dtags,-rpath,${serial_blas})
endif()

set(missing "")
foreach(library gmp igraph jansson libcgraph openblas sqlite3 zlib)
  pkg_check_modules(${library} QUIET IMPORTED_TARGET ${library})
  if(NOT ${library}_FOUND)
    list(APPEND missing ${library})
  endif()
endforeach()
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
if(NOT xxhash_FOUND)
  list(APPEND missing libxxhash)
endif()
if(missing)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "The development files of these libraries are missing: ${missing}. On Debian, ./run installs them.")
endif()

# These are optional. libgccjit has no pkg-config file, and lies in GCC's own folders.
include(CheckLibraryExists)
check_library_exists(gccjit gcc_jit_context_add_driver_option "" gccjit_FOUND)
if(NOT gccjit_FOUND)
  message(STATUS "libgccjit is missing, so models will be interpreted")
endif()
