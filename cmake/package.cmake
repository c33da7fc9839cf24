# What `cmake --install` and `cpack` make. cuport_provide has already added the headers and sources.
include(CMakePackageConfigHelpers)

install(TARGETS cuport DESTINATION bin)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuport-nvcc DESTINATION bin)
install(TARGETS cuport-shim cuport-joined DESTINATION lib)
install(TARGETS cuport-runtime DESTINATION lib/cuport)

write_basic_package_version_file(cuportConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cuportConfig.cmake ${PROJECT_BINARY_DIR}/cuportConfigVersion.cmake
  DESTINATION lib/cmake/cuport)
configure_file(cmake/cuport.pc.in cuport.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cuport.pc DESTINATION lib/pkgconfig)

install(FILES LICENSE DESTINATION share/doc/cuport)
install(DIRECTORY docs/ DESTINATION share/doc/cuport)
# The licences of what the package carries, where Debian keeps them.
foreach(package libllvm22 libzstd-dev zlib1g-dev ocl-icd-libopencl1 opencl-c-headers)
  install(FILES /usr/share/doc/${package}/copyright
    DESTINATION share/doc/cuport/licenses RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR TXZ DEB)
set(CPACK_PACKAGE_FILE_NAME cuport-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The cuport project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Translates CUDA programs to OpenCL, runs them, and checks that both give the same results.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, oclgrind")
include(CPack)
