# Each NAME.c here is the libFuzzer program fuzz_NAME. fuzz/run builds them.
file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(target ${targets})
  get_filename_component(name ${target} NAME_WE)
  add_executable(fuzz_${name} ${target})
  target_link_libraries(fuzz_${name} PRIVATE sd_lang sd_check)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  specdiff_warnings(fuzz_${name})
endforeach()
