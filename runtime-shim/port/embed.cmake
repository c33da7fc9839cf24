# Gives `target` the text of `file` as `const char symbol[]`. Editing the file rebuilds it.
function(cuport_embed target symbol file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  cuport_quote("${text}" bytes)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp")
  file(CONFIGURE OUTPUT "${output}" CONTENT "extern const char @symbol@[] = @bytes@;\n" @ONLY)
  target_sources(${target} PRIVATE "${output}")
endfunction()
