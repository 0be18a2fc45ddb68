#include "ui/widgets/number_field.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <imgui_internal.h>

#include "format/arithmetic.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

/// The fullest spelling that fits, so that 0.001 is never shown as 0.00.
std::string spellNumber(double value, int decimals, float room) {
    const double scale = std::pow(10.0, decimals);
    const bool isRound =
        std::abs(std::round(value * scale) / scale - value) <= std::abs(value) * 1e-7;
    // Nor -1.0000001, which is clipped, as -1, which is not.
    if (!isRound && std::abs(std::round(value) - value) < 1e-5 * std::abs(value)) {
        std::string exact = fmt::format("{:.8g}", value);
        if (textWidth(exact) <= room) return exact;
    }
    std::string text = isRound ? fmt::format("{:.{}f}", value + 0.0, decimals) : std::string();
    for (int digits = 6; digits > 0 && (text.empty() || textWidth(text) > room); --digits) {
        text = fmt::format("{:.{}g}", value, digits);
    }
    return withEdgeMarked(std::move(text), value);
}

std::optional<double> acceptNumber(double typed, double old, const NumberOptions& options) {
    // Escape makes ImGui hand back the old text, but the whole gesture is being cancelled.
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) return std::nullopt;
    if (options.decimals == 0) typed = std::isnan(typed) ? 0 : std::round(typed);
    typed = std::clamp(typed, options.lowest, options.highest) + 0.0;
    return typed == old ? std::nullopt : std::optional(typed);
}

/// ImGui rounds a drag to its format and starts typing from it; typing needs all the digits.
std::string formatWhileEditing(ImGuiID id, int decimals) {
    const bool dragging =
        ImGui::GetActiveID() == id && ImGui::IsMouseDown(0) && !ImGui::TempInputIsActive(id);
    return dragging || decimals == 0 ? fmt::format("%.{}f", decimals) : "%.7g";
}

bool stepperButton(const Ui& ui, const std::string& name, Icon icon, float width) {
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    const bool pressed = ImGui::InvisibleButton(icon == Icon::Plus ? "more" : "less",
                                                {width, ImGui::GetFrameHeight()});
    ImGui::PopItemFlag();
    ui.fields.add(name);
    const Palette& colours = ui.theme.colours();
    drawIcon(*ImGui::GetWindowDrawList(), icon, lastItemRect().centre(), ui.theme.px(10),
             ImGui::GetColorU32(ImGui::IsItemHovered() ? colours.accent : colours.muted));
    return pressed;
}

void drawFieldFrame(const Ui& ui, Rect box, bool lit, bool active) {
    const Palette& colours = ui.theme.colours();
    const float rounding = ImGui::GetStyle().FrameRounding;
    const bool hovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(box.min, box.max);
    ImU32 line = hovered ? colours.muted : colours.border;
    if (lit) line = colours.selection.line;
    if (active) line = colours.accent;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, lit ? colours.selection.fill : colours.surface, rounding);
    list.AddRect(box.min, box.max, line, rounding);
}

/// Makes ImGui's own control invisible but for the text being typed. Pairs with popBareField().
void pushBareField(const Ui& ui, bool typing) {
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                                ImGuiCol_Border, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(part, 0);
    }
    ImGui::PushStyleColor(ImGuiCol_Text, typing ? ui.theme.colours().text : 0);
}

void popBareField() { ImGui::PopStyleColor(7); }

struct Typed {
    std::optional<double> value;
    std::string refusal;
};

Typed readTyping(const std::string& text, const NumberOptions& options) {
    if (text.find_first_not_of(' ') == std::string::npos) return {};
    try {
        const double value = readTypedNumber(text, options.decimals == 0);
        if (!(value < options.lowest || value > options.highest)) return {value};
        return {.refusal =
                    fmt::format("It holds {:.10g} to {:.10g}.", options.lowest, options.highest)};
    } catch (const ArithmeticError& error) {
        return {.refusal = error.what()};
    }
}

/// Under the field, where the whole of a long sum can be read.
void annotateTyping(const Ui& ui, Rect box, const std::string& note, ImU32 colour) {
    const ImVec2 padding = ui.theme.px(6, 4), screen = ImGui::GetIO().DisplaySize;
    const float wrap = std::max(1.0F, std::min(ui.theme.px(360), screen.x - 4 * padding.x));
    const ImVec2 text = ImGui::CalcTextSize(note.c_str(), nullptr, false, wrap);
    const ImVec2 size(text.x + 2 * padding.x, text.y + 2 * padding.y);
    const float below = box.max.y + padding.y;
    const ImVec2 at(std::max(0.0F, std::min(box.min.x, screen.x - size.x)),
                    below + size.y < screen.y ? below : box.min.y - padding.y - size.y);
    const ImVec2 end(at.x + size.x, at.y + size.y);
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(at, end, ui.theme.colours().surface, ImGui::GetStyle().FrameRounding);
    list.AddRect(at, end, colour, ImGui::GetStyle().FrameRounding);
    list.AddText(nullptr, 0, {at.x + padding.x, at.y + padding.y}, colour, note.c_str(), nullptr,
                 wrap);
}

