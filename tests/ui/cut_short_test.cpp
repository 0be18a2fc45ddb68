#include <gtest/gtest.h>

#include "support/loop_scenes.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

TEST(ExportPicture, SaysSoIfALoopWasStopped) {
    UiDriver ui(squareRunning(kEndlessLoop));
    ui.click("menu.file");
    ui.click("action.export_png");
    EXPECT_EQ(ui.host().downloads.size(), 1U);
    ASSERT_EQ(ui.shell().screen().messages.size(), 1U);
    EXPECT_TRUE(ui.shell().screen().messages[0].starts_with("The picture was cut short"));
}

}  // namespace
}  // namespace glassbox::ui
