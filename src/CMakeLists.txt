# One library a folder. Each links only what it may use, so dependencies point one way.
glassbox_module(assets)
glassbox_module(calls USES glm::glm fmt::fmt)
glassbox_module(scene USES glassbox::calls)
glassbox_module(glsl PRIVATE fmt::fmt)
glassbox_module(format USES glassbox::scene glassbox::assets tomlplusplus::tomlplusplus
  PRIVATE ZLIB::ZLIB minizip stb_headers)
glassbox_module(pipeline USES glassbox::scene PRIVATE glassbox::glsl)
glassbox_module(diagnose USES glassbox::pipeline glassbox::glsl)
glassbox_module(frame USES glassbox::pipeline glassbox::glsl)
glassbox_module(codegen USES glassbox::frame)
glassbox_module(course USES glassbox::format glassbox::diagnose glassbox::codegen
  PRIVATE md4c::md4c md4c::md4c-html utf8proc)
glassbox_module(gl USES glassbox::frame)
glassbox_module(workspace USES glassbox::course PRIVATE ZLIB::ZLIB)
glassbox_module(ui USES glassbox::workspace glassbox::codegen imgui::imgui PRIVATE md4c::md4c)

# What differs between the two: `platform`, `app` and the executable.
if(EMSCRIPTEN)
  include(${PROJECT_SOURCE_DIR}/cmake/browser.cmake)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/desktop.cmake)
endif()

file(GLOB_RECURSE course_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/lessons/* ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM course_names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE course_files)
glassbox_embed(glassbox_assets courseAssets FILES ${course_files} NAMES ${course_names})
glassbox_embed(glassbox_assets fontAssets FILES ${GLASSBOX_FONT_FILES}
  NAMES fonts/text fonts/bold fonts/code)
