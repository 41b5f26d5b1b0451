# What `cmake --install` puts in place, for find_package(carom).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

foreach(layer core scene)
  set_target_properties(carom_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS carom_${layer} EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY src/${layer}/include/ TYPE INCLUDE)
endforeach()
install(TARGETS carom_cli)
install(FILES LICENSE TYPE DOC)

# The libraries that Carom uses are all compiled in, so the package has none to look for.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
install(EXPORT carom NAMESPACE carom:: FILE caromConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(caromConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/caromConfigVersion.cmake DESTINATION ${package_folder})
