cuport_library(cufft SOURCES
  api.cpp plan.cpp planner.cpp stages.cpp steps.cpp tables.cpp typed.cpp double.cu single.cu)
