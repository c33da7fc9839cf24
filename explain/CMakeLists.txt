add_library(cuport-explain STATIC
  alignment.cpp
  console.cpp
  declaration.cpp
  device_view.cpp
  entries.cpp
  explanation.cpp
  host_steps.cpp
  host_view.cpp
  page.cpp
  side_by_side.cpp
  text.cpp)
target_link_libraries(cuport-explain PUBLIC cuport-terms cuport-host)
cuport_provide(${CMAKE_CURRENT_SOURCE_DIR}/page share/cuport/page)
