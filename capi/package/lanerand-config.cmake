# Gives the targets lanerand::lanerand and lanerand::static, and lanerand_FORTRAN_SOURCE.
get_filename_component(_lanerand_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(lanerand_FORTRAN_SOURCE "${_lanerand_prefix}/include/lanerand.f90")

if(NOT TARGET lanerand::lanerand)
  add_library(lanerand::lanerand SHARED IMPORTED)
  set_target_properties(lanerand::lanerand PROPERTIES
    IMPORTED_LOCATION "${_lanerand_prefix}/lib/liblanerand_c.so"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${_lanerand_prefix}/include")

  add_library(lanerand::static STATIC IMPORTED)
  set_target_properties(lanerand::static PROPERTIES
    IMPORTED_LOCATION "${_lanerand_prefix}/lib/liblanerand_c.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_lanerand_prefix}/include"
    INTERFACE_LINK_LIBRARIES "pthread;m;dl")
endif()
unset(_lanerand_prefix)