/// Takes the place of ImGui's own typing, which has room for 31 letters and reads "6*4" as 6.
/// Returns the value in a frame that changes the text: for text that is refused, the value from
/// before the typing began.
std::optional<double> typeNumber(const Ui& ui, const char* label, float width, Rect box,
                                 const NumberOptions& options) {
    const ImGuiID id = ImGui::GetID(label);
    ImGuiInputTextState& state = *ImGui::GetInputTextState(id);
    std::array<char, 256> letters{};
    state.TextA.resize(std::max(state.TextA.Size, static_cast<int>(letters.size()) + 1));
    std::copy_n(state.TextA.Data, state.TextLen, letters.begin());
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImRect frame(at, {at.x + width, at.y + box.height()});
    ImGui::ItemSize(frame, ImGui::GetStyle().FramePadding.y);
    if (!ImGui::ItemAdd(frame, id, &frame, ImGuiItemFlags_Inputable)) return std::nullopt;
    const bool edited = ImGui::TempInputText(frame, id, label, letters.data(), letters.size(), 0);

    // The text that the field opened with is rounded, and must not replace the number.
    const std::string text = letters.data();
    const Typed typed = text == state.TextToRevertTo.Data ? Typed{} : readTyping(text, options);
    const Palette& colours = ui.theme.colours();
    if (!typed.refusal.empty() && text != "-" && text != ".") {
        ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colours.error.ink,
                                            ImGui::GetStyle().FrameRounding, 0, ui.theme.px(2));
        annotateTyping(ui, box, text + "\n" + typed.refusal, colours.error.ink);
    } else if (typed.value && text.find_first_not_of("0123456789.", 1) != std::string::npos) {
        annotateTyping(ui, box, fmt::format("{} = {:.7g}", text, *typed.value), colours.text);
    }
    ui.fields.typing = {
        .refusal = typed.refusal.empty()
                       ? ""
                       : fmt::format("{} was not taken. {}", quoteBriefly(text), typed.refusal),
        .takenBack = edited && !typed.value};
    if (!edited) return std::nullopt;
    double before = 0;
    std::memcpy(&before, &ImGui::GetCurrentContext()->ActiveIdValueOnActivation, sizeof before);
    return typed.value.value_or(before);
}

/// As in a spreadsheet, a digit replaces the number that the keyboard has moved to.
void startTypingOnDigit(ImGuiID id) {
    ImGuiContext& imgui = *ImGui::GetCurrentContext();
    if (imgui.NavId != id || !imgui.NavCursorVisible || imgui.ActiveId != 0) return;
    for (int key = ImGuiKey_0; key <= ImGuiKey_9; ++key) {
        ImGui::SetKeyOwner(static_cast<ImGuiKey>(key), id);
    }
    const ImVector<ImWchar> typed = imgui.IO.InputQueueCharacters;
    if (typed.empty() || typed[0] > '9' || (typed[0] < '0' && typed[0] != '-' && typed[0] != '.')) {
        return;
    }
    imgui.NavActivateId = id;
    imgui.NavActivateFlags = ImGuiActivateFlags_PreferInput;
    // The frame that opens the field takes no letters.
    for (const ImWchar letter : typed) imgui.IO.AddInputCharacter(letter);
}

}  // namespace

NumberOptions wholeNumber(float width, double step) {
    return {.width = width,
            .decimals = 0,
            .speed = 0.1,
            .step = step,
            .lowest = std::numeric_limits<std::int32_t>::lowest(),
            .highest = std::numeric_limits<std::int32_t>::max()};
}

