# lib/cuport/toolkit has the shape of a CUDA toolkit, for builds that want CUDA_HOME. Its links are
# relative, so it moves with the tree.
set(toolkit ${PROJECT_BINARY_DIR}/lib/cuport/toolkit)
file(MAKE_DIRECTORY ${toolkit}/bin ${toolkit}/lib64 ${toolkit}/nvvm/libdevice)
file(CREATE_LINK ../../../../bin/cuport ${toolkit}/bin/nvcc SYMBOLIC)
file(CREATE_LINK nvcc ${toolkit}/bin/__nvcc_device_query SYMBOLIC)
file(CREATE_LINK lib64 ${toolkit}/lib SYMBOLIC)
# CMake 4 looks for cudart under each folder of the PATH, then the system's, and only then here.
file(CREATE_LINK ../lib64 ${toolkit}/bin/lib64 SYMBOLIC)

# Links what a folder of the tree holds into the toolkit's include folder.
function(cuport_toolkit_headers folder)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${PROJECT_BINARY_DIR}/${folder}
    ${PROJECT_BINARY_DIR}/${folder}/*)
  foreach(name IN LISTS names)
    file(CREATE_LINK ../../../../${folder}/${name}
      ${PROJECT_BINARY_DIR}/lib/cuport/toolkit/include/${name} SYMBOLIC)
  endforeach()
endfunction()
file(REMOVE_RECURSE ${toolkit}/include)
file(MAKE_DIRECTORY ${toolkit}/include)
cuport_toolkit_headers(share/cuport/runtime-shim/include)

# Each library is a linker script that names the shared runtime and the ICD loader.
foreach(library cudart.so cudart_static.a cuda.so cudadevrt.a culibos.a nvToolsExt.so)
  file(CONFIGURE OUTPUT ${toolkit}/lib64/lib${library}
    CONTENT "GROUP(AS_NEEDED(../../libcuport-runtime.so ../../libOpenCL.so) -lstdc++ -lm -lpthread -ldl)\n")
endforeach()
# Builds that name only these folders would otherwise go on to find NVIDIA's files, or none.
foreach(library cuda nvidia-ml)
  file(CONFIGURE OUTPUT ${toolkit}/lib64/stubs/lib${library}.so CONTENT "INPUT(../lib${library}.so)\n")
endforeach()
set(target ${toolkit}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux)
file(MAKE_DIRECTORY ${target})
file(CREATE_LINK ../../include ${target}/include SYMBOLIC)
file(CREATE_LINK ../../lib64 ${target}/lib SYMBOLIC)

# For programs that open NVIDIA's libraries by name. Nothing looks here unless a user says so.
set(drop_in ${PROJECT_BINARY_DIR}/lib/cuport/drop-in)
file(MAKE_DIRECTORY ${drop_in})
foreach(name libcuda.so libcuda.so.1 libcudart.so libcudart.so.12)
  file(CREATE_LINK ../libcuport-runtime.so ${drop_in}/${name} SYMBOLIC)
endforeach()
foreach(name libnvrtc.so libnvrtc.so.12)
  file(CREATE_LINK ../toolkit/lib64/libcuport-nvrtc.so ${drop_in}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${drop_in} DESTINATION lib/cuport)

# Makes -lNAME and -lNAME_static stand for the files after it, which are relative to lib64.
function(cuport_toolkit_library name)
  list(JOIN ARGN " " files)
  foreach(script lib${name}.so lib${name}_static.a)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lib/cuport/toolkit/lib64/${script}
      CONTENT "GROUP(${files} libcudart.so)\n")
  endforeach()
endfunction()
install(DIRECTORY ${toolkit} DESTINATION lib/cuport)
