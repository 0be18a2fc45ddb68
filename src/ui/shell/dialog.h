#pragma once

#include <cstdint>
#include <string_view>

#include "ui/panel.h"

namespace glassbox::ui {

/// A modal window in the middle of the screen, shown for as long as it is `wanted`. `width` is at
/// 100% zoom. If true, add the content and call ImGui::EndPopup().
bool beginDialog(const Ui& ui, const char* id, std::string_view title, float width, bool wanted);

/// Not counting the press that opened it.
bool pressedInDialog(ImGuiKey key);

enum class DialogAnswer : std::uint8_t { None, Accept, Cancel };

/// "NAME.accept" with `verb` on it and "NAME.cancel", which Escape presses too.
DialogAnswer dialogButtons(const Ui& ui, std::string_view name, std::string_view verb,
                           bool enabled);
/// "NAME.close", for a dialog that is only read. Any key of a presenter's remote presses it.
bool closeButton(const Ui& ui, std::string_view name);

}  // namespace glassbox::ui
