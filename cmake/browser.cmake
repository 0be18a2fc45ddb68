# The site, in <build>/site. Included by src/CMakeLists.txt.
set(site ${PROJECT_BINARY_DIR}/site)

# size_t has 32 bits here. A scene's numbers are validated in 64 before they index anything.
target_compile_options(glassbox_settings INTERFACE -Wno-shorten-64-to-32)

# Everything else is compiled for size; these run for every object of a crowd in every frame.
foreach(module calls frame gl)
  target_compile_options(glassbox_${module} PRIVATE -O2)
endforeach()

file(GLOB browser_sources CONFIGURE_DEPENDS app/browser/*.cpp platform/browser/*.cpp)
file(GLOB browser_scripts CONFIGURE_DEPENDS platform/browser/*.js)
add_executable(glassbox ${browser_sources} platform/imgui_session.cpp)
target_link_libraries(glassbox PRIVATE glassbox::ui glassbox::gl)
set_target_properties(glassbox PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS "${browser_scripts}")

list(TRANSFORM browser_scripts PREPEND --js-library=)
target_link_options(glassbox PRIVATE ${browser_scripts}
  -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createGlassbox
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free -sEXPORTED_RUNTIME_METHODS=ccall,callMain,UTF8ToString)

foreach(file index.html loader.js saved_files.js page.css)
  configure_file(${PROJECT_SOURCE_DIR}/web/${file} ${site}/${file} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/packaging/glassbox.svg ${site}/glassbox.svg COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${site}/LICENSE.txt COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/third_party/NOTICES.txt ${site}/NOTICES.txt COPYONLY)
# A teacher edits this one in place.
if(NOT EXISTS ${site}/lessons/index.txt)
  file(COPY ${PROJECT_SOURCE_DIR}/web/lessons DESTINATION ${site})
endif()
