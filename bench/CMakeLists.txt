# Each NAME.c here is the program bench_NAME, built on demand.
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_executable(bench_${name} ${program})
  target_link_libraries(bench_${name} PRIVATE sd_lang sd_query sd_viz)
  specdiff_warnings(bench_${name})
endforeach()
