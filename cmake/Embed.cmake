# Writes FILES to OUTPUT as the C table sd_NAME_assets.
set(code "#include \"base/asset.h\"\nconst sd_asset sd_${NAME}_assets[] = {\n")
foreach(file ${FILES})
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND code "{\"${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}{0, 0}};\n")
