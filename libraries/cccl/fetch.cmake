# Sets CUPORT_CCCL to the headers of Thrust, CUB and libcu++, which it takes from NVIDIA's wheel.
set(CUPORT_CCCL "" CACHE PATH "The headers of CCCL 2.8.2, if they are here already")
set(CUPORT_CCCL_WHEEL "" CACHE FILEPATH "NVIDIA's CCCL wheel, for a build that may not download it")

set(version 12.9.27) # CCCL 2.8.2
set(wheel_name
  nvidia_cuda_cccl_cu12-${version}-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl)
set(wheel_hash 37869e17ce2e1ecec6eddf1927cca0f8c34e64fd848d40453df559091e2d7117)
# These are not open source.
set(left_out cuda/annotated_ptr cuda/pipeline cuda/std/detail/__access_property
  cuda/std/detail/__annotated_ptr)

# pip knows the machine's mirror and proxy. The wheel holds only headers, so one serves every CPU.
function(download_wheel folder)
  message(NOTICE "Downloading ${wheel_name}")
  execute_process(COMMAND python3 -m pip download --quiet --no-deps --only-binary :all:
    --platform manylinux2014_x86_64 --dest ${folder} nvidia-cuda-cccl-cu12==${version}
    RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "pip cannot download ${wheel_name}.\n"
      "Get it by other means, and name it with -DCUPORT_CCCL_WHEEL=FILE.")
  endif()
endfunction()

function(unpack_wheel destination)
  set(partial ${destination}.partial)
  file(REMOVE_RECURSE ${partial})
  set(wheel "${CUPORT_CCCL_WHEEL}")
  if(NOT wheel)
    download_wheel(${partial})
    set(wheel ${partial}/${wheel_name})
  endif()
  file(SHA256 ${wheel} hash)
  if(NOT hash STREQUAL wheel_hash)
    message(FATAL_ERROR "${wheel} has the SHA-256 ${hash}, not ${wheel_hash}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${wheel} DESTINATION ${partial})
  set(headers ${partial}/nvidia/cuda_cccl/include)
  file(GLOB_RECURSE unwanted ${headers}/*.py)
  list(TRANSFORM left_out PREPEND ${headers}/)
  file(REMOVE ${unwanted} ${left_out})
  file(RENAME ${headers} ${destination})
  file(REMOVE_RECURSE ${partial})
endfunction()

# All build folders share one copy.
function(fetch_cccl)
  if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(cache $ENV{XDG_CACHE_HOME}/cuport-dev)
  elseif(NOT "$ENV{HOME}" STREQUAL "")
    set(cache $ENV{HOME}/.cache/cuport-dev)
  else()
    set(cache ${CMAKE_CURRENT_BINARY_DIR})
  endif()
  set(upstream ${cache}/cccl-${version})
  file(LOCK ${upstream}.lock)
  if(NOT EXISTS ${upstream})
    unpack_wheel(${upstream})
  endif()
  file(LOCK ${upstream}.lock RELEASE)
  # If the cache is emptied, the next build fills it again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${upstream}/nv/target)
  set(CUPORT_CCCL ${upstream} PARENT_SCOPE)
endfunction()

if(NOT CUPORT_CCCL)
  fetch_cccl()
endif()
