# What `cmake --install` and CPack deliver. Every path is relative, so an installation can move.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/qixel)
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# A C compiler does not link the C++ run-time library by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^((std)?c\\+\\+|m)$")
list(TRANSFORM cxx_runtime PREPEND -l)
list(JOIN cxx_runtime " " cxx_runtime)

# Installs qixel::PART, with a pkg-config file. The libraries are static, so all needs are public.
function(qixel_install_library part pc_name pc_requires pc_libs)
  set_target_properties(qixel_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS qixel_${part} EXPORT ${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${part} NAMESPACE qixel:: DESTINATION ${config_folder})
  configure_file(cmake/qixel.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

qixel_install_library(core qixel-core libhwy "${cxx_runtime}")
set(with_hdf5 OFF)
if(TARGET qixel_files)
  set(requires "qixel-core zlib libzip libpng libjpeg libexif")
  get_target_property(linked qixel_files LINK_LIBRARIES)
  if(HDF5::HDF5 IN_LIST linked)
    set(with_hdf5 ON)
    string(APPEND requires " hdf5")
  endif()
  qixel_install_library(files qixel "${requires}" "")
endif()

configure_file(cmake/qixelConfig.cmake.in qixelConfig.cmake @ONLY)
write_basic_package_version_file(qixelConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/qixelConfig.cmake ${PROJECT_BINARY_DIR}/qixelConfigVersion.cmake
        DESTINATION ${config_folder})
install(DIRECTORY core/include/qixel TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

if(TARGET qixel)
  # Libraries outside the system's folders, as with conda, are still found once installed.
  set_target_properties(qixel PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  # Fixed folders, since the program looks for its data in ../share/qixel.
  install(TARGETS qixel DESTINATION bin)
  install(DIRECTORY assets/ DESTINATION share/qixel)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The qixel project")
  set(CPACK_PACKAGE_VENDOR "The qixel project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Needed only to link the libraries.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "libhwy-dev, zlib1g-dev, libzip-dev, libpng-dev, libjpeg-dev, libexif-dev, libhdf5-dev")
  include(CPack)
endif()