std::optional<double> numberField(const Ui& ui, std::string_view name, double value,
                                  const NumberOptions& options) {
    const IdScope scope(name);
    const float height = ImGui::GetFrameHeight();
    const float stepper = options.step > 0 ? ui.theme.px(17) : 0;
    const float width =
        options.width > 0 ? options.width : smallTextPx(ui.theme, stepper > 0 ? 80 : 62);
    const FontScope font(ui.theme, Font::Code, kSmallText);
    const float padding = ui.theme.px(stepper > 0 ? 1 : 4);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding, (height - ImGui::GetFontSize()) / 2});

    const ImVec2 min = ImGui::GetCursorScreenPos();
    const Rect box{min, {min.x + width, min.y + height}};
    const ImGuiID id = ImGui::GetID("##number");
    const bool typing = ImGui::TempInputIsActive(id);
    startTypingOnDigit(id);
    drawFieldFrame(ui, box, options.lit, ImGui::GetActiveID() == id);

    double edited = value;
    bool changed = false;
    ImGui::BeginGroup();
    if (stepper > 0) {
        changed = stepperButton(ui, fmt::format("less.{}", name), Icon::Minus, stepper);
        if (changed) edited = (std::ceil(value / options.step) - 1) * options.step;
        ImGui::SameLine(0, 0);
    }
    pushBareField(ui, typing);
    const float numberWidth = std::max(width - 2 * stepper, 1.0F);
    if (typing) {
        const std::optional<double> typed = typeNumber(ui, "##number", numberWidth, box, options);
        edited = typed.value_or(edited);
        changed |= typed.has_value();
    } else {
        const bool clickTyped = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
        ImGui::SetNextItemWidth(numberWidth);
        changed |= ImGui::DragScalar("##number", ImGuiDataType_Double, &edited,
                                     static_cast<float>(options.speed) / ui.theme.px(1), nullptr,
                                     nullptr, formatWhileEditing(id, options.decimals).c_str());
        ImGui::GetIO().ConfigDragClickToInputText = clickTyped;
    }
    popBareField();
    if (!typing && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (stepper > 0) {
        ImGui::SameLine(0, 0);
        if (stepperButton(ui, fmt::format("more.{}", name), Icon::Plus, stepper)) {
            edited = (std::floor(value / options.step) + 1) * options.step;
            changed = true;
        }
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    ui.fields.add(name, box);

    const std::optional<double> result =
        changed ? acceptNumber(edited, value, options) : std::nullopt;
    if (!typing) {
        const float inset = stepper + padding;
        const Rect inner{{box.min.x + inset, box.min.y}, {box.max.x - inset, box.max.y}};
        drawTextIn(inner, spellNumber(result.value_or(value), options.decimals, inner.width()),
                   options.dim ? ui.theme.colours().muted : ui.theme.colours().text,
                   stepper > 0 ? 0.5F : 1);
    }
    return result;
}

std::optional<double> sliderField(const Ui& ui, std::string_view name, double value,
                                  std::string_view text, const NumberOptions& options,
                                  bool logarithmic) {
    const IdScope scope(name);
    const float width = options.width > 0 ? options.width : ImGui::GetContentRegionAvail().x;
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const Rect box{min, {min.x + width, min.y + ImGui::GetFrameHeight()}};
    const ImGuiID id = ImGui::GetID("##slider");
    const bool typing = ImGui::TempInputIsActive(id);
    startTypingOnDigit(id);
    drawFieldFrame(ui, box, false, ImGui::GetActiveID() == id);

    double edited = value;
    pushBareField(ui, typing);
    bool changed = false;
    if (typing) {
        const std::optional<double> typed =
            typeNumber(ui, "##slider", std::max(width, 1.0F), box, options);
        edited = typed.value_or(edited);
        changed = typed.has_value();
    } else {
        ImGui::SetNextItemWidth(std::max(width, 1.0F));
        changed =
            ImGui::SliderScalar("##slider", ImGuiDataType_Double, &edited, &options.lowest,
                                &options.highest, formatWhileEditing(id, options.decimals).c_str(),
                                logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    }
    popBareField();
    ui.fields.add(name, box);
    const std::optional<double> result =
        changed ? acceptNumber(edited, value, options) : std::nullopt;
    if (typing) return result;

    const auto scaled = [&](double x) { return logarithmic ? std::log(x) : x; };
    const double share = (scaled(result.value_or(value)) - scaled(options.lowest)) /
                         (scaled(options.highest) - scaled(options.lowest));
    const float inset = ui.theme.px(4);
    const float x = ImLerp(box.min.x + 2 * inset, box.max.x - 2 * inset,
                           share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0);
    const Palette& colours = ui.theme.colours();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({box.min.x + 1, box.min.y + 1}, {x, box.max.y - 1},
                       faded(colours.accent, 0.16F), ImGui::GetStyle().FrameRounding,
                       ImDrawFlags_RoundCornersLeft);
    // The text keeps to the half that the grip is not in. Where they still meet, the grip parts.
    const FontScope font(ui.theme, Font::Code, kSmallText);
    const Rect inner{{box.min.x + 2 * inset, box.min.y}, {box.max.x - 2 * inset, box.max.y}};
    const bool meet = textWidth(text) + inset > (share > 0.5 ? x - inner.min.x : inner.max.x - x);
    const float reach = meet ? inset * 1.2F : box.height() / 2 + inset;
    const float margin = meet ? 0 : inset;
    list.AddRectFilled({x - inset / 2, box.min.y + margin}, {x + inset / 2, box.min.y + reach},
                       colours.accent, inset / 2);
    list.AddRectFilled({x - inset / 2, box.max.y - reach}, {x + inset / 2, box.max.y - margin},
                       colours.accent, inset / 2);
    drawTextIn(inner, text, colours.text, share > 0.5 ? 0 : 1);
    return result;
}

}  // namespace glassbox::ui
