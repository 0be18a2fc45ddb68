# One executable a folder, named <folder>_tests.
function(glassbox_tests name label)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE glassbox_test_support GTest::gtest_main GTest::gmock ${ARGN})
  # Optimising the tests' own code takes longer than running it.
  target_compile_options(${name}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  add_test(NAME ${name} COMMAND ${${name}_launcher} $<TARGET_FILE:${name}_tests> --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600)
  if(NOT TARGET ${label}_suite)
    add_custom_target(${label}_suite)
  endif()
  add_dependencies(${label}_suite ${name}_tests)
endfunction()

add_library(glassbox_test_support INTERFACE)
target_include_directories(glassbox_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(glassbox_test_support INTERFACE
  GLASSBOX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# "cpu" tests need no GL context; "gpu" tests make one without a display; "window" tests need X.
set(renderer glassbox::gl glassbox::platform)
glassbox_tests(scene cpu glassbox::scene)
glassbox_tests(glsl cpu glassbox::glsl)
glassbox_tests(format cpu glassbox::format)
glassbox_tests(pipeline cpu glassbox::pipeline)
glassbox_tests(frame cpu glassbox::frame)
glassbox_tests(workspace cpu glassbox::workspace)
glassbox_tests(gl gpu glassbox::course glad ${renderer})
glassbox_tests(diagnose gpu glassbox::course ${renderer})
glassbox_tests(course gpu glassbox::course ${renderer})
glassbox_tests(codegen gpu glassbox::codegen glassbox::course ${renderer})
glassbox_tests(ui gpu glassbox::app)
glassbox_tests(app gpu glassbox::app nlohmann_json::nlohmann_json)
target_compile_definitions(app_tests PRIVATE GLASSBOX_PROGRAM="$<TARGET_FILE:glassbox>")
add_dependencies(app_tests glassbox)

# These move the pointer and type, so they get an X server to themselves.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(window_launcher xvfb-run -a -s "-screen 0 1600x900x24")
  find_package(X11 REQUIRED)
  glassbox_tests(window window glassbox::app glfw X11::X11)
  # The names in Xlib's headers must not reach other files.
  set_source_files_properties(window/screen.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(window_tests PRIVATE GLASSBOX_PROGRAM="$<TARGET_FILE:glassbox>")
  add_dependencies(window_tests glassbox)
endif()

# These build and run exported programs, and open exported pages in Chromium.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(export_launcher ${window_launcher})
  glassbox_tests(export export glassbox::codegen glassbox::course ${renderer})
  target_compile_definitions(export_tests PRIVATE
    GLASSBOX_COMPILER="${CMAKE_CXX_COMPILER}" GLASSBOX_GLAD_DIR="${PROJECT_BINARY_DIR}/glad")
endif()

# These run calls raw on Mesa, in a program of their own, and in Chromium.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(desktop_player calls/player/desktop_player.cpp)
  target_link_libraries(desktop_player PRIVATE glassbox::format glassbox::platform glad nlohmann_json::nlohmann_json)
  target_compile_options(desktop_player PRIVATE -O0)
  glassbox_tests(calls export glassbox::course glad ${renderer} nlohmann_json::nlohmann_json)
  target_compile_definitions(calls_tests PRIVATE GLASSBOX_DESKTOP_PLAYER="$<TARGET_FILE:desktop_player>")
  add_dependencies(calls_tests desktop_player)
endif()
add_subdirectory(benchmarks)
