# lib/cuport/toolkit has the shape of a CUDA toolkit, for builds that want CUDA_HOME. Its links are
# relative, so it moves with the tree.
set(toolkit ${PROJECT_BINARY_DIR}/lib/cuport/toolkit)
file(MAKE_DIRECTORY ${toolkit}/bin ${toolkit}/lib64 ${toolkit}/nvvm/libdevice)
file(CREATE_LINK ../../../../bin/cuport ${toolkit}/bin/nvcc SYMBOLIC)
file(CREATE_LINK ../../../share/cuport/runtime-shim/include ${toolkit}/include SYMBOLIC)
file(CREATE_LINK lib64 ${toolkit}/lib SYMBOLIC)

# Each library is a linker script that names the shim and the ICD loader.
foreach(library cudart.so cudart_static.a cuda.so cudadevrt.a nvToolsExt.so)
  file(CONFIGURE OUTPUT ${toolkit}/lib64/lib${library}
    CONTENT "GROUP(../../../libcuport-shim.a AS_NEEDED(../../libOpenCL.so) -lstdc++ -lm -lpthread -ldl)\n")
endforeach()
install(DIRECTORY ${toolkit} DESTINATION lib/cuport)
